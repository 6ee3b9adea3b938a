"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

GUARDED = re.compile(r"'*[=+@\t\r-]")  # Text that already looks guarded is guarded too, so that it reads back whole.
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def spreadsheet_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(header)
    writer.writerows(map(_inert, row) for row in rows)
    text = stream.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Without the mark, Excel misreads accents.


def _inert(cell: object) -> object:
    """An apostrophe in front keeps text such as =1+1 from running as a formula."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, str) and GUARDED.match(cell) and not _PLAIN_NUMBER.fullmatch(cell):
        return "'" + cell
    return cell
