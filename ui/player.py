"""The player's Python side. It sends the whole trace once; the browser steps through it and sends back edits."""

import json
from functools import cache
from typing import Any

import streamlit as st

from graphtron.errors import InputError
from graphtron.online import Trace
from graphtron.online.what_if import WhatIf
from graphtron.settings import Number
from ui import ASSETS
from ui.link import STEP, Link
from ui.payload import payload
from ui.scene import Scene
from ui.what_if import MOST_EDITS, write_edits

_KEY = "player"


def opening_step(link: Link, trace: Trace) -> int:
    step: int = link.get(Number(STEP, "Step", 0, "", 0, len(trace)))
    return step


def show_player(link: Link, scene: Scene, trace: Trace, edits: WhatIf, step: int) -> None:
    def edited() -> None:
        request = st.session_state[_KEY].edits
        st.session_state["edits_seen"] = request["number"]
        try:
            write_edits(link, scene.graph.node_count, request["flips"], request["asks"])
        except InputError:
            link.touch()
            link.problems.append(f"A run holds up to {MOST_EDITS} edits of each kind. Clear the edits to make more.")

    data = {
        "run": payload(scene, trace),
        "edits": {"flips": edits.flips, "asks": edits.asks, "seen": st.session_state.get("edits_seen", 0)},
        "opening": {"number": link.times_opened, "step": step},
        "link": link.published,  # So that the player hears of every rewritten URL, and puts its step back.
    }
    mount = st.components.v2.component("graphtron_player", **_sources())
    mount(key=_KEY, data=data, on_edits_change=edited)


@cache
def _sources() -> dict[str, Any]:
    files = {path.name: path.read_text(encoding="utf-8") for path in sorted((ASSETS / "player").glob("*.*"))}
    html, css, loader = (files.pop(name) for name in ("player.html", "player.css", "loader.js"))
    return {"html": html, "css": css, "js": f"const MODULES = {json.dumps(files)};\n{loader}"}
