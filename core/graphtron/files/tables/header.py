"""A grid whose first row is, or is not, a header."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphtron.errors import InputError
from graphtron.files.parsed_graph import NONE, ReaderChoices
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.numbers import is_number
from graphtron.graphs.headings import heading_key
from graphtron.phrases import counted, listed, quoted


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

    def pick(self, choices: ReaderChoices, key: str, guess: int | None, optional: bool = False) -> int | None:
        """A column, which the user may name or give by its number."""
        keys = self.keys
        options = {name: f"Column {name}" if name == str(at + 1) else name for at, name in enumerate(keys)}
        numbered = {str(at + 1): name for at, name in enumerate(keys)}
        taken = choices.pick(
            key, options | ({NONE: "None"} if optional else {}), NONE if guess is None else keys[guess], numbered
        )
        return None if taken == NONE else keys.index(taken)

    def has_twin(self, column: int) -> bool:
        """Whether another column has its heading."""
        keys = [heading_key(cell) for cell in self.header or ()]
        return bool(keys and keys[column]) and keys.count(keys[column]) > 1

    def error(self, cause: str) -> InputError:
        return self.body.file.error(cause, self.first_number)

    def twin_columns(self, column: int) -> InputError:
        return self.error(f"two columns are called {quoted(self.first[column])}. Rename one.")

    def missing_column(self, name: str, advice: str) -> InputError:
        found = listed(map(quoted, self.first), len(self.first))
        return self.error(f"there is no column {quoted(name)} among {found}. {advice}")


def has_header(choices: ReaderChoices, guess: bool) -> bool:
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
