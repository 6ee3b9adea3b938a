"""Which line of a node table is its header, and which of its columns hold the ids and the classes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.delimited import matches
from graphtron.files.tables.header import Table, numeric_columns
from graphtron.files.tables.numbers import is_number, is_whole
from graphtron.graphs.columns import CLASS_HEADINGS, LABEL, NAME_HEADINGS
from graphtron.graphs.headings import heading_key

ID = ("id", "nodeid", "node", "vertex", "name")
HEADINGS = (ID, ("label", "class", "group", "community", "category"))
_AS_FLOAT = re.compile(r"\d+\.0")


def id_column_of(
    table: Table, parsed: ParsedGraph, choices: ReaderChoices, by_place: bool
) -> tuple[int, Sequence[Any]]:
    """The column of ids, and the graph's nodes as that column spells them: by id, or by name."""
    arcs, body = parsed.arcs, table.body
    others = [parsed.ids, *(values for name, values in arcs.attributes.items() if heading_key(name) in NAME_HEADINGS)]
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


def header_behind_a_mark(grid: Grid, nodes: Sequence[Any]) -> tuple[list[str], Grid]:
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


def holds_only_classes(grid: Grid, nodes: Sequence[Any]) -> bool:
    heading, named = heading_key(grid.opening[0][0]), set(grid.column(0)).intersection(nodes)
    one_a_node = len(set(grid.column(0))) < len(grid) == len(nodes)
    return (
        heading not in ID and (heading in CLASS_HEADINGS or _repeats(grid, 0) or one_a_node) and len(named) < len(nodes)
    )


def attribute_columns(table: Table, id_column: int) -> dict[str, int]:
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
