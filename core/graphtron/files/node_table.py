"""A node table: an id and any attributes in each row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from graphtron.files.delimited import matches
from graphtron.files.grid import Grid
from graphtron.files.margins import from_first_row, without_totals
from graphtron.files.numbers import is_number, is_whole
from graphtron.files.reading import Choices, Reading
from graphtron.files.table import Table, numeric_columns, table_of, words_over_numbers
from graphtron.graphs.columns import CLASS_HEADINGS, LABEL, NAME_HEADINGS
from graphtron.graphs.headings import heading_key
from graphtron.phrases import counted, listed, quoted

ID = ("id", "nodeid", "node", "vertex", "name")
HEADINGS = (ID, ("label", "class", "group", "community", "category"))
_AS_FLOAT = re.compile(r"\d+\.0")


def with_node_table(reading: Reading, grid: Grid, choices: Choices) -> Reading:
    """The table's nodes come first, in its order. Nodes that only the edges name follow, without attributes."""
    arcs, file = reading.arcs, grid.file
    marked_header, grid = _marked_header(grid, arcs.nodes)
    grid = from_first_row(grid, HEADINGS)
    if grid.width == 1 and _holds_only_classes(grid, arcs.nodes):
        return _with_classes_by_line(reading, grid)
    if grid.words[grid.codes[-1, 0]] not in arcs.nodes:
        grid = without_totals(grid)
    first = grid.opening[0]
    table = table_of(grid, bool(matches(first, HEADINGS)) or words_over_numbers(grid) or first[0] not in arcs.nodes)
    if marked_header and table.header is None and len(marked_header) == grid.width:
        table = Table(grid, marked_header, marked_header, max(table.first_number - 1, 1))
    if not len(table.body):
        raise file.error("there are no nodes below the header.")
    column, spelling = _match(table, reading, choices, by_place=table.header in (None, marked_header))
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
    columns = _attribute_columns(table, column)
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
    positions = None if reading.positions is None or isolated else reading.positions[origin]
    return replace(reading, arcs=arcs, positions=positions, ids=None).noting(*notes)


def _match(table: Table, reading: Reading, choices: Choices, by_place: bool) -> tuple[int, Sequence[Any]]:
    """The column of ids, and the graph's nodes as that column spells them: by id, or by name."""
    arcs, body = reading.arcs, table.body
    others = [reading.ids, *(values for name, values in arcs.attributes.items() if heading_key(name) in NAME_HEADINGS)]
    spellings = [arcs.nodes, *(names for names in others if names and len({*names} - {None}) == len(names))]
    spellings += _as_other_numbers(arcs.nodes)

    def best(column: int) -> tuple[int, Sequence[Any]]:
        cells = set(body.column(column))
        return max(((len(cells.intersection(names)), names) for names in spellings), key=lambda fit: fit[0])

    guess = table.column(ID)
    guess = 0 if guess is None and by_place else guess
    if "id" not in choices and (guess is None or not best(guess)[0] or (by_place and _repeats(body, guess))):
        likeliest = max(range(body.width), key=lambda column: best(column)[0])
        guess = likeliest if 2 * best(likeliest)[0] > len(arcs.nodes) else guess
    column = table.pick(choices, "id", guess or 0) or 0
    if guess is None and "id" not in choices:
        advice = "A node table starts with a header such as id,label. Or name the column (--id)."
        raise choices.ask(table.missing_column("id", advice))
    if table.has_twin(column) and "id" not in choices:
        raise choices.ask(table.twin_columns(column))
    return column, best(column)[1] if len(spellings) > 1 else arcs.nodes


def _as_other_numbers(nodes: Sequence[Any]) -> list[list[str]]:
    """pandas writes the ids of one file as 2, and as 2.0 in another that has a gap."""
    if all(map(_AS_FLOAT.fullmatch, nodes)):
        return [[node.partition(".")[0] for node in nodes]]
    return [[f"{node}.0" for node in nodes]] if all(map(str.isdecimal, nodes)) else []


def _repeats(body: Grid, column: int) -> bool:
    """As classes do, and ids do not."""
    return 2 * len(np.unique(body.codes[:, column])) <= len(body)


def _marked_header(grid: Grid, nodes: Sequence[Any]) -> tuple[list[str], Grid]:
    """A line above the rows that starts with # and has a word for each column, and the grid without that line."""
    first = grid.opening[0]
    if re.match(r"#\w", first[0]) and first[0] not in nodes and len(grid) > 1 and grid.opening[1][0][:1] != "#":
        cells, rest = [first[0][1:], *first[1:]], grid.rows(slice(1, None))
    elif grid.comments:
        line = grid.comments[-1].lstrip("#%/").strip()
        spaced = grid.separator == " " or (grid.separator == "\t" and "\t" not in line)
        cells = [cell.strip() for cell in line.split(None if spaced else grid.separator)]
        if spaced and cells and heading_key(cells[0]) not in (*ID, "index"):
            return [], grid  # Any remark has spaces.
        rest = replace(grid, comments=grid.comments[:-1])
    else:
        return [], grid
    is_header = len(cells) == grid.width > 1 and all(cells) and not any(map(is_number, cells))
    prose = any(" " in cell for cell in cells) and not matches(cells, HEADINGS)
    return (cells, rest) if is_header and not prose and rest.opening[0][0] in nodes else ([], grid)


def _holds_only_classes(grid: Grid, nodes: Sequence[Any]) -> bool:
    heading, named = heading_key(grid.opening[0][0]), set(grid.column(0)).intersection(nodes)
    one_a_node = len(set(grid.column(0))) < len(grid) == len(nodes)
    return (
        heading not in ID and (heading in CLASS_HEADINGS or _repeats(grid, 0) or one_a_node) and len(named) < len(nodes)
    )


def _with_classes_by_line(reading: Reading, grid: Grid) -> Reading:
    """One class a line, for the nodes 0, 1, … or 1, 2, …"""
    nodes, cells, name = reading.ids or reading.arcs.nodes, grid.column(0), grid.file.name
    if cells.count(cells[0]) == 1 and (len(cells) == len(nodes) + 1 or heading_key(cells[0]) in CLASS_HEADINGS):
        cells = cells[1:]
    first = 0 if "0" in nodes else 1
    by_node = {str(number): cell for number, cell in enumerate(cells, first)}
    if by_node.keys() != set(nodes):
        raise grid.file.error(
            f"it has no ids, and its {counted(len(cells), 'class', 'classes')} cannot be matched to the "
            f"{counted(len(nodes), 'node')} by their numbers. Write an id and a class in each row."
        )
    attributes = {**reading.arcs.attributes, LABEL: [by_node[str(node)] for node in nodes]}
    note = f"{name} has no ids, so its classes are given to the nodes {first}, {first + 1} and so on, in turn."
    return replace(reading, arcs=replace(reading.arcs, attributes=attributes)).noting(*grid.notes, note)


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
    for column, heading in enumerate(table.header or _usual_headings(table, id_column)):
        if heading and id_column != column < table.body.width and columns.setdefault(heading, column) != column:
            raise table.twin_columns(column)
    return columns


def _usual_headings(table: Table, id_column: int) -> list[str]:
    """The first column beside the id is the label, unless it looks like a feature and a later one like classes."""
    body, headings = table.body, [f"column {key}" for key in table.keys]
    others, numeric = [at for at in range(body.width) if at != id_column], numeric_columns(body.opening)
    if not others:
        return headings
    values = set(body.column(others[0])) - {""}
    is_feature = others[0] in numeric and (values <= {"0", "1", "0.0", "1.0"} or not all(map(is_whole, values)))
    words = (at for at in others[1:] if at not in numeric and _repeats(body, at) and len(set(body.column(at))) > 1)
    if not is_feature or next(words, None) is None:
        headings[others[0]] = LABEL
    return headings
