"""The visitor's own graph. It lives in their session only, and a bad file never replaces it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import streamlit as st

from graphtron.arrays import Floats
from graphtron.errors import InputError
from graphtron.files import read_graph
from graphtron.files.source import File
from graphtron.graphs import Graph, Labeling
from graphtron.graphs.labels import LABEL, classes, labeling
from graphtron.phrases import quoted
from graphtron.settings import Choice
from ui.link import Link
from ui.notices import Notices
from ui.scene import Scene, positions_if_drawable
from ui.what_if import EDIT_KEYS
from ui.widgets import widget

MOST_NODES = 500_000  # The browser holds every step.
MOST_CLASSES_OFFERED = 1_000
LABEL_KEYS = ("label", "positive")


@dataclass(frozen=True, eq=False)
class Upload:
    identity: str
    name: str
    graph: Graph
    positions: Floats | None


def current() -> Upload | None:
    upload: Upload | None = st.session_state.get("upload")
    return upload


def upload_controls(link: Link, notices: Notices, on_read: Callable[[], None]) -> None:
    def files_changed() -> None:
        link.touch()
        st.session_state["upload_refused"] = False
        edges, nodes = (st.session_state[key] for key in ("edge_file", "node_file"))
        if edges is None:
            return
        try:
            graph = read_graph(File(edges.name, edges.getvalue()), nodes and File(nodes.name, nodes.getvalue()))
            if graph.node_count > MOST_NODES:
                limit = f"it has {graph.node_count:,} nodes, and the app takes up to {MOST_NODES:,}"
                raise InputError(f"{edges.name}: {limit}. `graphtron run` has no such limit.")
        except InputError as error:
            link.problems.append(f"{error} The current graph stays.")
            st.session_state["upload_refused"] = True
            return
        st.session_state["upload"] = Upload(
            f"{edges.file_id} {nodes and nodes.file_id}", edges.name, graph, positions_if_drawable(graph)
        )
        on_read()

    with st.expander("Upload your own graph"):
        edges = st.file_uploader("Edges: source, target, weight", key="edge_file", on_change=files_changed)
        nodes = st.file_uploader("Nodes: id, label", key="node_file", on_change=files_changed)
        if st.session_state.get("upload_refused"):
            st.error("Not loaded. The reason is at the top of the page." if link.problems else "Not loaded.")
        st.caption("CSV files with these headers. Weight is optional; a blank label marks a node to predict.")
    if nodes and not edges:
        notices.notes.append("The node table is not in use yet: add its edge list.")


def uploaded_scene(link: Link, notices: Notices, upload: Upload) -> Scene:
    about = "Your upload. It stays in this tab: a reload or a link does not keep it."
    labels = _choose_labels(link, notices, upload.graph)
    return Scene(upload.identity, upload.name, about, upload.graph, labels, upload.positions)


def _choose_labels(link: Link, notices: Notices, graph: Graph) -> Labeling:
    if not graph.attributes:
        notices.notes.append("No node has a label, so there is nothing to ask. Add a node table with id and label.")
        return Labeling(np.zeros(graph.node_count, dtype=np.int8))

    usual = next((name for name in graph.attributes if name.casefold() == LABEL), None)
    columns = {name: name for name in graph.attributes}
    setting = Choice(
        "label", "Label column", usual or next(iter(columns)), "The column that holds the classes.", columns
    )
    column = widget(link, setting, resets=("positive", *EDIT_KEYS)) if len(columns) > 1 else setting.default
    if usual is None:
        notices.notes.append(f"The node table has no column called label, so the classes come from {quoted(column)}.")

    names = classes(graph.attributes[column])
    positive = None
    if len(names) > 2:
        options = {name: name for name in names[:MOST_CLASSES_OFFERED]}
        setting = Choice("positive", "Positive class", names[0], "This class is +1; all the others are −1.", options)
        positive = widget(link, setting, resets=EDIT_KEYS)
        notices.notes.append(
            f"There are {len(names):,} classes: {quoted(positive)} is set against the rest. "
            "Pick another under Positive class."
        )
    return labeling(graph, column, positive)
