"""The player as one HTML file."""

import re
import tomllib
from html import escape

from graphtron.files.saved_graph import Scene
from graphtron.online import Trace
from graphtron.online.what_if import WhatIf
from graphtron.views.player import run_payload
from ui import ROOT
from ui.widgets import components


def offline_player(scene: Scene, trace: Trace, edits: WhatIf, step: int) -> str:
    run = run_payload(scene, trace) | {"source": "", "about": scene.about if scene.is_built_in else ""}
    data = {"run": run, "edits": {"flips": edits.flips, "asks": []}, "opening": {"number": "1", "step": step}}
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(scene.title)} · Graphtron Explorer</title>
<style>{components.styles("offline")}{_theme()}</style>
<main>{components.markup("player")}</main>
<script type="application/json" id="run">{components.as_literal(data)}</script>
<script type="module">{components.script("offline/main.js")}</script>
</html>
"""


def _theme() -> str:
    """The app's colours, under the names that Streamlit gives a component."""
    theme = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))["theme"]
    light, dark = (
        "".join(
            f"--st-{'-'.join(re.split('(?=[A-Z])', name)).lower()}:{colour};" for name, colour in theme[mode].items()
        )
        for mode in ("light", "dark")
    )
    return f":root{{{light}}}@media (prefers-color-scheme: dark){{:root{{{dark}}}}}"
