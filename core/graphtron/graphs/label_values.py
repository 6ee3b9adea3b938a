"""Labels as a program passes them (a mapping, a frame, a list or an array), put in the order of the nodes."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import compress
from typing import Any

import numpy as np

from graphtron.errors import InputError, warn
from graphtron.graphs.columns import LABEL
from graphtron.graphs.conversion import is_frame
from graphtron.graphs.graph import Graph
from graphtron.graphs.headings import heading_key
from graphtron.phrases import counted, kind_of, normalised

OUT_OF_ORDER = (
    "The labels are matched to graph.nodes by position, but those nodes are not in the order of their numbers. "
    "If label k belongs to node k, pass dict(enumerate(labels)). Otherwise "
    "dict(zip(graph.nodes, labels)) ends this warning."
)


def check_length(graph: Graph, values: Any) -> None:
    if values.shape != (graph.node_count,):
        raise InputError(f"Expected one label for each of {counted(graph.node_count, 'node')}, got {values.shape}.")


def values_by_node(graph: Graph, labels: Any) -> tuple[Any, list[str]]:
    """An array with one value for each node, in node order, and notes for the user."""
    if is_frame(labels):
        labels = _label_column(labels)
    if type(labels).__name__ == "NodeDataView":  # networkx's G.nodes(data="club")
        labels = dict(labels)
    if hasattr(labels, "items"):  # A pandas Series too: its index names the nodes.
        return np.fromiter(_in_node_order(graph, dict(labels.items())), dtype=object), []
    if not isinstance(labels, Iterable) or isinstance(labels, Set) or getattr(labels, "ndim", 1) == 0:
        raise InputError(
            f"The labels are {kind_of(labels)}. Give an attribute's name, a mapping from nodes, or one value a node."
        )
    values = labels if type(labels) is np.ndarray else np.fromiter(labels, dtype=object)
    values = values[:, 0] if values.shape[1:] == (1,) else values
    check_length(graph, values)
    return values, [warn(OUT_OF_ORDER)] if _is_numbered_out_of_order(graph.nodes) else []


def _label_column(frame: Any) -> Any:
    keys = list(map(heading_key, frame.columns))
    if ids := [name for name, key in zip(frame.columns, keys, strict=True) if key in ("id", "node")]:
        frame = frame.set_index(ids[0])
    named = [name for name in frame.columns if heading_key(name) == LABEL or frame.shape[1] == 1]
    if len(named) != 1:
        raise InputError('A frame of labels needs a column "label". Or give one column, indexed by the nodes.')
    return frame[named[0]]


def _is_numbered_out_of_order(nodes: Sequence[Hashable]) -> bool:
    """The names are 0 … n − 1 or 1 … n, so a list of labels may well follow the numbers and not the nodes."""
    if isinstance(nodes, range) or not all(str(node).isdecimal() and len(str(node)) < 10 for node in nodes):
        return False
    numbers = np.array([int(str(node)) for node in nodes])
    return bool(numbers.max() <= len(nodes) and (np.diff(numbers) < 0).any())


def _in_node_order(graph: Graph, labels: Mapping[Any, Any]) -> list[Any]:
    indices = graph.indices(labels)
    if (unknown := indices < 0).any():  # A file's names are text, so 7 may stand for "7".
        indices[unknown] = graph.indices(normalised(str(node)) for node in compress(labels, unknown))
    values: list[Any] = [None] * graph.node_count
    for node, index in zip(labels, indices.tolist(), strict=True):
        if index < 0:
            raise InputError(f"The labels name {node!r}, which is not a node of this graph.")
        values[index] = labels[node]
    return values
