"""The sidebar's controls for the order in which nodes are asked."""

from collections.abc import Hashable

import numpy as np
import streamlit as st

from graphtron.errors import InputError
from graphtron.files.order_file import read_order
from graphtron.files.source import File
from graphtron.online import ORDERS, Trace
from graphtron.online.orders import ORDER_SEED
from graphtron.phrases import counted
from graphtron.settings import Choice
from ui.link import Link
from ui.notices import Notices
from ui.scene import Scene
from ui.what_if import ASK
from ui.widgets import Lines, widget

OWN = "own"
ORDER = Choice(
    "order",
    "Order of questions",
    "listed",
    "The order in which the nodes are asked. The bound holds for every order.",
    {name: order.title for name, order in ORDERS.items()} | {OWN: "Your own"},
)
OWN_ORDER = Lines("own", "Your order", "", "Node names, one a line or with commas between. Others are not asked.")


def choose_order(link: Link, notices: Notices, scene: Scene) -> tuple[str | list[Hashable], int]:
    """The order, as `run` takes it, and its seed."""
    name = widget(link, ORDER, resets=[ASK])
    if name == OWN:
        return _own_order(link, notices, scene), ORDER_SEED.default
    st.caption(ORDERS[name].summary)
    return name, widget(link, ORDER_SEED, resets=[ASK]) if ORDERS[name].seeded else ORDER_SEED.default


def _own_order(link: Link, notices: Notices, scene: Scene) -> str | list[Hashable]:
    text = widget(link, OWN_ORDER, resets=[ASK])
    if not text.strip():
        notices.notes.append("Type node names under Your order. Until then the nodes are asked as listed.")
        return "listed"
    try:
        order = read_order(File("Your order", text.encode("utf-8-sig")), scene.graph)
    except InputError as error:
        graph, last_good = st.session_state.get("last_own_order", (None, None))
        kept: list[Hashable] | None = last_good if graph is scene.graph else None
        notices.problems.append(f"{error} {'The last good order stays' if kept else 'The nodes are asked as listed'}.")
        return kept or "listed"
    st.session_state["last_own_order"] = scene.graph, order

    signs = scene.labels.signs
    asked = int(np.count_nonzero(signs[scene.graph.indices(order)]))
    if left_out := int(np.count_nonzero(signs)) - asked:
        notices.notes.append(f"Your order leaves out {counted(left_out, 'labelled node')}; click one to ask it.")
    if skipped := len(order) - asked:
        notices.notes.append(f"Skipped {counted(skipped, 'unlabelled node')} in your order.")
    return order


def explain_flat_run(trace: Trace) -> None:
    if trace.degree_sum == 0 < trace.bound:
        st.sidebar.caption("In this order no two mistakes are neighbours, so the degree sum stays 0. Try Random.")
