"""NumPy's .npy and .npz, and SciPy's sparse matrices. Nothing is unpickled."""

import io
import math
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from graphtron.errors import InputError
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.source import MOST, File, open_archive
from graphtron.files.tables.adjacency_matrix import graph_of_matrix, takes_values
from graphtron.files.tables.cells import from_codes
from graphtron.files.tables.numbers import negative_notes, or_unweighted
from graphtron.files.tables.table_kinds import LAYOUTS, read_layout
from graphtron.graphs.arcs import HEAVIEST
from graphtron.graphs.columns import LABEL
from graphtron.graphs.missing import is_missing
from graphtron.phrases import normalised, quoted

_COMPRESSED = {"csr": sparse.csr_array, "csc": sparse.csc_array}
_SPARSE_PARTS = ("shape", "data", "indices", "indptr", "format", "row", "col", "coords", "offsets", "_is_array")
# The name of the likeliest array.
_GRAPH = re.compile(r"(?:.*\.)?(?:adj|a$|network|graph|edge(?!_?(weight|attr|type)))", re.IGNORECASE)
_LABELS = ("labels", LABEL, "y", "gnd", "group", "class")
_MOST_FEATURES = 200  # Each becomes a column of the node table.


def read_npy(file: File, choices: ReaderChoices) -> ParsedGraph:
    return _graph(file, _array(file, file.data), choices, "NumPy", 0)


def read_npz(file: File, choices: ReaderChoices, kind: str = "NumPy", first: int = 0) -> ParsedGraph:
    archive = open_archive(file)
    names = [name.removesuffix(".npy") for name in archive.namelist()]

    def member(name: str) -> Any:
        with file.parsing("a NumPy archive"):
            return _array(file, archive.read(f"{name}.npy"))

    # SciPy saves a matrix as bare parts. Benchmarks for graph neural networks put adj_ or attr_ before them.
    prefixes = [name.removesuffix("shape") for name in names if name.endswith("shape")]
    prefixes = [prefix for prefix in prefixes if prefix + "data" in names]
    parts = {prefix + part for prefix in prefixes for part in _SPARSE_PARTS}
    loaders = {prefix.rstrip("_.") or "adjacency": partial(_sparse, file, names, member, prefix) for prefix in prefixes}
    loaders |= {name: partial(member, name) for name in names if name not in parts}
    if not loaders:
        raise file.error("it holds no array.")
    return _read_arrays(file, loaders, choices, kind, first)


def _read_arrays(
    file: File, arrays: Mapping[str, Callable[[], Any]], choices: ReaderChoices, kind: str, first: int
) -> ParsedGraph:
    """One array is the graph. Each other gives node attributes or gets a note. Row 0 is the node called `first`."""
    classes = [name for key in _LABELS for name in arrays if name.casefold() == key]
    tables = [name for name in arrays if name not in classes] or list(arrays)
    likeliest = next(filter(_GRAPH.match, tables), None) or next(
        (n for n in tables if _is_adjacency(arrays[n])), tables[0]
    )
    graph = choices.pick("sheet", {name: name for name in tables}, likeliest)
    parsed = _graph(file, arrays[graph](), choices, kind, first)
    attributes, notes = (
        dict(parsed.arcs.attributes),
        [f"{file.name}: the array {quoted(graph)} is the graph (--sheet)."],
    )
    for name in dict.fromkeys(name for name in (*classes, *tables) if name != graph):
        is_classes = name in classes and LABEL not in attributes
        try:
            columns = _node_columns(name, arrays[name](), parsed.arcs.nodes, first, is_classes)
        except InputError:  # Such as pickled names. The graph does not need them.
            columns = "it cannot be read"
        if isinstance(columns, str):
            notes.append(f"The array {quoted(name)} is not used: {columns}.")
        else:
            attributes |= columns
            notes.append(f"The array {quoted(name)} gives {'the classes' if is_classes else 'node attributes'}.")
    return replace(parsed, arcs=replace(parsed.arcs, attributes=attributes)).noting(*notes if notes[1:] else ())


def _is_adjacency(load: Callable[[], Any]) -> bool:
    """Square, and neither a matrix of degrees nor a Laplacian."""
    with suppress(InputError):
        if len(shape := (array := load()).shape) == 2 and shape[0] == shape[1] and array.dtype.kind in "biuf":
            return bool(not (array < 0).sum() and (array > 0).sum() > np.count_nonzero(array.diagonal()))
    return False


def _sparse(file: File, names: list[str], member: Callable[[str], Any], prefix: str) -> Any:
    with file.parsing("a sparse matrix"):
        file.check(int(member(prefix + "shape").max()), "nodes")
        file.check(member(prefix + "data").size, "edges")
        kind = member(prefix + "format").astype(str).item() if prefix + "format" in names else "csr"
        if kind in _COMPRESSED:
            parts = tuple(member(prefix + name) for name in ("data", "indices", "indptr"))
            matrix = _COMPRESSED[kind](parts, shape=tuple(member(prefix + "shape")))
        else:
            for name in names:
                member(name)  # Checks each header before SciPy reads it.
            matrix = sparse.load_npz(io.BytesIO(file.data))
        if hasattr(matrix, "check_format"):
            matrix.check_format(full_check=True)  # SciPy's compiled code trusts the indices.
        return sparse.coo_array(matrix)


def _node_columns(
    name: str, array: Any, nodes: Sequence[Hashable], first: int, is_classes: bool
) -> dict[str, list[str | None]] | str:
    """Row k describes the node called k + `first`. If it cannot, the reason."""
    rows = {str(at + first): at for at in range(array.shape[0])} if array.ndim in (1, 2) else {}
    if not rows.keys() >= set(nodes) or array.dtype.kind not in "biufSU" or re.match("(?i)edge|weight", name):
        return "it does not hold one row of numbers or words for each node"
    width = array.shape[1] if array.ndim == 2 else 1
    if width == len(rows) > 3 and not is_classes:
        return "it is square, like another graph"
    if width > _MOST_FEATURES or width * len(rows) > MOST["cells"]:
        return (
            f"it has {width:,} columns, and up to {_MOST_FEATURES} are read. Give those that you need as a node table"
        )
    table = (array.toarray() if sparse.issparse(array) else array).reshape(len(rows), width)
    table = np.char.decode(table, errors="replace") if table.dtype.kind == "S" else table
    table = table[[rows[str(node)] for node in nodes]]
    if is_classes and width > 1:
        if table.dtype.kind == "U" or not (np.isin(table, (0, 1)).all() and (table.sum(axis=1) == 1).all()):
            return "it does not give each node one class"
        table = table.argmax(axis=1)[:, None] + first
    headings = [LABEL] if is_classes else [name] if width == 1 else [f"{name} {at + first}" for at in range(width)]
    return {
        heading: [None if is_missing(value) else normalised(str(value)) or None for value in column]
        for heading, column in zip(headings, table.T.tolist(), strict=True)
    }


def _array(file: File, data: bytes) -> Any:
    """The header is checked first, since NumPy sets aside whatever room it declares."""
    with file.parsing("a NumPy array"):
        stream = io.BytesIO(data)
        old = np.lib.format.read_magic(stream) == (1, 0)
        shape, _, kind = (np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0)(stream)
        if kind.hasobject:
            raise file.error("it holds pickled objects, which are never loaded. Use scipy.sparse.save_npz, or numbers.")
        file.check(max(math.prod(shape), *shape, 0), "cells")
        if math.prod(shape) * kind.itemsize > len(data):
            raise file.error(f"it declares an array of shape {shape}, but is too short to hold it.")
        return np.load(io.BytesIO(data), allow_pickle=False)


def _graph(file: File, array: Any, choices: ReaderChoices, kind: str, first: int) -> ParsedGraph:
    if sparse.issparse(array):
        file.check(array.nnz, "edges")
        return _square(
            file, sparse.coo_array(array), f"{'SciPy' if kind == 'NumPy' else kind} sparse matrix", choices, first
        )
    if array.ndim != 2 or array.dtype.kind not in "biufU" or not array.size:
        cause = f"it holds {array.dtype} of shape {array.shape}. A graph needs rows and columns of numbers:"
        raise file.error(f"{cause} an adjacency matrix, or one array with the columns source, target and weight.")
    if array.shape[0] == array.shape[1] and array.dtype.kind != "U":
        options = {key: LAYOUTS[key] for key in ("matrix", "edges", "points")}
        if choices.pick("layout", options, "matrix") == "matrix":
            file.check(int(np.count_nonzero(array)), "edges")
            entries = sparse.coo_array(array.astype(np.float32 if array.itemsize < 3 else float))
            return _square(file, entries, f"{kind} matrix", choices, first)
    elif array.shape[0] == 2 and array.shape[1] > 3 and array.dtype.kind in "iu":
        array = array.T  # PyTorch Geometric keeps the sources in one row and the targets in another.
    file.check(len(array), "rows")
    file.check(array.shape[1], "columns")
    values, codes = np.unique(array.astype(np.uint8) if array.dtype == bool else array, return_inverse=True)
    words = [str(value).removesuffix(".0") if array.dtype.kind == "f" else str(value) for value in values.tolist()]
    grid = from_codes(file, ["", *words], codes.reshape(array.shape) + 1, np.arange(len(array)) + 1)
    parsed = read_layout(grid, choices)
    return replace(parsed, format=f"{parsed.format} in a {kind} array")


def _square(file: File, matrix: Any, kind: str, choices: ReaderChoices, first: int) -> ParsedGraph:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.dtype.kind not in "biuf":
        raise file.error(f"an adjacency matrix is square and real, but this is {matrix.dtype} of shape {matrix.shape}.")
    filled = (matrix.data != 0) & ~np.isnan(matrix.data)  # NaN is a blank, as in a table.
    rows, columns, weights = matrix.row[filled], matrix.col[filled], matrix.data[filled].astype(float)
    weighted = takes_values(choices)
    for at in np.flatnonzero(weighted & ~((weights > 0) & (weights <= HEAVIEST)))[:1]:
        entry = f"[{rows[at] + first}, {columns[at] + first}]"
        cause = f"the entry {entry} is {weights[at]}, but weights run from 0 to {HEAVIEST:g}."
        raise or_unweighted(file.error(cause), choices)
    nodes, notes = [str(at + first) for at in range(matrix.shape[0])], negative_notes(int((weights < 0).sum()))
    return graph_of_matrix(nodes, rows, columns, weights if weighted else None, kind, tuple(notes))
