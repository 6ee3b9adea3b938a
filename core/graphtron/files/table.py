"""Delimited text as people save it: any common separator, a title above the header, empty rows, padded cells."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from graphtron.errors import InputError
from graphtron.files.source import File
from graphtron.phrases import counted, listed, quoted

_SEPARATORS = ",;\t| "
_ROWS_TO_SEARCH = 30


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it: from 1, empty rows included.
    cells: list[str]


@dataclass(frozen=True)
class Table:
    file: File
    separator: str
    header: Row | None  # None if no row has the columns that were asked for.
    rows: list[Row]  # All of one width.
    notes: tuple[str, ...]

    def column(self, names: Sequence[str]) -> int | None:
        """The column with the first of these names that the header has."""
        if self.header is None:
            return None
        keys = [heading_key(cell) for cell in self.header.cells]
        name = next((name for name in names if name in keys), None)
        if name is not None and keys.count(name) > 1:
            raise self.file.error(f"two columns are called {quoted(name)}. Rename one.", self.header.number)
        return None if name is None else keys.index(name)

    def missing_column(self, name: str, advice: str) -> InputError:
        number, cells = self.header or self.rows[0]
        found = listed(map(quoted, cells), len(cells))
        return self.file.error(f"there is no column {quoted(name)} among {found}. {advice}", number)


def heading_key(heading: str) -> str:
    """ "Node ID", "node_id" and "# NodeId" are one heading."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def read_table(file: File, wanted: Sequence[Collection[str]]) -> Table:
    """The header is the first row with the most of the `wanted` columns, each given by the names it may have."""
    text = file.text()
    openings = {separator: _opening(file, text, separator) for separator in _SEPARATORS}
    separator = max(openings, key=lambda separator: _fit(openings[separator], wanted, separator))
    rows = list(_rows(file, text, separator))
    if not rows or not text.strip(_SEPARATORS + "\r\n"):
        raise file.error("the file is empty.")

    header = _find_header(rows[:_ROWS_TO_SEARCH], wanted)
    notes = []
    if header is not None:
        if above := rows.index(header):
            notes.append(f"{file.name}: skipped {counted(above, 'row')} above the header.")
        body = [row for row in rows[above + 1 :] if row.cells != header.cells]
        if repeats := len(rows) - above - 1 - len(body):
            notes.append(f"{file.name}: skipped {counted(repeats, 'repeat')} of the header.")
        rows = body
    width = len((header or rows[0]).cells)
    for number, cells in rows:
        if any(cells[width:]):
            cause = f"it has {len(cells)} cells, but the first row has {width}."
            raise file.error(f"{cause} Put quotes around a value that contains {quoted(separator)}.", number)
        cells[:] = cells[:width] + [""] * (width - len(cells))
    return Table(file, separator, header, rows, tuple(notes))


def _rows(file: File, text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            stripped = [cell.strip() for cell in cells]
            if any(stripped):
                yield Row(number, stripped)
    except csv.Error as error:
        raise file.error(f"a quotation mark is unmatched or out of place ({error}).", number + 1) from None


def _opening(file: File, text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(InputError):  # With the wrong separator, good quotes look out of place.
        rows.extend(islice(_rows(file, text[:200_000], separator), _ROWS_TO_SEARCH))
    return rows


def _matches(row: Row, wanted: Sequence[Collection[str]]) -> int:
    keys = set(map(heading_key, row.cells))
    return sum(not keys.isdisjoint(names) for names in wanted)


def _find_header(rows: list[Row], wanted: Sequence[Collection[str]]) -> Row | None:
    best = max(rows, key=lambda row: _matches(row, wanted), default=None)
    if best is None:
        return None
    # Below the first row, one telling word may be a node's name and no heading.
    needed = 1 if best is rows[0] or len(rows[0].cells) != len(best.cells) or not all(rows[0].cells) else 2
    return best if _matches(best, wanted) >= needed else None


def _fit(rows: list[Row], wanted: Sequence[Collection[str]], separator: str) -> tuple[bool, int, int, bool]:
    """How well a separator explains the opening rows: by its header first, then by the rows that it splits."""
    header = _find_header(rows, wanted)
    split = sum(len(row.cells) > 1 for row in rows)
    # Names contain spaces and numbers contain commas, so those two lose when another separator does as well.
    plausible = split > 0 and (separator != " " or split == len(rows))
    return plausible, _matches(header, wanted) if header else 0, split * (separator != " "), separator != ","
