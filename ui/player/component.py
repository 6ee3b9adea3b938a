"""The player's Python side. It sends the whole trace once; the browser steps through it and sends back edits."""

import streamlit as st

from graphtron.errors import InputError
from graphtron.files.saved_graph import Scene
from graphtron.online import Trace
from graphtron.online.what_if import WhatIf
from graphtron.views.player import run_payload
from ui.state.url_state import UrlState
from ui.state.what_if import MOST_EDITS, write_edits
from ui.widgets.components import mount

_KEY = "player"


def show_player(url: UrlState, scene: Scene, trace: Trace, edits: WhatIf, step: int) -> None:
    def edited() -> None:
        request = st.session_state[_KEY].edits
        st.session_state["edits_seen"] = request["number"]
        try:
            write_edits(url, scene.graph.node_count, request["flips"], request["asks"])
        except InputError:
            url.touch()
            url.problems.append(f"A run holds up to {MOST_EDITS} edits of each kind. Clear the edits to make more.")

    data = {
        "run": run_payload(scene, trace),
        "edits": {"flips": edits.flips, "asks": edits.asks, "seen": st.session_state.get("edits_seen", 0)},
        "opening": {"number": url.times_opened, "step": step},
        "link": url.published,  # So that the player hears of every rewritten URL, and puts its step back.
    }
    mount("player", key=_KEY, data=data, on_edits_change=edited)
