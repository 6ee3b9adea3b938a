"""The graph that the visitor last chose, which follows them from page to page as the link keys that name it."""

from collections.abc import Iterable

import streamlit as st

from graphtron.views.url_keys import GraphKeys
from ui.state.url_state import UrlState


def chosen() -> GraphKeys | None:
    keys: GraphKeys | None = st.session_state.get("current_graph")
    return keys


def choose(keys: GraphKeys) -> None:
    """Every page takes this graph at its next run."""
    st.session_state["current_graph"] = dict(keys)


def switch_to(url: UrlState, keys: GraphKeys) -> None:
    """`choose`, for a callback."""
    url.touch()
    choose(keys)


def news_for(url: UrlState, outdated: Iterable[str]) -> GraphKeys | None:
    """The current graph, if it was chosen since this page last ran. The keys in `outdated` are then dropped."""
    keys = chosen()
    known = not url.is_blank and (url.just_opened or keys == url.graph_keys)
    if keys is None or known:
        return None
    url.forget(outdated)
    url.times_opened += 1  # So that the player starts over.
    return keys


def showing(url: UrlState, keys: GraphKeys, by_default: bool = False) -> None:
    """Record the graph on screen. A page's default graph is not a choice, so other pages keep their defaults."""
    url.graph_keys = dict(keys)
    if not by_default or chosen() is not None:
        choose(keys)
