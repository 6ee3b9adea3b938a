"""A grid as people save it: a title above the header, comments between the rows, or no header at all."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from graphtron.errors import InputError
from graphtron.files.delimited import Wanted, matches
from graphtron.files.grid import Grid
from graphtron.files.numbers import is_number
from graphtron.files.reading import NONE, Choices
from graphtron.graphs.labels import heading_key
from graphtron.phrases import counted, listed, quoted

_ROWS_TO_SEARCH = 30
_SURE_COMMENT = re.compile(r"[#%]+(\s|$)")


@dataclass(frozen=True, eq=False)
class Table:
    body: Grid
    header: list[str] | None
    first: list[str]  # The header, or else the first row.
    first_number: int

    @property
    def keys(self) -> list[str]:
        """What a choice calls each column: its heading, or its number if that is blank, taken or missing."""
        headings = self.header or [""] * self.body.width
        uses = Counter([*headings, "", NONE])
        keys = [name if uses[name] == 1 else str(at + 1) for at, name in enumerate(headings)]
        return keys if len(set(keys)) == len(keys) else [str(at + 1) for at in range(len(keys))]

    def column(self, names: Sequence[str]) -> int | None:
        """The column with the first of these names that the header has."""
        keys = [heading_key(cell) for cell in self.header or ()]
        return next((keys.index(name) for name in names if name in keys), None)

    def pick(self, choices: Choices, key: str, guess: int | None, optional: bool = False) -> int | None:
        """A column, which the user may name or give by its number."""
        keys = self.keys
        options = {name: f"Column {name}" if name == str(at + 1) else name for at, name in enumerate(keys)}
        numbered = {str(at + 1): name for at, name in enumerate(keys)}
        taken = choices.pick(
            key, options | ({NONE: "None"} if optional else {}), NONE if guess is None else keys[guess], numbered
        )
        return None if taken == NONE else keys.index(taken)

    def twin(self, column: int) -> bool:
        keys = [heading_key(cell) for cell in self.header or ()]
        return bool(keys and keys[column]) and keys.count(keys[column]) > 1

    def error(self, cause: str) -> InputError:
        return self.body.file.error(cause, self.first_number)

    def missing_column(self, name: str, advice: str) -> InputError:
        found = listed(map(quoted, self.first), len(self.first))
        return self.error(f"there is no column {quoted(name)} among {found}. {advice}")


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


def has_header(choices: Choices, guess: bool) -> bool:
    return choices.pick("header", {"yes": "Headings", "no": "Data"}, "yes" if guess else "no") == "yes"


def table_of(grid: Grid, headed: bool) -> Table:
    first, number = grid.opening[0], int(grid.numbers[0])
    if not headed:
        return Table(grid, None, first, number)
    body = grid.rows(slice(1, None))
    suspects = np.flatnonzero(body.codes[:, 0] == grid.codes[0, 0])
    repeats = suspects[(body.codes[suspects] == grid.codes[0]).all(axis=1)]
    if len(repeats):
        body = body.rows(
            np.delete(np.arange(len(body)), repeats), f"skipped {counted(len(repeats), 'repeat')} of the header."
        )
    width = extent(first)
    if grid.starts_quoted and grid.separator in " \t" and width == grid.width - 1 and body.codes[:, -1].all():
        first = ["", *first[:width]]  # R gives its row names no heading.
    elif not all(map(is_number, first[:width])):
        check_width(body, width)
    return Table(body, first, first, number)


def check_width(grid: Grid, width: int) -> None:
    for row in np.flatnonzero(grid.codes[:, width:].any(axis=1))[:1]:
        cause = f"it has {extent(grid.cells(grid.codes[row]))} cells, but the first row has {width}."
        advice = f" Put quotes around a value that contains {quoted(grid.separator)}." if grid.separator else ""
        raise grid.error(cause + advice, row)


def extent(cells: Sequence[str]) -> int:
    """Up to the last cell that is filled."""
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1]), 0)


def numeric_columns(rows: Sequence[Sequence[str]]) -> list[int]:
    return [
        at for at, cells in enumerate(zip(*rows, strict=True)) if any(cells) and all(map(is_number, set(cells) - {""}))
    ]


def words_over_numbers(grid: Grid) -> bool:
    first, *rest = grid.opening
    return any(first[at] and not is_number(first[at]) for at in numeric_columns(rest))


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
