"""What a table holds: edges, an adjacency matrix or points."""

from graphtron.errors import InputError
from graphtron.files.parsed_graph import Ambiguous, ParsedGraph, ReaderChoices
from graphtron.files.source import File
from graphtron.files.tables.adjacency_lists import looks_like_sif, read_adjacency_lists, read_sif
from graphtron.files.tables.adjacency_matrix import frame_of, is_square, names_agree, read_matrix
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.delimited import matches, read_grid
from graphtron.files.tables.edge_columns import HEADINGS, evident_ends, opens_with_times
from graphtron.files.tables.edge_list import read_edge_list
from graphtron.files.tables.header import Table, extent, numeric_columns, words_over_numbers
from graphtron.files.tables.numbers import is_number, is_whole
from graphtron.files.tables.points import read_points
from graphtron.files.tables.titles_and_totals import from_first_row, without_totals
from graphtron.files.unsupported_formats import refuse_table_like
from graphtron.graphs.columns import CLASS_HEADINGS
from graphtron.graphs.headings import SOURCE, TARGET, heading_key, named_ends
from graphtron.phrases import quoted

LAYOUTS = {
    "edges": "Edge list",
    "matrix": "Adjacency matrix",
    "points": "Table of points",
    "lists": "Adjacency lists",
    "sif": "SIF interactions",
}
_READERS = {
    "edges": read_edge_list,
    "matrix": read_matrix,
    "points": read_points,
    "lists": read_adjacency_lists,
    "sif": read_sif,
}
_AXES = (("x", "x1", "lat", "latitude"), ("y", "x2", "lon", "lng", "long", "longitude"))
_ROWS_TO_TRY = 1_000
_WIDEST_BARE_EDGE_LIST = 4  # KONECT has a weight and a time.


def read_text_table(file: File, choices: ReaderChoices) -> ParsedGraph:
    if not any(key in choices for key in ("layout", "source", "target")):
        refuse_table_like(file)
    return read_layout(read_grid(file, HEADINGS, choices), choices)


def read_layout(grid: Grid, choices: ReaderChoices) -> ParsedGraph:
    is_sif = _is_named_sif(grid) and not any(key in choices for key in ("source", "target", "layout"))
    lone_nodes = is_sif or choices.given.get("layout") in ("lists", "sif")  # A row of one cell is then no title.
    grid = from_first_row(grid, () if choices.given.get("header") == "no" else HEADINGS, lone_nodes)
    grid = without_totals(grid)
    if grid.width < 2:
        cause = f"{quoted(grid.opening[0][0])} is a single cell, and an edge needs two. This is no graph file, or"
        raise grid.error(f"{cause} its separator is not a comma, semicolon, tab, bar or space.", 0)
    guess, other = ("edges", None) if "source" in choices or "target" in choices else _guess(grid)
    if is_sif:
        guess, other = "sif", None
    elif other is not None and other in LAYOUTS and "layout" not in choices:
        guess, other = _that_work(grid, guess, other)
    layout = choices.pick("layout", LAYOUTS, guess)
    if other == "nodes" and "layout" not in choices:
        cause = "this looks like a node table. Give it as one (--nodes), beside a file of edges."
        raise choices.ask(grid.file.error(cause))
    if other is not None and "layout" not in choices:
        readings = " or as ".join(f"{LAYOUTS[key].lower()} (--layout {key})" for key in dict.fromkeys((guess, other)))
        ask = "Say so, if that is what it holds." if guess == other else "Say which."
        raise choices.ask(grid.file.error(f"this table could be read as {readings}. {ask}"))
    return _READERS[layout](grid, choices)


def _is_named_sif(grid: Grid) -> bool:
    """Unless it has the header of an edge list, or ends in scores, which SIF would take for nodes."""
    if grid.file.suffix != ".sif" or grid.width < 3 or matches(grid.opening[0], (SOURCE, TARGET)) == 2:
        return False
    firsts, seconds, lasts = ({cells[at] for cells in grid.opening} for at in (0, 1, -1))
    if not all(map(is_number, lasts)) or any(map(is_number, firsts)):
        return True
    return grid.width == 3 and all(map(is_whole, lasts)) and firsts.isdisjoint(seconds)  # The targets are numbered.


def _that_work(grid: Grid, guess: str, other: str) -> tuple[str, str]:
    """Two layouts to ask about. One that would only lead to a refusal gives way to another."""

    def works(layout: str) -> bool:
        sample = grid if layout == "matrix" else grid.rows(slice(_ROWS_TO_TRY))
        try:
            _READERS[layout](sample, ReaderChoices({}))
        except InputError as error:
            return isinstance(error, Ambiguous) and layout != "matrix"
        return True

    layouts = list(filter(works, dict.fromkeys((guess, other, "edges", "points")))) or [guess]
    return layouts[0], (layouts[1:] or layouts)[0]


def _guess(grid: Grid) -> tuple[str, str | None]:
    """The likeliest layout, and another if it is nearly as likely."""
    first = grid.opening[0]
    squarish = abs(len(grid) - grid.width) <= 2 and len(grid) > 1
    if squarish and is_square(frame := frame_of(grid, True)) and names_agree(frame):
        return "matrix", None
    if matches(first, (SOURCE, TARGET)) == 2 or any(line.startswith("%") for line in grid.comments):
        return "edges", None
    top, side = set(first[1:]), set(grid.cells(grid.codes[1 : 2 * grid.width, 0]))
    if (
        not is_number(first[0])
        and len(top & side) > max(2, len(top) / 2, (len(grid) - 1) / 2)
        and words_over_numbers(grid)
    ):
        return "matrix", None
    if looks_like_sif(grid) and named_ends(first) is None:
        return "sif", "lists"
    if _is_ragged(grid) and not (squarish and first[0] == ""):
        return "lists", None if grid.file.suffix == ".adjlist" or first[0].endswith(":") else "edges"
    if squarish and (square := _as_square(grid)) is not None:
        return square

    if opens_with_times(grid):
        return "edges", None
    headed = words_over_numbers(grid)
    body = grid.rows(slice(int(headed), None))
    numeric = numeric_columns(body.opening)
    decimals = [at for at in numeric if not all(is_whole(cells[at]) for cells in body.opening if cells[at])]
    if matches(first, _AXES) == 2 and sum(map(is_number, grid.opening[-1])) > 1:
        return "points", "edges" if grid.width == 2 and not decimals else None
    if heading_key(first[0]) == "id" and matches(first, (CLASS_HEADINGS,)) and len({*numeric} - {0}) < 2:
        return "edges", "nodes"
    if not first[0] and first[1:3] == ["0", "1"] and grid.width <= 4 and 1 not in decimals:
        return "edges", None
    if len(numeric) > 1 and (0 in decimals or 1 in decimals):
        names_recur = grid.width < 4 and 0 in decimals and _recurring(body) and not headed
        return "points", "edges" if names_recur else None
    named = (headed and named_ends(first) is not None) or matches(first, (SOURCE,))
    if named or 1 not in numeric or len(numeric) < 2:
        return "edges", None
    if not headed:
        if grid.width <= _WIDEST_BARE_EDGE_LIST and 0 in numeric:
            return "edges", None
        return ("edges", "points") if _recurring(body) and len(numeric) < grid.width else ("points", "matrix")
    if grid.width <= 3 and evident_ends(Table(body, first, first, 0)) is not None:
        return "edges", None
    if all(cell in ("0", "1", "") for cells in body.opening for cell in cells[1:]):
        return "matrix", "points"
    return ("edges", "points") if 0 in numeric and heading_key(first[0]) not in ("id", "") else ("points", "edges")


def _is_ragged(grid: Grid) -> bool:
    """Rows of many lengths without gaps, and no header that is as long as the longest."""
    rows = grid.opening
    lengths = set(map(extent, rows))
    gapless = all(all(cells[: extent(cells)]) for cells in rows)
    hinted = grid.file.suffix == ".adjlist" or all(cells[0].endswith(":") for cells in rows)
    uneven = len(lengths) > 2 or max(lengths) - min(lengths) > 1
    later = {cell for cells in rows for cell in cells[2:]} - {""}
    starts = {cells[0] for cells in rows}
    headless = bool(starts & set(rows[0][1:])) and not any(map(is_number, later))
    return hinted or (gapless and uneven and (headless or 2 * len(later & starts) >= len(later)))


def _as_square(grid: Grid) -> tuple[str, str | None] | None:
    """A matrix with names on one side at most. A small one may be a short edge list."""
    for headed in (False, True):
        frame = frame_of(grid, headed)
        if not is_square(frame):
            continue
        rows = frame.cells.opening
        entries = {cell for cells in rows for cell in cells}
        hollow = all(not cells[at].strip("0.,-") for at, cells in enumerate(rows))
        symmetric = (frame.cells.codes == frame.cells.codes.T).all()
        if frame.top and frame.side:
            return ("matrix", "points") if len(rows) > 3 else None
        if (symmetric and (hollow or len(rows) > 3)) or (len(rows) > 2 and entries <= {"0", "1", ""}):
            return "matrix", None
        if len(rows) > _WIDEST_BARE_EDGE_LIST:
            return "matrix", None if hollow or not (frame.top or frame.side) else "points"
        if (hollow or symmetric) and len(rows) > 2:
            return "matrix", None if len(rows) > 3 or frame.top or frame.side else "edges"
        if len(rows) == _WIDEST_BARE_EDGE_LIST and not headed and all(map(is_number, entries)):
            return "matrix", "edges"
    return None


def _recurring(body: Grid) -> bool:
    """Names such as 1.1 and 1.2 look like coordinates, but come up in both columns."""
    one, other = ({cells[at] for cells in body.opening} for at in (0, 1))
    return 2 * len(one & other) >= max(len(one), len(other))
