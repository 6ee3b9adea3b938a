"""The link that Copy link hands out. It holds all that it needs, or there is none."""

from dataclasses import replace

import streamlit as st

from graphtron.files.links import pack, query_of
from graphtron.files.saved_graph import SavedGraph
from graphtron.graphs.columns import names_column
from ui.sharing.offer import Offer
from ui.sidebar.label_choice import LABEL_KEYS
from ui.state.own_graphs import DRAWING, KEPT
from ui.state.url_state import UrlState

TOO_LARGE = "This is too large for a link. Save the workspace file and pass that on: Open a file reads it."


def copied_query(url: UrlState, offer: Offer) -> str | None:
    keys = url.in_use
    if url.gap:
        return None
    if KEPT in keys:
        whole = offer.needs_attributes
        named_by = [keys.pop(key, None) for key in (KEPT, *LABEL_KEYS)], whole
        if st.session_state.get("packed_upload", [None])[0] != named_by:
            st.session_state["packed_upload"] = named_by, _packed(offer.saved(), whole)
        if not (packed := st.session_state["packed_upload"][1]):
            return None
        keys[DRAWING] = packed
    return query_of(keys)


def _packed(saved: SavedGraph, whole: bool) -> str | None:
    """Unless it is wanted `whole`, it does without its attributes and directions if that makes it fit."""
    if saved.stretch:
        saved = replace(saved, positions=None)  # The same layout is worked out again.
    if (packed := pack(saved)) or whole:
        return packed
    graph = saved.graph
    slim, names = SavedGraph.of(graph, saved.labels, saved.title), names_column(graph)
    return pack(replace(slim, arcs=replace(slim.arcs, attributes={names: graph.attributes[names]} if names else {})))
