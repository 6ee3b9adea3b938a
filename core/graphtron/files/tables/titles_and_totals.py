"""What people put around a table: titles above it, comments between its rows and totals below."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from graphtron.files.tables.cells import Grid
from graphtron.files.tables.delimited import Wanted, matches
from graphtron.files.tables.header import extent
from graphtron.files.tables.numbers import is_number
from graphtron.graphs.headings import heading_key
from graphtron.phrases import counted, quoted

_ROWS_TO_SEARCH = 30
_SURE_COMMENT = re.compile(r"[#%]+(\s|$)")
_TOTALS = ("total", "totals", "sum", "grandtotal", "all")


def from_first_row(grid: Grid, wanted: Wanted, keep_titles: bool = False) -> Grid:
    """Without titles and comments, so that the first row is the header or the first of the data."""
    grid = _with_commented_header(grid, wanted)
    rows = grid.opening[:_ROWS_TO_SEARCH]
    scores = [matches(cells, wanted) for cells in rows]
    start = scores.index(max(scores))
    # Below the first row, one telling word may be a node's name and no heading.
    known = scores[start] > 1 or (
        scores[start] == 1 and all(_filled(cells) < _filled(rows[start]) for cells in rows[:start])
    )
    grid = _without_comments(grid, spared=start if scores[start] > 1 else None)
    if not len(grid):
        raise grid.file.error("the file holds only comments.")
    header = rows[start]
    start = grid.opening.index(header) if known and header in grid.opening else _titles(grid.opening)
    if start and not keep_titles:
        grid = grid.rows(slice(start, None), f"skipped {counted(start, 'row')} above the header.")
    return grid.trimmed()


def without_totals(grid: Grid) -> Grid:
    """A last row of sums, and the last column of sums that a pivot table has too."""
    name, *sums = grid.cells(grid.codes[-1])
    if len(grid) < 3 or heading_key(name) not in _TOTALS or not all(map(is_number, filter(None, sums))):
        return grid
    in_header = grid.opening[0][-1] == name
    if np.count_nonzero(grid.codes == grid.codes[-1, 0]) > 1 + in_header:
        return grid  # It is a node's name.
    grid = grid.rows(slice(-1), f"skipped the {'row and column' if in_header else 'row'} {quoted(name)}.")
    return replace(grid, codes=grid.codes[:, :-1]) if in_header else grid


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _titles(rows: list[list[str]]) -> int:
    """How many rows at the top hold one cell, or words that do not line up with the numbers below them."""
    last = rows[-1]
    numbers = all(map(is_number, filter(None, last))) and len({extent(cells) for cells in rows[len(rows) // 2 :]}) == 1
    for at, cells in enumerate(rows[:_ROWS_TO_SEARCH]):
        askew = numbers and not is_number(cells[0]) and not 0 <= extent(last) - extent(cells) <= 1
        if _filled(cells) > 1 and not askew:
            return at
    return 0


def _with_commented_header(grid: Grid, wanted: Wanted) -> Grid:
    """SNAP and NumPy write the header as the last comment."""
    if not grid.comments:
        return grid
    line = grid.comments[-1].lstrip("#%/")
    cells = [
        cell.strip()
        for cell in line.split(grid.separator if grid.separator.strip() in line and grid.separator != " " else None)
    ]
    cells = cells[-grid.width :] if not any(cells[: -grid.width]) else cells
    is_header = len(cells) == grid.width and matches(cells, wanted) > 1 and matches(grid.opening[0], wanted) < 2
    if skipped := len(grid.comments) - is_header:
        grid = grid.rows(slice(None), f"skipped {counted(skipped, 'comment')} at the top.")
    if not is_header:
        return grid
    codes = np.vstack([np.arange(len(cells), dtype=np.int32) + len(grid.words), grid.codes])
    return replace(grid, words=grid.words + cells, codes=codes, numbers=np.insert(grid.numbers, 0, grid.numbers[0] - 1))


def _without_comments(grid: Grid, spared: int | None) -> Grid:
    """A row such as #python,#java is data: a name may start with the mark."""
    marked = [at for at, word in enumerate(grid.words) if word[:1] in "#%"][1:]
    rows = np.flatnonzero(np.isin(grid.codes[:, 0], marked)) if marked else np.array([], dtype=int)
    rows = rows[rows != spared]
    if not len(rows):
        return grid
    data = [cells for cells in grid.opening if not cells[0].startswith(("#", "%"))][1:] or grid.opening
    usual, numbered = Counter(map(extent, data)).most_common(1)[0][0], all(is_number(cells[0]) for cells in data)
    named_later = np.isin(grid.codes[rows, 0], np.intersect1d(marked, grid.codes[:, 1:2]))
    comments = [
        row
        for row, cells, named in zip(rows, map(grid.cells, grid.codes[rows]), named_later, strict=True)
        if not named and _is_comment(grid, cells, usual, numbered, headed=spared is not None)
    ]
    if not comments:
        return grid
    note = f"skipped {counted(len(comments), 'comment')}, starting in row {grid.numbers[comments[0]]}."
    return grid.rows(np.delete(np.arange(len(grid)), comments), note)


def _is_comment(grid: Grid, cells: list[str], usual: int, numbered: bool, headed: bool) -> bool:
    if headed and grid.separator != " ":  # Under a header, a row that fits is data, whatever it starts with.
        return (extent(cells) != usual or numbered) and bool(_SURE_COMMENT.match(cells[0]))
    return bool(_SURE_COMMENT.match(cells[0])) or extent(cells) != usual or (numbered and not cells[0][1:].isdecimal())
