"""Graphs that the visitor uploaded or drew, and how a link names one.

A small drawing is inside the link. Anything else stays on the server, in `graph_store`.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import streamlit as st

from graphtron.arrays import Floats
from graphtron.errors import InputError
from graphtron.files.links import pack, unpack
from graphtron.files.saved_graph import SavedGraph
from graphtron.views.scenes import is_drawable, positions_if_drawable
from ui.state import current_graph, graph_store
from ui.state.current_graph import GRAPH, GraphKeys
from ui.state.url_state import UrlState
from ui.widgets import controls

UPLOADED, DRAWN = KINDS = ("upload", "drawn")  # Values of `graph` in a link.
DRAWING, KEPT = NAMING_KEYS = ("drawing", "kept")
MOST_NODES = 500_000  # The browser holds every step.
_SHELF_SIZE = {UPLOADED: 4, DRAWN: 20}  # A drawing is small, and has no file behind it.
_GONE = (
    "This link was made for an uploaded graph or a large drawing, which this server does not have, and a link holds "
    "no files. Open the file again."
)

_layouts = WeakKeyDictionary[SavedGraph, Floats | None]()  # A class that opens one address shares one layout.


@dataclass(frozen=True, eq=False)
class OwnGraph:
    kind: str
    saved: SavedGraph
    key: str  # DRAWING or KEPT.
    text: str

    @property
    def keys(self) -> dict[str, str]:
        return {GRAPH: self.kind, self.key: self.text}

    @property
    def about(self) -> str:
        return "The server keeps this graph for a day, under this page's address." * (self.key == KEPT)

    @property
    def positions(self) -> Floats | None:
        saved = self.saved
        if saved.positions is not None and is_drawable(saved.graph):
            return saved.positions
        if saved not in _layouts:
            _layouts[saved] = positions_if_drawable(saved.graph)
        return _layouts[saved]


def shelf() -> dict[OwnGraph, GraphKeys]:
    """This visitor's graphs, the newest last, each with the keys that it was last shown with."""
    graphs: dict[OwnGraph, GraphKeys] = st.session_state.setdefault("own_graphs", {})
    return graphs


def shelve(own: OwnGraph, keys: GraphKeys | None = None) -> GraphKeys:
    graphs = shelf()
    before = graphs.pop(own, own.keys)
    graphs[own] = keys or before
    for oldest in [other for other in graphs if other.kind == own.kind][: -_SHELF_SIZE[own.kind]]:
        del graphs[oldest]
    return graphs[own]


def restore(earlier: Iterable[GraphKeys]) -> None:
    """Put back what the browser remembers of the shelf from before a reload, behind what is on it now."""
    graphs = shelf()
    present = dict(graphs)
    graphs.clear()
    for keys in earlier:
        if not any(own.text == keys.get(own.key) for own in present) and keys.get(GRAPH) in KINDS:
            with suppress(InputError):
                shelve(_named(keys[GRAPH], keys.get(DRAWING), keys.get(KEPT)), keys)
    for own, keys in present.items():
        shelve(own, keys)


def chosen_drawing() -> OwnGraph | None:
    chosen = current_graph.chosen() or {}
    return next((own for own in shelf() if own.kind == DRAWN and own.text == chosen.get(own.key)), None)


def check_size(saved: SavedGraph) -> None:
    if (size := len(saved.arcs.nodes)) > MOST_NODES:
        limit = f"it has {size:,} nodes, and the app takes up to {MOST_NODES:,}"
        raise InputError(f"{saved.title}: {limit}. The command line takes more.")


def keep(kind: str, saved: SavedGraph, replaces: OwnGraph | None = None) -> OwnGraph:
    if kind == DRAWN and (packed := pack(saved)):
        own = OwnGraph(kind, saved, DRAWING, packed)
    else:
        own = OwnGraph(kind, saved, KEPT, graph_store.put(saved))
    if replaces is not None:
        shelf().pop(replaces, None)
    shelve(own)
    return own


def named_by(url: UrlState, outdated: Iterable[str]) -> OwnGraph | None:
    """The graph that the link names, if it is no built-in one. If that cannot be had, `outdated` is forgotten."""
    kind = url.peek(GRAPH)
    if kind not in KINDS:
        return None
    try:
        own = _find(url, kind)
    except InputError as error:
        url.forget((GRAPH, *outdated))
        url.problems.append(str(error))
        return None
    url.update(own.keys)
    shelve(own)
    return own


def use(url: UrlState, own: OwnGraph) -> None:
    """Put its name in the address."""
    url.get(controls.Lines(own.key, "", "", ""))


def options() -> dict[str, str]:
    """The newest graph of each kind, for a list of graphs."""
    return {own.kind: "Uploaded: " * (own.kind == UPLOADED) + own.saved.title for own in shelf()}


def offer_undo(url: UrlState, shown: OwnGraph | None) -> None:
    """A button that brings back the visitor's last graph once another has taken its place."""
    others = [own for own in shelf() if own is not shown]
    if others:
        text = f"Back to your {'last ' * (shown is not None)}{'drawing' if others[-1].kind == DRAWN else 'file'}"
        arguments = (url, shelf()[others[-1]])
        st.button(text, on_click=current_graph.switch_to, args=arguments, icon=":material/undo:", type="tertiary")


def _find(url: UrlState, kind: str) -> OwnGraph:
    drawing, token = map(url.peek, NAMING_KEYS)
    for own, keys in reversed(shelf().items()):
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
