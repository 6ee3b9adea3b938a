"""An edge list: a source, a target and perhaps a weight in each row."""

import numpy as np

from graphtron.files.source import File
from graphtron.files.table import Table, read_table
from graphtron.files.weights import read_weights
from graphtron.graphs import Arcs
from graphtron.phrases import listed, quoted

SOURCE = ("source", "from", "src", "sourceid", "sourcenode", "fromid", "fromnode", "fromnodeid", "node1")
TARGET = ("target", "to", "dst", "targetid", "targetnode", "toid", "tonode", "tonodeid", "node2", "destination")
WEIGHT = ("weight", "weights", "edgeweight", "value", "present")
_ADVICE = "An edge list starts with the header source,target or source,target,weight."


def read_edge_list(file: File) -> Arcs:
    table = read_table(file, [SOURCE, TARGET, WEIGHT])
    source, target, weight, notes = _columns(table)
    index: dict[str, int] = {}
    ends = []
    for number, cells in table.rows:
        for role, column in (("source", source), ("target", target)):
            if not cells[column]:
                raise file.error(f"the {role} is blank. An edge needs a node at each end.", number)
            ends.append(index.setdefault(cells[column], len(index)))
    sources, targets = np.array(ends, dtype=np.int32).reshape(-1, 2).T
    weights = None if weight is None else read_weights(table, weight)
    return Arcs(list(index), sources, targets, weights, notes=(*table.notes, *notes))


def _columns(table: Table) -> tuple[int, int, int | None, list[str]]:
    if table.header is None:
        return _columns_by_position(table)
    source, target, weight = table.column(SOURCE), table.column(TARGET), table.column(WEIGHT)
    if source is None or target is None:
        raise table.missing_column("source" if source is None else "target", _ADVICE)
    notes = []
    unused = [name for at, name in enumerate(table.header.cells) if name and at not in (source, target, weight)]
    if unused:
        every_edge = " There is no column called weight, so every edge weighs 1." if weight is None else ""
        notes.append(f"{table.file.name}: columns not used: {listed(map(quoted, unused), len(unused))}.{every_edge}")
    if weight is not None and "weight" not in table.header.cells[weight].casefold():
        notes.append(f"{table.file.name}: the column {quoted(table.header.cells[weight])} is read as the weight.")
    return source, target, weight, notes


def _columns_by_position(table: Table) -> tuple[int, int, int | None, list[str]]:
    """Without known headings, the first row must clearly be an edge: two numbers, or a node that comes up again."""
    first, *rest = (row.cells for row in table.rows)
    ends = first[:2]
    is_edge = all(map(str.isdecimal, ends)) or any(name in ends for cells in rest for name in cells[:2])
    if len(first) not in (2, 3) or not is_edge:
        raise table.missing_column("source", _ADVICE)
    weighted = any(row.cells[2:] not in ([], [""]) for row in table.rows)
    columns = "source, target and weight" if weighted else "source and target"
    return 0, 1, 2 if weighted else None, [f"{table.file.name}: there is no header, so the columns are {columns}."]
