"""The editor's Python side. The browser sends the whole drawing after each edit, and gets back the run on it."""

import json
from typing import Any

import streamlit as st

from graphtron.errors import InputError
from graphtron.files.saved_graph import Scene
from graphtron.online import Trace
from graphtron.views.editor import edited_scene, editor_payload
from graphtron.views.url_keys import DRAWN, GRAPH
from ui.state import current_graph, own_graphs
from ui.state.navigation import open_page
from ui.state.url_state import UrlState
from ui.widgets.components import mount

_KEY = "editor"


def show_editor(url: UrlState, scene: Scene, trace: Trace) -> None:
    state: dict[str, Any] = st.session_state.setdefault("editor_state", {"seen": 0, "made": None, "refused": 0})
    drawn = (url.graph_keys or {}).get(GRAPH) == DRAWN

    def edited() -> None:
        request = st.session_state[_KEY].edit
        # An edit takes the place of the drawing that it changed; a new drawing leaves the old one in the gallery.
        before = own_graphs.chosen_drawing() if request["familyBegan"] <= state["seen"] else None
        state["seen"] = request["number"]
        try:
            own = own_graphs.keep(DRAWN, edited_scene(request["sketch"]), replaces=before)
        except InputError as error:
            url.touch()
            url.problems.append(str(error))
            state.update(made=None, refused=state["refused"] + 1)
        else:
            current_graph.switch_to(url, own.keys)
            state["made"] = own.text

    data = {
        "key": json.dumps([url.graph_keys, state["refused"]], sort_keys=True),
        "seen": state["seen"],
        "edited": state["made"] == scene.source,
        **editor_payload(scene, trace, drawn),
    }
    if mount("editor", key=_KEY, data=data, on_edit_change=edited, on_play_change=lambda: None).play:
        open_page("player", url.in_use)
