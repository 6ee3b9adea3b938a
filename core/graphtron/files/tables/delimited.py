"""From delimited text to a grid: any common separator, comments at the top, padded cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from graphtron.errors import InputError
from graphtron.files.parsed_graph import ReaderChoices
from graphtron.files.source import MOST, MOST_BYTES, File
from graphtron.files.tables.cells import Grid, from_codes, from_rows
from graphtron.files.tables.edge_notations import as_rows
from graphtron.files.tables.numbers import is_number
from graphtron.graphs.headings import heading_key

# Names contain spaces and numbers contain commas, so those two lose when another separator does as well.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
Wanted = Sequence[Collection[str]]  # For each column that is looked for, the headings that it may have.
_PREAMBLE = re.compile(r"(?:[ \t]*+(?:(?:[#%]++|//)(?:[ \t=*-].*+)?|\"?sep=.\"?)?(?:\n|\Z))*+")
_SAMPLE_ROWS, _SAMPLE_LETTERS = 30, 500_000
_LARGE = 500_000  # Bytes. Below this, importing Arrow takes longer than it saves.
_WIDEST_FOR_ARROW = 1000


def read_grid(file: File, wanted: Wanted, choices: ReaderChoices | None = None) -> Grid:
    text = file.lines()
    file.check(text.count("\n") - 1, "rows")
    preamble = _PREAMBLE.match(text)
    above = preamble.group() if preamble else ""
    text = as_rows(text[len(above) :])
    name = max(SEPARATORS, key=lambda name: _fit(file, text[:_SAMPLE_LETTERS], SEPARATORS[name], wanted))
    if choices is not None:
        name = choices.pick("separator", {name: name.capitalize() for name in SEPARATORS}, name)
    grid = split(file, text, SEPARATORS[name], first=above.count("\n") + 1)
    if not len(grid) or not text.strip("".join(SEPARATORS.values()) + "\n"):
        raise file.error("the file is empty." if not above.strip() else "the file holds only comments.")
    comments = tuple(line.strip() for line in above.split("\n") if line.strip() and "sep=" not in line[:5])
    return replace(grid, comments=comments, starts_quoted=text.startswith('"'))


def split(file: File, text: str, separator: str, first: int = 1) -> Grid:
    """`first` is the number of the text's first row."""
    data = _tidy(text, separator).rstrip("\n").encode()
    file.check(data.count(separator.encode()), "cells")
    grid = _split_by_arrow(file, data, separator, first) if len(data) > _LARGE else None
    if grid is None:
        grid = from_rows(file, _rows(file, data, separator, first), first)
    return replace(grid, separator=separator)


def matches(cells: Sequence[str], wanted: Wanted) -> int:
    keys = set(map(heading_key, cells))
    return sum(not keys.isdisjoint(names) for names in wanted)


def _tidy(text: str, separator: str) -> str:
    if separator == " ":
        text = text.replace("\t", " ").replace("\xa0", " ")
        return re.sub(r"(?m) [#%](?: [^\n\"]*+)?$", "", text) if " #" in text or " %" in text else text
    if '" ' in text:
        return re.sub(rf'(?<![^{separator}\n]) *+("[^"]*+(?:""[^"]*+)*+") *+', r"\1", text)
    return text


def _rows(file: File, data: bytes, separator: str, first: int = 1) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="")
    number = first
    csv.field_size_limit(max(csv.field_size_limit(), MOST_BYTES))  # A cell may hold a whole outline of a country.
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            yield cells
            number += 1
    except csv.Error as error:
        raise file.error(f"a quotation mark is unmatched or out of place ({error}).", number) from None


def _fit(file: File, text: str, separator: str, wanted: Wanted) -> tuple[int, bool, bool, int]:
    """How well a separator explains the opening rows: by its header first, then by the rows that it splits."""
    rows: list[list[str]] = []
    with suppress(InputError):  # With the wrong separator, good quotes look out of place.
        split_rows = _rows(file, _tidy(text, separator).encode(), separator)
        rows.extend(islice((cells for cells in split_rows if "".join(cells).strip()), _SAMPLE_ROWS))
    rows = [cells for cells in rows if not cells[0].startswith(("#", "%"))] or rows
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    splits = 2 * widths.total() > len(rows) or (widths.total() > 0 and len(rows[-1]) > 1)
    header = max((matches(cells, wanted) for cells in rows if len(cells) > 1), default=0)
    header = header if splits and header > 1 else 0
    if separator != " ":
        return header, splits, False, widths.total() or -1
    filled = [list(filter(None, cells)) for cells in rows]
    even = len(set(map(len, filled))) == 1
    # Rows of numbers may be lined up with any white space, and 1 2 0,5 has a decimal comma.
    numbers = splits and even and all(is_number(cell) for cells in filled for cell in cells)
    sure = numbers and not any("," in cell for cells in filled for cell in cells[:2])
    return header if even else 0, splits, sure and len(filled[0]) < 4 and _unevenly_tabbed(text), 0


def _unevenly_tabbed(text: str) -> bool:
    """Even tabs may hold blank cells between them, which white space as the separator would lose."""
    tabs = {line.count("\t") for line in text.split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS] if line}
    return len(tabs) > 1 or tabs == {0} or " " in text


def _split_by_arrow(file: File, data: bytes, separator: str, first: int) -> Grid | None:
    """Many times quicker than `csv`, but None for text in any way irregular, which Arrow might read differently."""
    import pyarrow as arrow
    from pyarrow import csv as arrow_csv

    width = data.partition(b"\n")[0].count(separator.encode()) + 1
    spaced = separator == " " and (b"  " in data or b"\n " in data or data.startswith(b" "))
    if spaced or width > _WIDEST_FOR_ARROW or not _quotes_are_plain(data, separator):
        return None
    names = list(map(str, range(width)))
    try:
        table = arrow_csv.read_csv(
            arrow.BufferReader(data),
            arrow_csv.ReadOptions(column_names=names, use_threads=False),
            arrow_csv.ParseOptions(delimiter=separator, newlines_in_values=b'"' in data, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, arrow.string())),
        )
    except arrow.ArrowInvalid:
        return None
    file.check(len(table) * width, "cells")
    written = arrow.concat_arrays([chunk for column in table.columns for chunk in column.chunks])
    del table
    if len(written) > MOST["different values"]:  # Refuses the worst files before their whole index is built.
        file.check(len(written[: MOST["different values"] + 1].unique()), "different values")
    cells = written.dictionary_encode()
    file.check(len(cells.dictionary), "different values")
    indices = np.asarray(np.from_dlpack(cells.indices), dtype=np.int32)  # `to_numpy` would import pandas.
    codes = indices.reshape(width, -1).T + 1
    return from_codes(file, ["", *cells.dictionary.to_pylist()], codes, first + np.arange(len(codes)))


def _quotes_are_plain(data: bytes, separator: str) -> bool:
    """Every quotation mark opens a cell, closes one or is doubled."""
    if b'"' not in data:
        return True
    letters = np.frombuffer(b"\n" + data + b"\n", dtype=np.uint8)
    marks = np.flatnonzero(letters == ord('"'))
    outside = np.concatenate([letters[marks[::2] - 1], letters[marks[1::2] + 1]])
    return len(marks) % 2 == 0 and bool(np.isin(outside, list(f'{separator}\n"'.encode())).all())
