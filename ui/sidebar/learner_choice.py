"""The sidebar's control for which learner answers."""

import streamlit as st

from graphtron.files.saved_graph import Scene
from graphtron.online.learners import GRAPHTRON, LEARNERS
from graphtron.views.url_keys import LEARNER
from ui.state.url_state import UrlState
from ui.widgets.controls import widget
from ui.widgets.notices import Notices


def choose_learner(url: UrlState, notices: Notices, scene: Scene) -> str:
    """The learner's name, as `run` takes it. Graphtron stands in for one that would not fit."""
    name: str = widget(url, LEARNER)
    if reason := LEARNERS[name].refusal(scene.graph):
        notices.problems.append(f"{reason} Graphtron is shown instead.")
        return GRAPHTRON
    if name != GRAPHTRON:
        st.caption(LEARNERS[name].summary)
    return name
