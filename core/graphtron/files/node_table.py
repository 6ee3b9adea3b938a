"""A node table: an id and any attributes in each row."""

from dataclasses import replace

import numpy as np

from graphtron.files.source import File
from graphtron.files.table import Row, Table, read_table
from graphtron.graphs import Arcs
from graphtron.phrases import counted, listed, quoted

ID = ("id", "nodeid", "node", "vertex", "name")
_CLASS = ("label", "class", "group", "community", "category")


def with_node_table(arcs: Arcs, file: File) -> Arcs:
    """The table's nodes come first, in its order. Nodes that only the edges name follow, without attributes."""
    table = read_table(file, [ID, _CLASS])
    id_column = table.column(ID)
    if id_column is None or table.header is None:
        raise table.missing_column("id", "A node table starts with a header such as id,label.")
    rows = _rows_by_id(table, id_column)
    notes = list(table.notes)
    if repeats := len(table.rows) - len(rows):
        notes.append(f"{file.name}: skipped {counted(repeats, 'row')} identical to an earlier one.")

    absent = [node for node in arcs.nodes if node not in rows]
    isolated = rows.keys() - set(arcs.nodes)
    shared = len(arcs.nodes) - len(absent)
    if min(len(absent), len(isolated)) > 2 * shared:
        only_here = next(node for node in rows if node in isolated)
        raise file.error(
            f"it shares only {counted(shared, 'id')} with the edge list (the edges name {quoted(absent[0])}, "
            f"the table {quoted(only_here)}). Do the two files belong together, and spell their ids alike?"
        )
    if absent:
        names = listed(map(quoted, absent), len(absent), most=5)
        notes.append(
            f"{file.name} lacks {counted(len(absent), 'node')} of the edge list, kept with blank values: {names}."
        )
    if isolated:
        names = listed((quoted(node) for node in rows if node in isolated), len(isolated), most=3)
        notes.append(f"{file.name} has {counted(len(isolated), 'node')} without an edge: {names}.")

    nodes = [*rows, *absent]
    index = {node: position for position, node in enumerate(nodes)}
    moved = np.array([index[node] for node in arcs.nodes], dtype=np.int32)
    attributes = {
        heading: [row.cells[column] or None for row in rows.values()] + [None] * len(absent)
        for heading, column in _attribute_columns(table, table.header, id_column).items()
    }
    return replace(
        arcs,
        nodes=nodes,
        sources=moved[arcs.sources],
        targets=moved[arcs.targets],
        attributes=attributes,
        notes=(*arcs.notes, *notes),
    )


def _rows_by_id(table: Table, id_column: int) -> dict[str, Row]:
    if not table.rows:
        raise table.file.error("there are no nodes below the header.")
    rows: dict[str, Row] = {}
    for row in table.rows:
        name = row.cells[id_column]
        if not name:
            raise table.file.error("the id is blank.", row.number)
        first = rows.setdefault(name, row)
        if first.cells != row.cells:
            raise table.file.error(
                f"the id {quoted(name)} is also in row {first.number}, with other values.", row.number
            )
    return rows


def _attribute_columns(table: Table, header: Row, id_column: int) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, heading in enumerate(header.cells):
        if heading and column != id_column and columns.setdefault(heading, column) != column:
            raise table.file.error(f"two columns are called {quoted(heading)}. Rename one.", header.number)
    return columns
