"""A node table: an id and any attributes in each row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.delimited import matches
from graphtron.files.tables.header import Table, table_of, words_over_numbers
from graphtron.files.tables.node_columns import (
    HEADINGS,
    ID,
    attribute_columns,
    header_behind_a_mark,
    holds_only_classes,
    id_column_of,
)
from graphtron.files.tables.titles_and_totals import from_first_row, without_totals
from graphtron.graphs.columns import CLASS_HEADINGS, LABEL
from graphtron.graphs.headings import heading_key
from graphtron.phrases import counted, listed, quoted


def with_node_table(parsed: ParsedGraph, grid: Grid, choices: ReaderChoices) -> ParsedGraph:
    """The table's nodes come first, in its order. Nodes that only the edges name follow, without attributes."""
    arcs, file = parsed.arcs, grid.file
    marked_header, grid = header_behind_a_mark(grid, arcs.nodes)
    grid = from_first_row(grid, HEADINGS)
    if grid.width == 1 and holds_only_classes(grid, arcs.nodes):
        return _with_classes_by_line(parsed, grid)
    if grid.words[grid.codes[-1, 0]] not in arcs.nodes:
        grid = without_totals(grid)
    first = grid.opening[0]
    table = table_of(grid, bool(matches(first, HEADINGS)) or words_over_numbers(grid) or first[0] not in arcs.nodes)
    if marked_header and table.header is None and len(marked_header) == grid.width:
        table = Table(grid, marked_header, marked_header, max(table.first_number - 1, 1))
    if not len(table.body):
        raise file.error("there are no nodes below the header.")
    column, spelling = id_column_of(table, parsed, choices, by_place=table.header in (None, marked_header))
    body = _one_row_a_node(table.body, column)
    names = body.column(column)
    index = dict(zip(names, range(len(names)), strict=True))
    moved = np.array([index.get(name, -1) for name in spelling], dtype=np.int32)
    absent = np.flatnonzero(moved < 0)
    moved[absent] = len(names) + np.arange(len(absent))
    origin = np.full(len(names) + len(absent), -1)
    origin[moved] = np.arange(len(moved))
    isolated = [names[at] for at in np.flatnonzero(origin < 0)]
    notes = [*body.notes, *_gaps(body, [spelling[at] for at in absent.tolist()], isolated, len(spelling) - len(absent))]
    columns = attribute_columns(table, column)
    if table.header is None:
        rest = f"column {columns[LABEL] + 1} is the label" if LABEL in columns else "the others go by their numbers"
        notes.append(f"{file.name}: there is no header. Column {column + 1} is the id, and {rest}.")
    elif column != table.column(ID):
        notes.append(f"{file.name}: the column {quoted(table.keys[column])} is read as the id.")

    def in_new_order(values: Sequence[Any]) -> list[Any]:
        return [None if at < 0 else values[at] for at in origin.tolist()]

    nodes = [names[at] if node is None else node for at, node in enumerate(in_new_order(arcs.nodes))]
    if len(set(nodes)) < len(nodes):
        raise file.error("some of its ids are the graph's ids, and others the graph's names. Use one kind.")
    added = {
        heading: [cell or None for cell in body.column(at)] + [None] * len(absent) for heading, at in columns.items()
    }
    replaced = set(map(heading_key, added))
    kept = {name: in_new_order(values) for name, values in arcs.attributes.items() if heading_key(name) not in replaced}
    if lost := [quoted(name) for name in arcs.attributes if name not in kept]:
        notes.append(f"{file.name} replaces the graph file's own {listed(lost, len(lost))}.")
    arcs = replace(arcs, nodes=nodes, sources=moved[arcs.sources], targets=moved[arcs.targets], attributes=added | kept)
    positions = None if parsed.positions is None or isolated else parsed.positions[origin]
    return replace(parsed, arcs=arcs, positions=positions, ids=None).noting(*notes)


def _with_classes_by_line(parsed: ParsedGraph, grid: Grid) -> ParsedGraph:
    """One class a line, for the nodes 0, 1, … or 1, 2, …"""
    nodes, cells, name = parsed.ids or parsed.arcs.nodes, grid.column(0), grid.file.name
    if cells.count(cells[0]) == 1 and (len(cells) == len(nodes) + 1 or heading_key(cells[0]) in CLASS_HEADINGS):
        cells = cells[1:]
    first = 0 if "0" in nodes else 1
    by_node = {str(number): cell for number, cell in enumerate(cells, first)}
    if by_node.keys() != set(nodes):
        raise grid.file.error(
            f"it has no ids, and its {counted(len(cells), 'class', 'classes')} cannot be matched to the "
            f"{counted(len(nodes), 'node')} by their numbers. Write an id and a class in each row."
        )
    attributes = {**parsed.arcs.attributes, LABEL: [by_node[str(node)] for node in nodes]}
    note = f"{name} has no ids, so its classes are given to the nodes {first}, {first + 1} and so on, in turn."
    return replace(parsed, arcs=replace(parsed.arcs, attributes=attributes)).noting(*grid.notes, note)


def _one_row_a_node(body: Grid, column: int) -> Grid:
    ids = body.codes[:, column]
    if not ids.all():
        raise body.error("the id is blank.", np.argmin(ids))
    _, firsts, positions = np.unique(ids, return_index=True, return_inverse=True)
    if len(firsts) == len(ids):
        return body
    earlier = firsts[positions]
    for row in np.flatnonzero((body.codes != body.codes[earlier]).any(axis=1))[:1]:
        name, other = quoted(body.words[ids[row]]), body.numbers[earlier[row]]
        raise body.error(f"the id {name} is also in row {other}, with other values.", row)
    return body.rows(np.sort(firsts), f"skipped {counted(len(ids) - len(firsts), 'row')} identical to an earlier one.")


def _gaps(body: Grid, absent: list[str], isolated: list[str], shared: int) -> Iterator[str]:
    name = body.file.name
    if min(len(absent), len(isolated)) > 2 * shared:
        raise body.file.error(
            f"it shares only {counted(shared, 'id')} with the edge list (the edges name {quoted(absent[0])}, "
            f"the table {quoted(isolated[0])}). Do the two files belong together, and spell their ids alike?"
        )
    if absent:
        names = listed(map(quoted, absent), len(absent), most=5)
        yield f"{name} lacks {counted(len(absent), 'node')} of the edge list, kept with blank values: {names}."
    if isolated:
        names = listed(map(quoted, isolated), len(isolated), most=3)
        yield f"{name} has {counted(len(isolated), 'node')} without an edge: {names}."
