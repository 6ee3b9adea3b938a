"""The sidebar's controls for the order in which nodes are asked."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace

import numpy as np
import streamlit as st

from graphtron.errors import InputError
from graphtron.files.order_file import read_order
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.online import ORDERS, Trace
from graphtron.online.learners import GRAPHTRON
from graphtron.online.orders import ORDER_SEED
from graphtron.phrases import counted
from graphtron.settings import Choice, NumberList
from graphtron.views.url_keys import GIVEN, ORDER, OWN_ORDER, SEQUENCE
from ui.state.url_state import UrlState
from ui.state.what_if import ASK
from ui.widgets.controls import Lines, widget
from ui.widgets.notices import Notices

LAST_GOOD_ORDER = "last_good_order"  # The order on screen, while the typed one has an error.
_TYPED = Lines(OWN_ORDER, "Your order", "", "Node names, one per line or separated by commas. Others are not asked.")


def choose_order(url: UrlState, notices: Notices, scene: Scene) -> tuple[str | list[Hashable], int]:
    """The order, as `run` takes it, and its seed."""
    name = widget(url, _with_given(url), resets=[ASK])
    if name == GIVEN:
        return _given_order(url, notices, scene), ORDER_SEED.default
    if name == OWN_ORDER:
        return _own_order(url, notices, scene), ORDER_SEED.default
    st.caption(ORDERS[name].summary)
    return name, widget(url, ORDER_SEED, resets=[ASK]) if ORDERS[name].seeded else ORDER_SEED.default


def _with_given(url: UrlState) -> Choice:
    """An order from a search, a link or a workspace can be chosen for as long as it fits the graph."""
    if url.peek(SEQUENCE) is None:
        return ORDER
    return replace(ORDER, options={GIVEN: "As given", **ORDER.options})


def _given_order(url: UrlState, notices: Notices, scene: Scene) -> str | list[Hashable]:
    size = scene.graph.node_count
    positions = url.get(NumberList(SEQUENCE, "", (), "", 0, size - 1, size))
    st.caption("The order that came with this link, file or search.")
    if len(set(positions)) < len(positions):
        notices.problems.append("The given order names a node twice. The nodes are asked as listed.")
    elif positions:
        return [scene.graph.nodes[position] for position in positions]
    return "listed"


def _own_order(url: UrlState, notices: Notices, scene: Scene) -> str | list[Hashable]:
    text = widget(url, _TYPED, resets=[ASK])
    if not text.strip():
        notices.notes.append("Type node names under Your order. Until then the nodes are asked as listed.")
        return "listed"
    try:
        order = _read(text, scene)
    except InputError as error:
        previous = None
        with suppress(InputError):
            previous = _read(url.get_text(LAST_GOOD_ORDER), scene)
        instead = "The last good order stays." if previous else "The nodes are asked as listed."
        notices.problems.append(f"{error} {instead}")
        url.gap = "Your order has an error. Correct it first."
        return previous or "listed"
    url.set_aside(LAST_GOOD_ORDER, text)

    signs = scene.labels.numbers
    asked = int(np.count_nonzero(signs[scene.graph.indices(order)]))
    if left_out := int(np.count_nonzero(signs)) - asked:
        notices.notes.append(f"Your order leaves out {counted(left_out, 'labelled node')}; click one to ask it.")
    if skipped := len(order) - asked:
        notices.notes.append(f"Skipped {counted(skipped, 'unlabelled node')} in your order.")
    return order


def _read(text: str, scene: Scene) -> list[Hashable]:
    return read_order(File("Your order", text.encode("utf-8-sig")), scene.graph)


def explain_flat_run(trace: Trace) -> None:
    if trace.learner == GRAPHTRON and trace.degree_sum == 0 < trace.bound:
        st.sidebar.caption("In this order no two mistakes are neighbours, so the degree sum stays 0. Try Random.")
