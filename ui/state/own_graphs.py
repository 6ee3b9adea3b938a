"""Graphs that the visitor uploaded or drew, and how a link names one.

A small drawing is inside the link. Anything else stays on the server, in `graph_store`.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

import streamlit as st

from graphtron.errors import InputError
from graphtron.files.links import pack, unpack
from graphtron.files.saved_graph import Scene
from graphtron.graphs import Labeling
from graphtron.views.scenes import is_drawable, positions_if_drawable
from graphtron.views.url_keys import DRAWING, DRAWN, GRAPH, KEPT, OWN_GRAPH_KEYS, OWN_KINDS, UPLOADED, GraphKeys
from ui.state import current_graph, graph_store
from ui.state.url_state import UrlState

_MOST_RECENT = {UPLOADED: 4, DRAWN: 20}  # A drawing is small, and has no file behind it.
_GONE = (
    "This link was made for an uploaded graph or a large drawing, which this server does not have. A link cannot hold "
    "a file. Open the file again."
)


@dataclass(frozen=True, eq=False)
class OwnGraph:
    """How one visitor's links name a scene, which other visitors may share."""

    kind: str  # UPLOADED or DRAWN.
    saved: Scene
    key: str  # DRAWING or KEPT.
    text: str

    @property
    def keys(self) -> dict[str, str]:
        return {GRAPH: self.kind, self.key: self.text}

    @property
    def about(self) -> str:
        return "The server keeps this graph for a day, under this page's address." if self.key == KEPT else ""

    def scene(self, labels: Labeling) -> Scene:
        """The graph as it is shown: with the labels that the visitor chose, and with a layout."""
        graph, positions = self.saved.graph, self.saved.positions
        if positions is None or not is_drawable(graph):
            positions = positions_if_drawable(graph)
        return replace(self.saved, labels=labels, positions=positions, source=self.text, about=self.about)


def recent() -> dict[OwnGraph, GraphKeys]:
    """This visitor's graphs, the newest last, each with the keys that it was last shown with."""
    graphs: dict[OwnGraph, GraphKeys] = st.session_state.setdefault("own_graphs", {})
    return graphs


def remember(own: OwnGraph, keys: GraphKeys | None = None) -> GraphKeys:
    graphs = recent()
    before = graphs.pop(own, own.keys)
    graphs[own] = keys or before
    for oldest in [other for other in graphs if other.kind == own.kind][: -_MOST_RECENT[own.kind]]:
        del graphs[oldest]
    return graphs[own]


def restore(earlier: Iterable[GraphKeys]) -> None:
    """After a reload, bring back the recent graphs that the browser remembers. They count as the oldest."""
    graphs = recent()
    present = dict(graphs)
    graphs.clear()
    for keys in earlier:
        if not any(own.text == keys.get(own.key) for own in present) and keys.get(GRAPH) in OWN_KINDS:
            with suppress(InputError):
                remember(_named(keys[GRAPH], keys.get(DRAWING), keys.get(KEPT)), keys)
    for own, keys in present.items():
        remember(own, keys)


def chosen_drawing() -> OwnGraph | None:
    chosen = current_graph.chosen() or {}
    return next((own for own in recent() if own.kind == DRAWN and own.text == chosen.get(own.key)), None)


def keep(kind: str, saved: Scene, replaces: OwnGraph | None = None) -> OwnGraph:
    """Give a new graph its name in links, and add it to the recent graphs."""
    if kind == DRAWN and (packed := pack(saved)):
        own = OwnGraph(kind, saved, DRAWING, packed)
    else:
        own = OwnGraph(kind, saved, KEPT, graph_store.put(saved))
    if replaces is not None:
        recent().pop(replaces, None)
    remember(own)
    return own


def named_by(url: UrlState, outdated: Iterable[str]) -> OwnGraph | None:
    """The graph that the link names, unless it is built in. If it is not found, `outdated` keys are dropped."""
    kind = url.peek(GRAPH)
    if kind not in OWN_KINDS:
        return None
    try:
        own = _find(url, kind)
    except InputError as error:
        url.forget((GRAPH, *outdated))
        url.problems.append(str(error))
        return None
    url.update(own.keys)
    remember(own)
    return own


def use(url: UrlState, own: OwnGraph) -> None:
    """Put its name in the address."""
    url.get_text(own.key)


def options() -> dict[str, str]:
    """The newest graph of each kind, for a list of graphs."""
    return {own.kind: f"Uploaded: {own.saved.title}" if own.kind == UPLOADED else own.saved.title for own in recent()}


def offer_undo(url: UrlState, shown: OwnGraph | None) -> None:
    """A button that brings back the visitor's last graph once another has taken its place."""
    others = [own for own in recent() if own is not shown]
    if others:
        noun = "drawing" if others[-1].kind == DRAWN else "file"
        text = f"Back to your {noun}" if shown is None else f"Back to your last {noun}"
        arguments = (url, recent()[others[-1]])
        st.button(text, on_click=current_graph.switch_to, args=arguments, icon=":material/undo:", type="tertiary")


def _find(url: UrlState, kind: str) -> OwnGraph:
    drawing, token = map(url.peek, OWN_GRAPH_KEYS)
    for own, keys in reversed(recent().items()):
        if own.text == (drawing or token):
            return own
        if own.kind == kind and not (drawing or token) and not url.just_opened:  # Picked from the list.
            url.update(keys)
            return own
    return _named(kind, drawing, token)


def _named(kind: str, drawing: str | None, token: str | None) -> OwnGraph:
    if drawing:
        return OwnGraph(kind, unpack(drawing), DRAWING, drawing)
    if not token or (saved := graph_store.get(token)) is None:
        raise InputError(_GONE)
    return OwnGraph(kind, saved, KEPT, token)
