"""Graphs that the visitor uploaded or drew, how a link names one, and the visitor's list of them: Yours.

A small drawing is inside the link. Anything else is in the store.
"""

import hashlib
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

import streamlit as st
from msgspec import structs

from graphtron.arrays import Floats
from graphtron.cache import cached
from graphtron.errors import InputError
from graphtron.files.links import pack, unpack
from graphtron.files.saved_graph import Scene
from graphtron.graphs import AnyLabels, Graph
from graphtron.views.gallery import own_card
from graphtron.views.scenes import is_drawable, positions_if_drawable
from graphtron.views.url_keys import DRAWING, DRAWN, GRAPH, KEPT, OWN_GRAPH_KEYS, OWN_KINDS, TITLE, UPLOADED, GraphKeys
from graphtron.workspace import store
from graphtron.workspace.store import Entry
from graphtron.workspace.stored_graph import pack_graph
from ui.server.requests import visitor
from ui.state import current_graph, storage
from ui.state.storage import the_store
from ui.state.url_state import UrlState

LONGEST_TITLE = 80
_STORED_AS = {UPLOADED: store.UPLOAD, DRAWN: store.DRAWING}
_GONE = (
    "This link was made for an uploaded graph or a large drawing, which this server does not have. It was deleted, has "
    "expired, or is on another server. Open the file again."
)
_NEVER_STORED = (
    "This link was made by an earlier version, which kept uploads and large drawings only in memory, so this server "
    "does not have the graph. Open the file again. It will now be kept."
)


@dataclass(frozen=True, eq=False)
class OwnGraph:
    """How links name a scene, which visitors may share."""

    kind: str  # UPLOADED or DRAWN.
    saved: Scene
    key: str  # DRAWING or KEPT.
    text: str

    @property
    def keys(self) -> dict[str, str]:
        return {GRAPH: self.kind, self.key: self.text}

    @property
    def about(self) -> str:
        return storage.where_it_is_kept() if self.key == KEPT else ""

    def scene(self, labels: AnyLabels, lay_out: Callable[[Graph], Floats]) -> Scene:
        """The graph as it is shown: with the labels that the visitor chose, and with a layout."""
        graph, positions = self.saved.graph, self.saved.positions
        if positions is None or not is_drawable(graph):
            positions = positions_if_drawable(graph, lay_out)
        return replace(self.saved, labels=labels, positions=positions, source=self.text, about=self.about)


def named(kind: str, saved: Scene, packed: bytes = b"") -> OwnGraph:
    """Give a graph its name in links. `packed` is `saved` as the store keeps it, if that is at hand."""
    if kind == DRAWN and (text := pack(saved)):
        return OwnGraph(kind, saved, DRAWING, text)
    key = the_store().put(_STORED_AS[kind], visitor(), packed or pack_graph(saved))
    return OwnGraph(kind, storage.hold_graph(key, saved), KEPT, key)


def named_by(url: UrlState, outdated: Iterable[str]) -> OwnGraph | None:
    """The graph that the link names, unless it is built in. If it is not found, `outdated` keys are dropped."""
    kind = url.peek(GRAPH)
    if kind not in OWN_KINDS:
        return None
    if not any(map(url.peek, OWN_GRAPH_KEYS)) and not url.just_opened:  # Picked from the list of graphs.
        url.update(next((entry.keys for entry in yours() if entry.keys[GRAPH] == kind), {}))
    try:
        own = _find(kind, url.peek(DRAWING), url.peek(KEPT))
    except InputError as error:
        url.forget((GRAPH, *outdated))
        url.problems.append(str(error))
        return None
    title = (url.peek(TITLE) or "")[:LONGEST_TITLE]
    return replace(own, saved=_renamed(own.saved, title)) if title else own


def use(url: UrlState, own: OwnGraph) -> dict[str, str]:
    """Put its name in the address, and return those keys."""
    return {GRAPH: own.kind} | {key: text for key in (own.key, TITLE) if (text := url.get_text(key))}


def yours() -> list[Entry]:
    """What this visitor made or opened, the newest first."""
    return the_store().entries(visitor())


def short_name(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def entry_of(name: str) -> Entry | None:
    """The entry of the graph with this `short_name`."""
    return next((entry for entry in yours() if short_name(_text_of(entry)) == name), None)


def keep(url: UrlState, own: OwnGraph, keys: GraphKeys, entry_id: str = "", replaces: Entry | None = None) -> None:
    """Add it to Yours. If that is full, the address still opens the graph."""
    replaces = replaces or entry_of(short_name(own.text))
    card = own_card(own.saved if own.kind == DRAWN else replace(own.saved, positions=None))
    item = own.text if own.key == KEPT else None
    entry = Entry(
        entry_id or short_name(own.text), _STORED_AS[own.kind], own.saved.title, dict(keys), card, item, time.time()
    )
    try:
        the_store().save_entry(visitor(), entry, replaces)
    except InputError as error:
        url.problems.append(f"This graph was not added to Yours. {error}")


def update_card(scene: Scene, keys: GraphKeys) -> None:
    """Its entry, if it has one, takes the labels that it is shown with."""
    if (entry := entry_of(short_name(scene.source))) is None:
        return
    keys = {key: text for key, text in keys.items() if key != TITLE}
    keys |= {TITLE: entry.keys[TITLE]} if TITLE in entry.keys else {}
    if keys != entry.keys or (scene.positions is not None and not entry.card["paths"]):
        with suppress(InputError):  # Nothing is lost but the card's colours.
            the_store().save_entry(visitor(), structs.replace(entry, keys=keys, card=own_card(scene)))


def rename(entry: Entry, title: str) -> Entry:
    title = " ".join(title.split())[:LONGEST_TITLE] or entry.title
    renamed = structs.replace(entry, title=title, keys=entry.keys | {TITLE: title})
    the_store().save_entry(visitor(), renamed)
    return renamed


def delete(entry: Entry) -> None:
    the_store().delete_entry(visitor(), entry)


def is_shown(entry: Entry, url: UrlState) -> bool:
    return _text_of(entry) in map(url.peek, OWN_GRAPH_KEYS)


def options(shown: OwnGraph | None) -> dict[str, str]:
    """For a list of graphs: the one on screen, and otherwise the newest of each kind."""
    titles = {entry.keys[GRAPH]: entry.title for entry in reversed(yours())}
    titles |= {shown.kind: shown.saved.title} if shown else {}
    return {
        kind: f"Uploaded: {titles[kind]}" if kind == UPLOADED else titles[kind] for kind in OWN_KINDS if kind in titles
    }


def offer_undo(url: UrlState, shown: OwnGraph | None) -> None:
    """A button that brings back the visitor's last graph once another has taken its place."""
    if last := next((entry for entry in yours() if not is_shown(entry, url)), None):
        noun = "drawing" if last.keys[GRAPH] == DRAWN else "file"
        text = f"Back to your {noun}" if shown is None else f"Back to your last {noun}"
        arguments = (url, last.keys)
        st.button(text, on_click=current_graph.switch_to, args=arguments, icon=":material/undo:", type="tertiary")


def _text_of(entry: Entry) -> str:
    return entry.item or entry.keys[DRAWING]


def _find(kind: str, drawing: str | None, key: str | None) -> OwnGraph:
    if drawing:
        return OwnGraph(kind, _unpacked(drawing), DRAWING, drawing)
    if not key or (saved := storage.stored_graph(key)) is None:
        raise InputError(_NEVER_STORED if key and len(key) != store.KEY_LENGTH else _GONE)
    return OwnGraph(kind, saved, KEPT, key)


# The same keys must give the same object, since it is part of the keys of other cached values.
_unpacked = cached()(unpack)


@cached()
def _renamed(saved: Scene, title: str) -> Scene:
    return replace(saved, title=title)
