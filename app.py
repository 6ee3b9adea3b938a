"""Start with `streamlit run app.py`. A launcher, so that a link straight to any page still passes through the shell."""

from pathlib import Path

import streamlit as st

app = st.App(Path(__file__).resolve().parent / "ui" / "shell.py")
