"""An edge list: a source, a target and perhaps a weight in each row."""

import re
from collections.abc import Iterator

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.files.edge_columns import SOURCE, TARGET, edge_columns, edge_table
from graphtron.files.grid import Grid
from graphtron.files.numbers import read_weights
from graphtron.files.reading import Choices, Reading, directed_reading
from graphtron.files.table import Table
from graphtron.graphs import Arcs
from graphtron.phrases import listed, quoted

_DECLARED = re.compile(r"[#%]\s*(sym|asym|bip|undirected|directed)\b", re.IGNORECASE)  # As KONECT and SNAP write it.
_ONE_WAY = {"directed": True, "asym": True, "undirected": False, "sym": False, "bip": False, "mutual": False}


def read_edge_list(grid: Grid, choices: Choices) -> Reading:
    table = edge_table(grid, choices)
    source, target, weight = edge_columns(table, choices)
    body, notes = table.body, list(_column_notes(table, source, target, weight))
    ends = body.codes[:, [source, target]]
    if not ends.all():
        row, end = divmod(int(np.argmax(ends == 0)), 2)
        raise body.error(f"the {('source', 'target')[end]} is blank. An edge needs a node at each end.", row)

    declared = next((match[1].lower() for match in map(_DECLARED.match, grid.comments) if match), "")
    if declared == "bip":
        (left, sources), (right, targets) = body.distinct(ends[:, 0]), body.distinct(ends[:, 1])
        nodes, targets = [f"left {name}" for name in left] + [f"right {name}" for name in right], targets + len(left)
        notes.append("The file numbers its two kinds of node apart, so their names start with left and right.")
    else:
        nodes, positions = body.distinct(ends)
        sources, targets = np.ascontiguousarray(positions.T)
    weights = None if weight is None else weights_in(body, body.codes[:, weight], choices)
    arcs = Arcs(nodes, sources, targets, weights, notes=(*body.notes, *notes))
    return directed_reading(
        arcs, "Edge list", _one_way(table, (source, target)) if not declared else _ONE_WAY[declared]
    )


def weights_in(grid: Grid, codes: Indices, choices: Choices, rows: Indices | None = None) -> Floats:
    """`rows` has the row of each cell, if there is not one cell a row."""
    words, positions = grid.distinct(codes)
    row_of = np.arange(len(codes)) if rows is None else rows
    return read_weights(
        words, lambda cause, at: grid.error(cause, row_of[np.argmax(positions == at)]), choices, grid.separator
    )[positions]


def _one_way(table: Table, ends: tuple[int, int]) -> Mask | None:
    """Gephi says in the column Type whether each edge is directed."""
    column = table.column(["type"])
    if column is None or column in ends:
        return None
    kinds, positions = table.body.distinct(table.body.codes[:, column])
    if not kinds or any(kind.lower() not in _ONE_WAY for kind in kinds):
        return None
    return np.array([_ONE_WAY[kind.lower()] for kind in kinds])[positions]


def _column_notes(table: Table, source: int, target: int, weight: int | None) -> Iterator[str]:
    name, keys = table.body.file.name, table.keys
    if table.header is None:
        weighted = "" if weight is None else f", and column {keys[weight]} the weight"
        yield f"{name}: there is no header. Columns {keys[source]} and {keys[target]} are the two ends{weighted}."
    elif (source, target) != (table.column(SOURCE), table.column(TARGET)):
        yield f"{name}: the columns {quoted(keys[source])} and {quoted(keys[target])} are read as source and target."
    if table.header is not None and weight is not None and "weight" not in keys[weight].casefold():
        yield f"{name}: the column {quoted(keys[weight])} is read as the weight."
    if unused := [key for at, key in enumerate(keys) if at not in (source, target, weight)]:
        every_edge = " No column is taken as the weight, so every edge weighs 1." if weight is None else ""
        yield f"{name}: columns not used: {listed(map(quoted, unused), len(unused))}.{every_edge}"
