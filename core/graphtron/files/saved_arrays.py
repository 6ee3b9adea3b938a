"""NumPy's .npy and .npz, and SciPy's sparse matrices. Nothing is unpickled."""

import io
import math
import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from graphtron.files.grid import from_codes
from graphtron.files.layouts import LAYOUTS, read_layout
from graphtron.files.matrix import matrix_reading, takes_values
from graphtron.files.numbers import or_unweighted
from graphtron.files.reading import Choices, Reading
from graphtron.files.source import File, open_archive
from graphtron.graphs.arcs import HEAVIEST
from graphtron.graphs.columns import LABEL
from graphtron.phrases import listed, quoted

_COMPRESSED = {"csr": sparse.csr_array, "csc": sparse.csc_array}
_SPARSE_PREFIXES = ("", "adj_", "adj_matrix.")  # SciPy has none. Benchmarks for graph neural networks have the others.
_GRAPH = re.compile(r"adj|a$|edge(?!_?(weight|attr|type))", re.IGNORECASE)  # The name of the likeliest array.
_LABELS = ("labels", LABEL, "y")


def read_npy(file: File, choices: Choices) -> Reading:
    return _dense(file, _array(file, file.data), choices)


def read_npz(file: File, choices: Choices) -> Reading:
    archive = open_archive(file)
    names = [name.removesuffix(".npy") for name in archive.namelist()]

    def member(name: str) -> Any:
        with file.parsing("a NumPy archive"):
            return _array(file, archive.read(f"{name}.npy"))

    prefix = next((start for start in _SPARSE_PREFIXES if {start + "shape", start + "data"} <= {*names}), None)
    if prefix is not None:
        with file.parsing("a sparse matrix"):
            reading = _square(file, _sparse(file, names, member, prefix), "SciPy sparse matrix", choices)
    else:
        tables = [name for name in names if name not in _LABELS] or names
        name = choices.pick("sheet", {name: name for name in tables}, next(filter(_GRAPH.match, tables), tables[0]))
        reading = _dense(file, member(name), choices)
        if others := [quoted(other) for other in tables if other != name]:
            reading = reading.noting(f"{file.name}: read the array {quoted(name)}, not {listed(others, len(others))}.")
    for name in (name for name in _LABELS if name in names):
        if (labels := _labels(member(name), reading.arcs.nodes)) is not None:
            return replace(reading, arcs=replace(reading.arcs, attributes={**reading.arcs.attributes, LABEL: labels}))
        reading = reading.noting(f"{file.name}: the array {quoted(name)} is not used, for want of one class a node.")
    return reading


def _sparse(file: File, names: list[str], member: Callable[[str], Any], prefix: str) -> Any:
    file.check(int(member(prefix + "shape").max()), "nodes")
    file.check(member(prefix + "data").size, "edges")
    kind = member("format").astype(str).item() if "format" in names else "csr"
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


def _labels(array: Any, nodes: Sequence[Hashable]) -> list[str | None] | None:
    """Entry k is the class of the node called k. None unless every node has an entry."""
    if array.ndim == 0 or array.size != len(array):
        return None
    values = np.char.decode(array, errors="replace") if array.dtype.kind == "S" else array
    by_node = {str(at): str(value) for at, value in enumerate(values.ravel().tolist())}
    if not by_node.keys() >= set(nodes):
        return None
    return [None if by_node[str(node)] == "nan" else by_node[str(node)] for node in nodes]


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


def _dense(file: File, array: Any, choices: Choices) -> Reading:
    if array.ndim != 2 or array.dtype.kind not in "biufU" or not array.size:
        raise file.error(f"it holds {array.dtype} of shape {array.shape}. A graph needs rows and columns of numbers.")
    if array.shape[0] == array.shape[1] and array.dtype.kind != "U":
        options = {key: LAYOUTS[key] for key in ("matrix", "edges", "points")}
        if choices.pick("layout", options, "matrix") == "matrix":
            file.check(int(np.count_nonzero(array)), "edges")
            entries = sparse.coo_array(array.astype(np.float32 if array.itemsize < 3 else float))
            return _square(file, entries, "NumPy matrix", choices)
    elif array.shape[0] == 2 and array.shape[1] > 3 and array.dtype.kind in "iu":
        array = array.T  # PyTorch Geometric keeps the sources in one row and the targets in another.
    file.check(len(array), "rows")
    file.check(array.shape[1], "columns")
    values, codes = np.unique(array.astype(np.uint8) if array.dtype == bool else array, return_inverse=True)
    words = [str(value).removesuffix(".0") if array.dtype.kind == "f" else str(value) for value in values.tolist()]
    grid = from_codes(file, ["", *words], codes.reshape(array.shape) + 1, np.arange(len(array)) + 1)
    reading = read_layout(grid, choices)
    return replace(reading, format=f"{reading.format} in a NumPy array")


def _square(file: File, matrix: Any, kind: str, choices: Choices) -> Reading:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.dtype.kind not in "biuf":
        raise file.error(f"an adjacency matrix is square and real, but this is {matrix.dtype} of shape {matrix.shape}.")
    filled = (matrix.data != 0) & ~np.isnan(matrix.data)  # NaN is a blank, as in a table.
    rows, columns, weights = matrix.row[filled], matrix.col[filled], matrix.data[filled].astype(float)
    weighted = takes_values(choices)
    for at in np.flatnonzero(weighted & ~((weights > 0) & (weights <= HEAVIEST)))[:1]:
        cause = f"the entry [{rows[at]}, {columns[at]}] is {weights[at]}, but weights run from 0 to {HEAVIEST:g}."
        raise or_unweighted(file.error(cause), choices)
    return matrix_reading(
        list(map(str, range(matrix.shape[0]))), rows, columns, weights if weighted else None, kind, ()
    )
