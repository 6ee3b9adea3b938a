"""The sidebar's controls for the learner and its settings."""

from dataclasses import replace
from typing import Any

import streamlit as st

from graphtron.files.saved_graph import Scene
from graphtron.graphs import Labels
from graphtron.online.learners import GRAPHTRON, LEARNERS
from graphtron.views.url_keys import LEARNER
from ui.state.url_state import UrlState
from ui.widgets.controls import widget
from ui.widgets.notices import Notices


def choose_learner(url: UrlState, notices: Notices, scene: Scene) -> tuple[str, dict[str, Any]]:
    """The learner's name and settings, as `run` takes them. Graphtron stands in for one that would not fit."""
    name: str = widget(url, LEARNER)
    if reason := LEARNERS[name].refusal(scene.graph, isinstance(scene.labels, Labels)):
        notices.problems.append(f"{reason} Graphtron is shown instead.")
        return GRAPHTRON, {}
    if name != GRAPHTRON:
        st.caption(LEARNERS[name].summary)
    # In the link, each key starts with the learner's name, since a graph or another learner may use the same key.
    return name, {each.key: widget(url, replace(each, key=f"{name}.{each.key}")) for each in LEARNERS[name].settings}
