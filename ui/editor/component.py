"""The editor's Python side. The browser sends the whole sketch after each edit, and gets back the run on it."""

import json
from typing import Any

import streamlit as st

from graphtron.errors import InputError
from graphtron.online import Trace
from graphtron.views.editor import MOST_EDGES, MOST_NODES, SHEET, saved_from, sketch_of
from graphtron.views.scenes import Scene
from ui.state import current_graph, own_graphs
from ui.state.current_graph import GRAPH
from ui.state.navigation import open_page
from ui.state.own_graphs import DRAWN
from ui.state.url_state import UrlState
from ui.widgets.components import mount

_KEY = "editor"


def show_editor(url: UrlState, scene: Scene, trace: Trace) -> None:
    state: dict[str, Any] = st.session_state.setdefault("editor_state", {"seen": 0, "made": None, "refused": 0})
    drawn = (url.graph_keys or {}).get(GRAPH) == DRAWN

    def edited() -> None:
        request = st.session_state[_KEY].edit
        # An edit takes the place of the drawing that it changed; a new drawing leaves the old one on offer.
        before = own_graphs.chosen_drawing() if request["familyBegan"] <= state["seen"] else None
        state["seen"] = request["number"]
        try:
            own = own_graphs.keep(DRAWN, saved_from(request["sketch"]), replaces=before)
        except InputError as error:
            url.touch()
            url.problems.append(str(error))
            state.update(made=None, refused=state["refused"] + 1)
        else:
            current_graph.switch_to(url, own.keys)
            state["made"] = own.text

    sketch = None if scene.positions is None else sketch_of(scene, scene.positions, drawn)
    names = sketch["nodes"] if sketch else []
    unlabelled = zip((scene.labels.signs == 0).nonzero()[0], trace.unlabelled.values(), strict=True)
    data = {
        "key": json.dumps([url.graph_keys, state["refused"]], sort_keys=True),
        "seen": state["seen"],
        "edited": state["made"] == scene.source,
        "drawn": drawn,
        "title": scene.title,
        "size": (scene.graph.node_count, scene.graph.edge_count),
        "limits": (MOST_NODES, MOST_EDGES),
        "sheet": SHEET,
        "sketch": sketch,
        "asked": [names[node] for node in trace.order.tolist()] if sketch else [],
        "outcomes": trace.outcomes.tolist() if sketch else [],
        "predictions": [(names[node], sign) for node, sign in unlabelled] if sketch else [],
        "cut": trace.cut,
        "bound": trace.bound,
        "degreeSum": trace.degree_sum,
        "mistakes": trace.mistakes,
        "ties": trace.ties,
    }
    if mount("editor", key=_KEY, data=data, on_edit_change=edited, on_play_change=lambda: None).play:
        open_page("player", url.in_use)
