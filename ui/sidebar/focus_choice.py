"""The sidebar's controls for finding a node in a drawn graph, showing its neighbourhood, and colouring by a column."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import streamlit as st

from graphtron.cache import cached
from graphtron.graphs import Graph
from graphtron.graphs.columns import shown_names
from graphtron.phrases import counted, listed, quoted
from graphtron.settings import Choice
from graphtron.views.focus import Focus, colouring_of, find_nodes
from graphtron.views.url_keys import AROUND, COLOUR, FIND, NODE
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import Tabs, Text, widget
from ui.widgets.notices import Notices

_FIND = Text(FIND, "Find a node", "", "Its name, or a part of it. Matching nodes are marked in the picture.")
_AROUND = Tabs(AROUND, "Show", "", "", {"": "Whole graph", "1": "Its neighbourhood"})
_MOST_FOUND = 200


def choose_focus(
    url: UrlState, notices: Notices, graph: Graph, selected: int | None = None, page_keys: Sequence[str] = ()
) -> Focus:
    """`selected` is a node that was clicked. Its neighbourhood is shown in place of the found node's.

    A new search drops `page_keys`.
    """

    def neighbours(node: int) -> Sequence[int]:
        return list(graph.adjacency[[node]].indices.tolist())

    return choose_focus_among(
        url, notices, graph.nodes, lambda: _names(graph), graph.attributes, neighbours, selected, page_keys
    )


def choose_focus_among(
    url: UrlState,
    notices: Notices,
    nodes: Sequence[Hashable],
    names: Callable[[], Sequence[str]],
    attributes: Mapping[str, Sequence[Any]],
    neighbours: Callable[[int], Sequence[int]],
    selected: int | None = None,
    page_keys: Sequence[str] = (),
) -> Focus:
    columns = {str(name): name for name in attributes}
    colour = Choice(
        COLOUR, "Colour by", "", "Any column of the node table.", {"": "The usual colours"} | {n: n for n in columns}
    )
    with url.graph_actions.popover("Find and colour", type="tertiary"):
        text = widget(url, _FIND, resets=[NODE, *page_keys]).strip()
        found = find_nodes(text, names(), nodes) if text else []
        with st.container():  # It holds its place, so that the widgets below are not built anew.
            if found:
                some = listed((names()[node] for node in found), len(found), most=6)
                markup.aside(f"{counted(len(found), 'node')}: {some}.")
        around, column = widget(url, _AROUND), widget(url, colour)
    if text and not found:
        notices.notes.append(f"No node's name contains {quoted(text)}. Change it under “Find and colour”.")
    centre = found[0] if found and selected is None else selected
    if around and centre is None:
        notices.notes.append("To see a neighbourhood, type a node's name under “Find and colour”.")
    return Focus(
        found[:_MOST_FOUND],
        [centre, *neighbours(centre)] if around and centre is not None else (),
        colouring_of(column, attributes[columns[column]]) if column else None,
    )


_names = cached()(shown_names)
