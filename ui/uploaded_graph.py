"""The visitor's own labelled graph, for the player. It lives in their session only."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from graphtron.arrays import Floats
from graphtron.errors import InputError
from graphtron.files import read_graph
from graphtron.graphs import Graph, Labeling
from graphtron.graphs.labels import LABEL, classes, labeling
from graphtron.phrases import quoted
from graphtron.settings import Choice
from ui.link import Link
from ui.notices import Notices
from ui.scene import Scene, positions_if_drawable
from ui.upload import ABOUT, Files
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


def accept(files: Files) -> None:
    graph = read_graph(files.edges, files.nodes)
    if graph.node_count > MOST_NODES:
        limit = f"it has {graph.node_count:,} nodes, and the app takes up to {MOST_NODES:,}"
        raise InputError(f"{files.edges.name}: {limit}. `graphtron run` has no such limit.")
    st.session_state["upload"] = Upload(files.identity, files.edges.name, graph, positions_if_drawable(graph))


def uploaded_scene(link: Link, notices: Notices, upload: Upload) -> Scene:
    labels = _choose_labels(link, notices, upload.graph)
    return Scene(upload.identity, upload.name, ABOUT, upload.graph, labels, upload.positions)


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
