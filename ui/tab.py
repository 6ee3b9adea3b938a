"""What a tab gives back after a reload or a reconnection, when the server may no longer have its session.

That is what the navigation bar brings back on each page, and the state of the dialog for opening a file.
"""

from typing import Any

import msgspec
import streamlit as st

from ui.sidebar.open_dialog import OpenDialog, resume_opening
from ui.state import current_graph
from ui.state.url_state import UrlState
from ui.widgets.components import mount

_KEY, _RECEIVED = "tab", "tab_received"


class _Page(msgspec.Struct):
    keys: dict[str, str]
    graph: dict[str, str] | None


class _Memory(msgspec.Struct):
    pages: dict[str, _Page] = {}
    graph: dict[str, str] | None = None


class _Message(msgspec.Struct):
    memory: _Memory
    dialog: OpenDialog | None = None


def keep_in_touch(url: UrlState) -> None:
    def resume() -> None:
        _restore(st.session_state[_KEY].resume)

    others = {name: each for name, each in UrlState.visited().items() if each is not url and each.remembered}
    pages = {name: {"keys": each.remembered, "graph": each.graph_keys} for name, each in others.items()}
    data = {
        "memory": {"pages": pages, "graph": current_graph.chosen()},
        "received": st.session_state.get(_RECEIVED, ""),
    }
    # A new session calls no callback in its first run.
    _restore(mount(_KEY, key=_KEY, data=data, on_resume_change=resume).resume)


def _restore(letter: dict[str, Any] | None) -> None:
    if not letter or letter["id"] == st.session_state.get(_RECEIVED):
        return
    st.session_state[_RECEIVED] = letter["id"]
    try:
        message = msgspec.convert(letter["items"][-1], _Message)
    except msgspec.ValidationError:  # Kept by another version of the app.
        return
    for name, page in message.memory.pages.items():
        if not (earlier := UrlState.of(name)).opening.number:
            earlier.restore(page.keys)
            earlier.graph_keys = page.graph
    if message.memory.graph and current_graph.chosen() is None:
        current_graph.choose(message.memory.graph)
    if message.dialog:
        resume_opening(message.dialog)
