"""The link that Copy link gives. It holds the whole graph, so it works on any server. If it cannot, there is none."""

from dataclasses import replace

import streamlit as st

from graphtron.files.links import pack, query_of
from graphtron.files.saved_graph import Scene
from graphtron.graphs.columns import names_column
from graphtron.views.url_keys import DRAWING, KEPT, LABEL_KEYS, TITLE
from ui.sharing.offer import Offer
from ui.state.url_state import UrlState

TOO_LARGE = "This is too large for a link. Save the workspace file and share it. “Open a file” can read it."


def copied_query(url: UrlState, offer: Offer) -> str | None:
    keys = url.in_use
    if url.gap:
        return None
    if KEPT in keys:
        whole = offer.needs_attributes
        named_by = [keys.pop(key, None) for key in (KEPT, TITLE, *LABEL_KEYS)], whole
        if st.session_state.get("packed_upload", [None])[0] != named_by:
            st.session_state["packed_upload"] = named_by, _packed(offer.saved(), whole)
        if not (packed := st.session_state["packed_upload"][1]):
            return None
        keys[DRAWING] = packed
    return query_of(keys)


def _packed(saved: Scene, whole: bool) -> str | None:
    """Unless `whole` is set, attributes and directions are left out if the graph does not fit with them."""
    saved = replace(saved, positions=None)  # A computed layout is left out: opening the link computes the same one.
    if (packed := pack(saved)) or whole:
        return packed
    graph = saved.graph
    slim, names = Scene(graph, saved.labels, saved.title), names_column(graph)
    attributes = {names: graph.attributes[names]} if names else {}
    return pack(replace(slim, listed_arcs=replace(slim.arcs, attributes=attributes)))
