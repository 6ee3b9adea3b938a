"""Rows of cells, from text, a workbook or an array. Each distinct cell is kept, and so examined, only once."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from graphtron.arrays import Indices
from graphtron.errors import InputError
from graphtron.files.source import MOST, File
from graphtron.files.spreadsheet import GUARDED
from graphtron.phrases import counted, normalised, quoted

_OPENING_ROWS = 100


@dataclass(frozen=True, eq=False)
class Grid:
    file: File
    words: list[str]  # The first is blank.
    codes: Indices  # Rows by columns: positions in `words`.
    numbers: Indices  # Of the rows, as a spreadsheet shows them: from 1, empty rows included.
    separator: str = ""
    comments: tuple[str, ...] = ()  # The lines above the first row.
    starts_quoted: bool = False
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def width(self) -> int:
        return int(self.codes.shape[1])

    @cached_property
    def opening(self) -> list[list[str]]:
        """The first rows, from which the shape of the table is guessed."""
        return [self.cells(row) for row in self.codes[:_OPENING_ROWS]]

    def cells(self, codes: Indices) -> list[str]:
        return list(map(self.words.__getitem__, codes.tolist()))

    def column(self, column: int) -> list[str]:
        return self.cells(self.codes[:, column])

    def rows(self, kept: Any, note: str | None = None) -> "Grid":
        notes = self.notes if note is None else (*self.notes, f"{self.file.name}: {note}")
        return replace(self, codes=self.codes[kept], numbers=self.numbers[kept], notes=notes)

    def trimmed(self) -> "Grid":
        """Without the columns that are wholly blank."""
        used = self.codes.any(axis=0)
        return self if used.all() else replace(self, codes=self.codes[:, used])

    def distinct(self, codes: Indices) -> tuple[list[str], Indices]:
        """The words of these cells in order of first appearance, and each cell's position among them."""
        first = np.full(len(self.words), codes.size)
        np.minimum.at(first, codes.ravel(), np.arange(codes.size))
        used = np.flatnonzero(first < codes.size)
        used = used[np.argsort(first[used])]
        position = np.zeros(len(self.words), dtype=np.int32)
        position[used] = np.arange(len(used))
        return self.cells(used), position[codes]

    def error(self, cause: str, row: int | np.integer[Any]) -> InputError:
        return self.file.error(cause, int(self.numbers[row]))


def from_rows(file: File, rows: Iterable[Sequence[str]], first: int = 1) -> Grid:
    index: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    flat, widths, code_of = array("i"), array("i"), index.__getitem__
    for cells in rows:
        if len(cells) > MOST["columns"]:
            file.check(len(cells), "columns")
        flat.extend(map(code_of, cells))
        widths.append(len(cells))
        if not len(widths) % 64:
            file.check(len(widths), "rows")
            file.check(len(flat), "cells")
            file.check(len(index), "different values")
    lengths = np.array(widths)
    numbers, lengths = np.flatnonzero(lengths) + first, lengths[lengths > 0]
    width = int(lengths.max(initial=0))
    file.check(len(lengths) * width, "cells")
    codes = np.zeros((len(lengths), width), dtype=np.int32)
    codes[np.arange(width) < lengths[:, None]] = flat
    return from_codes(file, list(index), codes, numbers)


def from_codes(file: File, words: list[str], codes: Indices, numbers: Indices) -> Grid:
    """Cells lose their padding and a spreadsheet's guard. Empty rows and columns go."""
    clean, notes = [normalised(word.strip()) for word in words], []
    if guarded := [at for at, word in enumerate(clean) if word[:1] == "'" and GUARDED.match(word, 1)]:
        notes.append(
            f"{file.name}: dropped the apostrophe that keeps a spreadsheet from running "
            f"{counted(len(guarded), 'value')} as a formula, such as {quoted(clean[guarded[0]])}."
        )
        for at in guarded:
            clean[at] = clean[at][1:]
    if clean != words or "" in clean[1:]:
        index = {"": 0}
        codes = np.array([index.setdefault(word, len(index)) for word in clean], dtype=np.int32)[codes]
        words = list(index)
    grid = Grid(file, words, codes, numbers, notes=tuple(notes))
    filled = codes.any(axis=1)
    return (grid if filled.all() else grid.rows(filled)).trimmed()
