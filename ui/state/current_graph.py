"""The graph that the visitor last chose, which follows them from page to page as the link keys that name it."""

from collections.abc import Iterable

import streamlit as st

from graphtron.views.url_keys import GraphKeys
from ui.state.url_state import UrlState


def chosen() -> GraphKeys | None:
    keys: GraphKeys | None = st.session_state.get("current_graph")
    return keys


def choose(keys: GraphKeys) -> None:
    """The navigation bar takes this graph to the next page. Back and links do not."""
    st.session_state["current_graph"] = dict(keys)


def switch_to(url: UrlState, keys: GraphKeys, keeping: Iterable[str] = ()) -> None:
    """For a callback. The keys in `keeping` still apply to the new graph."""
    url.touch()
    url.next_graph = {key: text for key in keeping if (text := url.peek(key)) is not None} | dict(keys)
    url.graph_keys = None


def news_for(url: UrlState, outdated: Iterable[str]) -> GraphKeys | None:
    """The graph that this page should change to, if any. The keys in `outdated` are then dropped."""
    keys, url.next_graph = url.next_graph, None
    if keys is None or keys == url.graph_keys:
        return None
    url.forget(outdated)
    url.reopen()  # So that the player starts over.
    return keys


def showing(url: UrlState, keys: GraphKeys, by_default: bool = False) -> None:
    """Record the graph on screen. A page's default graph is not a choice, so other pages keep their defaults."""
    url.graph_keys = dict(keys)
    if not by_default or chosen() is not None:
        choose(keys)
