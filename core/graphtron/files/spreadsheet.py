"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

GUARDED = re.compile(r"'*[=+@\t\r-]")  # Text that already looks guarded is guarded too, so that it reads back whole.
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def spreadsheet_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    return csv_bytes(
        [f"{cell:.15g}" if isinstance(cell, float) else inert(cell) for cell in row] for row in chain([header], rows)
    )


def status(done: int, planned: int, noun: str) -> str:
    """For the last columns of a table that can be saved while its work goes on.

    >>> status(3, 10, "trials"), status(10, 10, "trials")
    ('partial: 3 of 10 trials', 'complete')
    """
    return "complete" if done >= planned else f"partial: {done} of {planned} {noun}"


def with_constants(header: Sequence[str], rows: Iterable[Sequence[object]], constants: Mapping[str, object]) -> bytes:
    """Each constant is a column, so that the file stays a plain table and says how it was made."""
    return spreadsheet_csv([*header, *constants], ([*row, *constants.values()] for row in rows))


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    text = stream.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Without the mark, Excel misreads accents.


def inert(cell: object) -> object:
    """An apostrophe in front keeps text such as =1+1 from running as a formula."""
    if isinstance(cell, str) and GUARDED.match(cell) and not _PLAIN_NUMBER.fullmatch(cell):
        return "'" + cell
    return cell
