"""Graphs as other libraries hold them, turned into arcs."""

import sys
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from graphtron.errors import InputError
from graphtron.graphs.arcs import Arcs, as_floats, is_networkx, without_missing_nodes
from graphtron.graphs.headings import WEIGHT, heading_key, named_ends, names_two_kinds
from graphtron.graphs.missing import is_missing
from graphtron.phrases import kind_of, listed, quoted


def is_frame(value: object) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def is_adjacency_frame(frame: Any) -> bool:
    """Its columns are its rows, in any order."""
    rows = set(map(str, frame.index))
    square = len(rows) == frame.shape[0] == frame.shape[1] and rows == set(map(str, frame.columns))
    return square and all(kind.kind in "biuf" for kind in frame.dtypes)


def with_whole_numbers(column: Any) -> Any:
    """A missing value turns a column's 2 into 2.0. This turns it back."""
    filled = column.dropna()
    is_whole = column.dtype.kind == "f" and ((filled % 1 == 0) & (filled.abs() < 2**53)).all()
    return column.astype("Int64") if is_whole else column


def arcs_of(graph: Any) -> tuple[Arcs, bool]:
    """From a networkx graph, a matrix, or a table of edges. The flag is False if the input says it is undirected."""
    if hasattr(graph, "to_networkx") and not isinstance(graph, type):
        graph = graph.to_networkx()
    if is_networkx(graph):
        return Arcs.from_networkx(graph, "weight"), graph.is_directed()
    if is_frame(graph):
        return from_matrix(graph, named=True) if _holds_matrix(graph) else _from_edge_frame(graph), True
    if isinstance(graph, Mapping) and all(isinstance(each, Mapping | list | tuple | set) for each in graph.values()):
        rows = [
            (node, other, others[other]) if isinstance(others, Mapping) else (node, other)
            for node, others in graph.items()
            for other in others
        ]
        return _from_rows(rows, list(graph)), True
    if not isinstance(graph, str | bytes | Mapping) and not hasattr(graph, "shape") and np.iterable(graph):
        graph = list(graph)  # Such as networkx's G.edges.
        if graph and all(isinstance(row, tuple) and len(row) in (2, 3) for row in graph):
            return _from_rows(graph), True
    if sparse.issparse(graph):
        return from_matrix(graph), True
    if isinstance(graph, np.ndarray | list | tuple):
        table = np.asarray(graph, dtype=None if isinstance(graph, np.ndarray) else object)
        if table.ndim == 2 and len(table) != table.shape[1] and table.shape[1] in (2, 3):
            return _from_rows(table.tolist()), True
        if table.ndim == 2 and len(table) == 2 < table.shape[1] and table.dtype.kind in "iu":
            return _from_rows(table.T.tolist()), True  # PyTorch Geometric's edge_index.
        return from_matrix(graph), True
    advice = " To read a file, use graphtron.read_graph." if isinstance(graph, str) or hasattr(graph, "stat") else ""
    raise InputError(
        f"The graph is {kind_of(graph)}. Give a networkx graph, a SciPy or NumPy matrix, a pandas frame of edges "
        f"or a graphtron.Graph.{advice}"
    )


def networkx_nodes(nodes: Sequence[Hashable], attributes: Mapping[str, Sequence[Any]], directed: bool) -> Any:
    """A networkx graph with no edges yet. A blank value is left out."""
    import networkx as nx

    graph = nx.DiGraph() if directed else nx.Graph()
    for at, node in enumerate(nodes):
        graph.add_node(node)
        graph.nodes[node].update({name: values[at] for name, values in attributes.items() if values[at] is not None})
    return graph


def from_matrix(matrix: Any, named: bool = False) -> Arcs:
    """A DataFrame's columns are matched to its rows by name. If `named`, those names are the nodes."""
    names = None
    if is_frame(matrix):
        rows, columns = list(map(str, matrix.index)), list(map(str, matrix.columns))
        names = list(matrix.columns if rows == list(map(str, range(len(rows)))) else matrix.index)
        if is_adjacency_frame(matrix):
            matrix, names = matrix.set_axis(columns, axis=1)[rows], list(matrix.index)
        elif any(name in columns and name != other for name, other in zip(rows, columns, strict=False)):
            raise InputError("The rows and the columns of the matrix differ in both their names and their order.")
    entries = matrix if sparse.issparse(matrix) else as_floats(matrix, "An adjacency matrix")
    if entries.ndim != 2 or entries.shape[0] != entries.shape[1]:
        raise InputError(f"An adjacency matrix must be square, but this one has shape {entries.shape}.")
    if entries.dtype.kind == "c":
        raise InputError("An adjacency matrix must hold real numbers.")
    entries = sparse.coo_array(entries)
    nodes = names if named and names and len(set(names)) == len(names) else range(entries.shape[0])
    return Arcs(nodes, entries.row, entries.col, entries.data.astype(float, copy=False), from_matrix=True)


def _holds_matrix(frame: Any) -> bool:
    numeric = all(kind.kind in "biuf" for kind in frame.dtypes)
    unnamed_rows = list(frame.index) == list(range(len(frame)))
    square = (
        frame.shape[0] == frame.shape[1] > 3
        and numeric
        and unnamed_rows
        and named_ends(list(map(str, frame.columns))) is None
    )
    return square or is_adjacency_frame(frame)


def _from_edge_frame(frame: Any) -> Arcs:
    headings = list(map(str, frame.columns))
    keys, unnamed = list(map(heading_key, headings)), headings == ["0", "1", "2"]
    ends = named_ends(headings) or ((0, 1) if len(headings) == 2 or unnamed else None)
    if ends is None:
        raise InputError(
            f'The frame has no columns "source" and "target" among {listed(map(quoted, headings), len(headings))}. '
            "Rename two, or name them: read_graph(frame, source=…, target=…)."
        )
    sources, targets = (with_whole_numbers(frame.iloc[:, at]).tolist() for at in ends)
    if len(set(map(str, sources + targets))) < len({*sources, *targets}):  # 2 in one column and "2" in the other.
        sources, targets = ([end if is_missing(end) else str(end) for end in each] for each in (sources, targets))
    if names_two_kinds(*(headings[at] for at in ends)) and not set(map(str, sources)).isdisjoint(map(str, targets)):
        raise InputError(
            f"The columns {quoted(headings[ends[0]])} and {quoted(headings[ends[1]])} share ids, but seem to name two "
            'kinds of node. Say how many kinds there are: read_graph(frame, modes="two"), or modes="one".'
        )
    weight = 2 if unnamed else next((keys.index(name) for name in WEIGHT if name in keys), None)
    if weight is not None and "weight" not in keys[weight] and frame.dtypes.iloc[weight].kind not in "biuf":
        weight = None
    arcs = _from_rows(list(zip(sources, targets, *([] if weight is None else [frame.iloc[:, weight]]), strict=True)))
    if unused := [quoted(name) for at, name in enumerate(headings) if at not in (*ends, weight)]:
        return replace(arcs, notes=(*arcs.notes, f"Columns not used: {listed(unused, len(unused))}."))
    return arcs


def _from_rows(rows: Sequence[Sequence[Any]], first: Sequence[Hashable] = ()) -> Arcs:
    """Each is two nodes, perhaps with a weight or with networkx's dictionary. `first` are nodes too."""
    index = {node: at for at, node in enumerate(first)}
    try:
        ends = [[index.setdefault(None if is_missing(end) else end, len(index)) for end in row[:2]] for row in rows]
    except TypeError:
        raise InputError("A node must be a name or a number, not a list or an array.") from None
    given = [(row[2].get("weight", 1) if isinstance(row[2], Mapping) else row[2]) if row[2:] else 1 for row in rows]
    weights = as_floats(given, "The weights") if any(len(row) > 2 for row in rows) else None
    sources, targets = np.array(ends, dtype=int).reshape(-1, 2).T
    nodes = [int(node) if isinstance(node, float) and node.is_integer() else node for node in index]
    return without_missing_nodes(Arcs(nodes, sources, targets, weights))
