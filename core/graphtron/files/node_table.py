"""A node table: an id and any attributes in each row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from graphtron.files.delimited import matches
from graphtron.files.grid import Grid
from graphtron.files.margins import from_first_row, without_totals
from graphtron.files.reading import Choices, Reading
from graphtron.files.table import Table, table_of, words_over_numbers
from graphtron.graphs.columns import LABEL, NAME_HEADINGS, heading_key
from graphtron.phrases import counted, listed, quoted

ID = ("id", "nodeid", "node", "vertex", "name")
HEADINGS = (ID, ("label", "class", "group", "community", "category"))


def with_node_table(reading: Reading, grid: Grid, choices: Choices) -> Reading:
    """The table's nodes come first, in its order. Nodes that only the edges name follow, without attributes."""
    arcs, file = reading.arcs, grid.file
    grid = from_first_row(grid, HEADINGS)
    if grid.words[grid.codes[-1, 0]] not in arcs.nodes:
        grid = without_totals(grid)
    first = grid.opening[0]
    table = table_of(grid, bool(matches(first, HEADINGS)) or words_over_numbers(grid) or first[0] not in arcs.nodes)
    if not len(table.body):
        raise file.error("there are no nodes below the header.")
    column, spelling = _match(table, reading, choices)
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
    if table.header is None:
        notes.append(f"{file.name}: there is no header, so the columns are the id, the label and any others.")
    elif column != table.column(ID):
        notes.append(f"{file.name}: the column {quoted(table.keys[column])} is read as the id.")

    def in_new_order(values: Sequence[Any]) -> list[Any]:
        return [None if at < 0 else values[at] for at in origin.tolist()]

    nodes = [names[at] if node is None else node for at, node in enumerate(in_new_order(arcs.nodes))]
    if len(set(nodes)) < len(nodes):
        raise file.error("some of its ids are the graph's ids, and others the graph's names. Use one kind.")
    added = {
        heading: [cell or None for cell in body.column(at)] + [None] * len(absent)
        for heading, at in _attribute_columns(table, column).items()
    }
    replaced = set(map(heading_key, added))
    kept = {name: in_new_order(values) for name, values in arcs.attributes.items() if heading_key(name) not in replaced}
    if lost := [quoted(name) for name in arcs.attributes if name not in kept]:
        notes.append(f"{file.name} replaces the graph file's own {listed(lost, len(lost))}.")
    arcs = replace(arcs, nodes=nodes, sources=moved[arcs.sources], targets=moved[arcs.targets], attributes=added | kept)
    positions = None if reading.positions is None or isolated else reading.positions[origin]
    return replace(reading, arcs=arcs, positions=positions, ids=None).noting(*notes)


def _match(table: Table, reading: Reading, choices: Choices) -> tuple[int, Sequence[Any]]:
    """The column of ids, and the graph's nodes as that column spells them: by id, or by name."""
    arcs, body = reading.arcs, table.body
    others = [reading.ids, *(values for name, values in arcs.attributes.items() if heading_key(name) in NAME_HEADINGS)]
    spellings = [arcs.nodes, *(names for names in others if names and len({*names} - {None}) == len(names))]

    def best(column: int) -> tuple[int, Sequence[Any]]:
        cells = set(body.column(column))
        return max(((len(cells.intersection(names)), names) for names in spellings), key=lambda fit: fit[0])

    guess = 0 if table.header is None else table.column(ID)
    if "id" not in choices and (guess is None or not best(guess)[0]):
        likeliest = max(range(body.width), key=lambda column: best(column)[0])
        guess = likeliest if 2 * best(likeliest)[0] > len(arcs.nodes) else guess
    column = table.pick(choices, "id", guess or 0) or 0
    if guess is None and "id" not in choices:
        advice = "A node table starts with a header such as id,label. Or name the column (--id)."
        raise choices.ask(table.missing_column("id", advice))
    if table.has_twin(column) and "id" not in choices:
        raise choices.ask(table.twin_columns(column))
    return column, best(column)[1] if len(spellings) > 1 else arcs.nodes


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


def _attribute_columns(table: Table, id_column: int) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, heading in enumerate(table.header or ["id", LABEL, *(f"column {key}" for key in table.keys[2:])]):
        if heading and id_column != column < table.body.width and columns.setdefault(heading, column) != column:
            raise table.twin_columns(column)
    return columns
