"""Which columns of an edge list hold the source, the target and the weight."""

import re
from itertools import pairwise

import numpy as np

from graphtron.files.delimited import matches
from graphtron.files.grid import Grid
from graphtron.files.numbers import is_number
from graphtron.files.reading import Choices
from graphtron.files.table import Table, check_width, extent, has_header, numeric_columns, table_of, words_over_numbers
from graphtron.graphs.columns import heading_key
from graphtron.phrases import listed, quoted

SOURCE = (
    *("source", "from", "src", "sourceid", "sourcenode", "sourcename", "fromid", "fromnode", "fromnodeid", "startid"),
    *("node1", "vertex1", "origin", "sender", "ego", "parent"),
)
TARGET = (
    *("target", "to", "dst", "targetid", "targetnode", "targetname", "toid", "tonode", "tonodeid", "endid"),
    *("node2", "vertex2", "destination", "dest", "receiver", "recipient", "alter", "child"),
)
WEIGHT = ("weight", "weights", "edgeweight", "value", "present", "w", "strength", "gewicht", "poids", "peso")
HEADINGS = (SOURCE, TARGET, WEIGHT)
_PAIRS = (("u", "v"), ("v1", "v2"), ("i", "j"), ("start", "end"), ("head", "tail"), ("row", "col"))
_ENDINGS = ("12", "ab", "ij")
_EARLIEST_TIME = 10**8  # Seconds since 1970.
_ADVICE = "An edge list starts with the header source,target or source,target,weight."


def edge_table(grid: Grid, choices: Choices) -> Table:
    guess = _first_row_is_header(grid)
    if "source" in choices and choices.given["source"] in grid.opening[0] and guess is False:
        guess = not is_number(choices.given["source"])
    # Where the other rows share names and the first shares none, it is likelier to be a header.
    likelier = guess if guess is not None else len(np.unique(grid.codes[1:, :2])) < 1.7 * (len(grid) - 1)
    table = table_of(grid, has_header(choices, likelier))
    if guess is None and not any(key in choices for key in ("header", "source", "target")):
        cells = listed(map(quoted, table.first), len(table.first), most=4)
        cause = f"{cells} could be headings or the first edge. Say which (--header yes, or --header no)."
        raise choices.ask(table.error(f"{cause} {_ADVICE}"))
    if table.header is None and grid.separator:
        check_width(grid, max(extent(table.first), 3))
    return table


def edge_columns(table: Table, choices: Choices) -> tuple[int, int, int | None]:
    guesses = evident_ends(table)
    named = "source" in choices or "target" in choices
    by_place = table.header is None or table.body.width == 2
    ends = list(guesses or (table.column(SOURCE), table.column(TARGET)))
    for at, key in enumerate(("source", "target")):
        if key in choices:
            ends[at] = table.pick(choices, key, at)
    for at, key in enumerate(("source", "target")):
        if key not in choices and (ends[at] is None or ends[at] == ends[1 - at]):
            ends[at] = int(ends[1 - at] == 0)
    source, target = (table.pick(choices, key, ends[at]) or 0 for at, key in enumerate(("source", "target")))
    weight = table.pick(choices, "weight", _usual_weight(table, (source, target)), optional=True)

    for key, column, names in (("source", source, SOURCE), ("target", target, TARGET), ("weight", weight, WEIGHT)):
        if key in choices or column is None:
            continue
        if table.has_twin(column) and (table.column(names) is not None or key == "weight"):
            name = heading_key(table.first[column])
            raise choices.ask(table.error(f'two columns are called "{name}". Rename one, or give --{key} a number.'))
        settled = guesses is not None or table.column(names) is not None or (named and by_place)
        if key != "weight" and not settled:
            raise choices.ask(table.missing_column(key, f"{_ADVICE} Or name the columns (--source, --target)."))
    if source == target:
        raise choices.ask(table.error("the source and the target are one column. Choose two (--source, --target)."))
    return source, target, weight


def evident_ends(table: Table) -> tuple[int, int] | None:
    """By their headings; else the first two columns, unless there is reason to doubt them."""
    if (named := named_ends(table.header or [])) is not None:
        return named
    rows = table.body.opening
    if table.header is None:
        return (0, 1) if table.body.width == 2 or 2 in numeric_columns(rows) or _shared(table.body, 0, 1) else None
    keys = set(map(heading_key, table.header))
    if table.body.width == 2 and not keys & {*SOURCE, *TARGET, *WEIGHT, "id", "label"}:
        return 0, 1
    if table.header[:3] == ["", "0", "1"]:
        return 1, 2
    for at in range(min(table.body.width - 1, 3)):
        if (
            table.header[at]
            and heading_key(table.header[at]) not in ("id", "index")
            and _shared(table.body, at, at + 1)
        ):
            return at, at + 1
    return None


def named_ends(header: list[str]) -> tuple[int, int] | None:
    """Known headings, or two that make a pair, such as Neuron 1 and Neuron 2."""
    keys = list(map(heading_key, header))
    known = [next((keys.index(name) for name in names if name in keys), None) for names in (SOURCE, TARGET)]
    if known[0] is not None and known[1] is not None:
        return known[0], known[1]
    for at, (one, other) in enumerate(pairwise(keys[:5])):
        stem = one[:-1]
        numbered = len(stem) > 1 and not stem.isdecimal() and stem == other[:-1] and one[-1] + other[-1] in _ENDINGS
        mirrored = one != other and other in (one.replace("source", "target"), one.replace("from", "to"))
        if (one, other) in _PAIRS or mirrored or (numbered and not {f"{stem}3", f"{stem}c"} & set(keys)):
            return at, at + 1
    return None


def _first_row_is_header(grid: Grid) -> bool | None:
    """None if it could be either."""
    first, *rest = grid.opening
    if matches(first, HEADINGS) > 1:
        return True
    if _counts_nodes_and_edges(grid):
        return None
    if _is_pandas_header(first, rest):
        return True
    recurs = bool(np.isin(grid.codes[1:, :3], np.setdiff1d(grid.codes[0, :2], [0])).any())
    if words_over_numbers(grid) and (not recurs or matches(first, (WEIGHT,))):
        return True
    if recurs or all(map(is_number, first[:2])) or any(map(is_number, first[1:])):
        return False
    if (named := named_ends(first)) is not None:
        stem = heading_key(first[named[0]])[:-1]
        return (
            None
            if any(stem and re.fullmatch(rf"{stem}(\d+|.)", heading_key(cells[named[0]])) for cells in rest)
            else True
        )
    if matches(first, (*HEADINGS, ("id",))):
        return True
    return None if rest else False


def _is_pandas_header(first: list[str], rest: list[list[str]]) -> bool:
    """Unnamed columns are headed 0, 1 and so on, after a blank for the index."""
    names = first[not first[0] :]
    numbered = names == list(map(str, range(len(names))))
    return numbered and bool(rest) and (not first[0] or not any(is_number(cells[0]) for cells in rest))


def _counts_nodes_and_edges(grid: Grid) -> bool:
    """Some lists open with the number of nodes and the number of edges."""
    first = grid.opening[0][: extent(grid.opening[0])]
    if len(grid) < 6 or first[-1] != str(len(grid) - 1):
        return False
    return first[0] == str(len(np.unique(grid.codes[1:, :2])))


def _shared(grid: Grid, one: int, other: int) -> bool:
    """Do two columns draw on one set of names?"""
    first, second = (np.setdiff1d(grid.codes[:10_000, column], [0]) for column in (one, other))
    return 4 * len(np.intersect1d(first, second)) >= max(min(len(first), len(second)), 1)


def _usual_weight(table: Table, ends: tuple[int, int]) -> int | None:
    rows = table.body.opening
    if table.header is not None and not all(map(is_number, filter(None, table.header))):
        keys = [heading_key(re.sub(r"[(\[].*", "", cell)) for cell in table.header]
        column = next((keys.index(name) for name in WEIGHT if name in keys), None)
        if column is None or column in ends or (not table.body.codes[:, column].any() and len(rows) > 1):
            return None
        return column if "weight" in keys[column] or column in numeric_columns(rows) else None
    column = max(ends) + 1
    if column >= table.body.width or not any(is_number(cells[column]) for cells in rows):
        return None
    return (
        None if all(cells[column].isdecimal() and float(cells[column]) > _EARLIEST_TIME for cells in rows) else column
    )
