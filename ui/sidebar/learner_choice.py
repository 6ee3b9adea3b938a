"""The sidebar's control for which learner answers."""

import streamlit as st

from graphtron.online.learners import GRAPHTRON, LEARNERS
from graphtron.settings import Choice
from graphtron.views.scenes import Scene
from ui.state.url_state import UrlState
from ui.widgets.controls import widget
from ui.widgets.notices import Notices

LEARNER = Choice(
    "learner",
    "Learner",
    GRAPHTRON,
    "Graphtron or one of its rivals. Compare runs them all on the same orders.",
    {name: learner.title for name, learner in LEARNERS.items()},
)


def choose_learner(url: UrlState, notices: Notices, scene: Scene) -> str:
    """The learner's name, as `run` takes it. Graphtron stands in for one that would not fit."""
    name: str = widget(url, LEARNER)
    if reason := LEARNERS[name].refusal(scene.graph):
        notices.problems.append(f"{reason} Graphtron is shown instead.")
        return GRAPHTRON
    if name != GRAPHTRON:
        st.caption(LEARNERS[name].summary)
    return name
