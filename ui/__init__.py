"""The Streamlit side of the app: widgets, link state and the player. It draws what `graphtron` computes."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ASSETS = ROOT / "assets"
