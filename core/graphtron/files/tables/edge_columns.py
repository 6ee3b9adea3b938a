"""Which columns of an edge list hold the source, the target and the weight."""

import re

import numpy as np

from graphtron.files.parsed_graph import ReaderChoices
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.delimited import matches
from graphtron.files.tables.header import (
    Table,
    check_width,
    extent,
    has_header,
    numeric_columns,
    table_of,
    words_over_numbers,
)
from graphtron.files.tables.numbers import is_number, is_whole
from graphtron.graphs.headings import SOURCE, TARGET, WEIGHT, heading_key, named_ends
from graphtron.graphs.missing import looks_missing
from graphtron.phrases import listed, quoted

HEADINGS = (SOURCE, TARGET, WEIGHT)
_EARLIEST_TIME = 10**8  # Seconds since 1970.
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?:\d\d")
_ADVICE = "An edge list starts with the header source,target or source,target,weight."


def edge_table(grid: Grid, choices: ReaderChoices) -> Table:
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


def edge_columns(table: Table, choices: ReaderChoices) -> tuple[int, int, int | None]:
    named = "source" in choices or "target" in choices
    timed = not named and table.header is None and opens_with_times(table.body)
    guesses = (1, 2) if timed else evident_ends(table)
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
    if timed:
        raise choices.ask(
            table.error(
                "the first column looks like times, and the next two like nodes. Say which columns are the ends "
                "(--source 2 --target 3, or --source 1 --target 2)."
            )
        )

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


def opens_with_times(body: Grid) -> bool:
    """Rows such as "time i j": the first column is a clock, and the next two are alike and never equal."""
    if body.width < 3 or len(body) < 3 or (body.codes[:, 1] == body.codes[:, 2]).any():
        return False
    times, one, other = (set(body.cells(np.unique(body.codes[:10_000, at]))) for at in range(3))
    nodes = one | other
    if len(times) < 2 or 2 * len(times & nodes) >= len(times) or any(is_number(n) and not is_whole(n) for n in nodes):
        return False
    shared = 3 * len(one & other) >= max(len(one), len(other))
    alike = shared or (len(set(map(len, nodes))) == 1 and min(map(len, nodes)) > 2)
    clock = [cells[0] for cells in body.opening]
    if not all(re.fullmatch(r"\d+(\.\d*)?", time) for time in clock):
        return alike and all(map(_DATE.match, clock))
    seconds, numbers = np.array(clock, dtype=float), [float(name) for name in nodes if name.isdecimal()] or [0.0]
    if seconds.min() > _EARLIEST_TIME > max(numbers):
        return alike
    if len(body) < 5 or (np.diff(seconds) < 0).any():
        return False
    # Sorted sources rise too. A clock also ticks in even steps, starts below every node, or sees pairs meet again.
    meet_again = len(np.unique(body.codes[:10_000, 1:3], axis=0)) < 0.7 * min(len(body), 10_000)
    ticks = (seconds % 1).any() or np.gcd.reduce(np.diff(seconds).astype(int)) > 4
    return bool((alike and ticks) or (shared and (seconds.max() < min(numbers) or meet_again)))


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
        cells = {cells[column] for cells in rows if not looks_missing(cells[column])} - {""}
        return column if "weight" in keys[column] or (cells and all(map(is_number, cells))) else None
    column = max(ends) + 1
    if column >= table.body.width or not any(is_number(cells[column]) for cells in rows):
        return None
    return (
        None if all(cells[column].isdecimal() and float(cells[column]) > _EARLIEST_TIME for cells in rows) else column
    )
