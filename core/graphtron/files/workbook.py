"""An Excel workbook. Each sheet is a table."""

import io
import unicodedata
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from graphtron.files.delimited import Wanted, matches
from graphtron.files.edge_columns import SOURCE, TARGET
from graphtron.files.grid import Grid, from_rows
from graphtron.files.layouts import read_layout
from graphtron.files.node_table import ID, with_node_table
from graphtron.files.reading import Choices, Reading
from graphtron.files.source import File, open_archive
from graphtron.graphs.columns import heading_key
from graphtron.phrases import listed, quoted

_NODE_SHEETS = ("nodes", "node", "nodelist", "nodetable", "vertices", "elements")
_EDGE_SHEETS = ("edges", "edge", "edgelist", "edgetable", "links", "arcs", "connections")
_MOST_ROWS = 2**20  # Excel's own limit.


def read_workbook(file: File, choices: Choices) -> Reading:
    sheets = _sheets(file)
    name = choices.pick(
        "sheet", {name: name for name in sheets}, _likeliest(file, sheets, (SOURCE, TARGET), _EDGE_SHEETS)
    )
    reading = read_layout(_grid(file, sheets, name), choices)
    others = [other for other in sheets if other != name]
    nodes = next((other for other in others if heading_key(other) in _NODE_SHEETS), None)
    notes = []
    if nodes is not None and not choices.has_node_table:
        reading = with_node_table(reading, _grid(file, sheets, nodes), choices)
        others.remove(nodes)
        notes.append(f"{file.name}: the sheet {quoted(nodes)} is read as the node table.")
    if others:
        notes.append(f"{file.name}: read the sheet {quoted(name)}, not {listed(map(quoted, others), len(others))}.")
    return replace(reading.noting(*notes), format=f"{reading.format} in a workbook")


def node_sheet(file: File) -> Grid:
    sheets = _sheets(file)
    return _grid(file, sheets, _likeliest(file, sheets, (ID,), _NODE_SHEETS))


def _sheets(file: File) -> dict[str, Any]:
    """Those that hold anything. With defusedxml installed, openpyxl expands no entities."""
    import openpyxl

    open_archive(file)
    with file.parsing("a workbook"), warnings.catch_warnings(action="ignore"):  # Styles that it does not know.
        sheets = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # Many programs declare them wrongly.
    filled = {sheet.title: sheet for sheet in sheets if any(map(any, _rows(file, sheet)))}
    if not filled:
        raise file.error("the workbook is empty.")
    return filled


def _likeliest(file: File, sheets: dict[str, Any], wanted: Wanted, titles: tuple[str, ...]) -> str:
    def fit(name: str) -> tuple[bool, bool, bool, bool]:
        rows = list(islice(_rows(file, sheets[name]), 30))
        headed = any(matches(cells, wanted) == len(wanted) for cells in rows)
        tabular = sum(sum(map(bool, cells)) > 1 for cells in rows) > 1
        return heading_key(name) in titles, headed, heading_key(name) not in _NODE_SHEETS, tabular

    return max(sheets, key=fit)


def _grid(file: File, sheets: dict[str, Any], name: str) -> Grid:
    sheet = file if len(sheets) == 1 else File(f"{file.name}, sheet {quoted(name)}", b"")
    grid = from_rows(sheet, _rows(file, sheets[name]))
    if not len(grid):
        raise sheet.error("it is empty.")
    return grid


def _rows(file: File, sheet: Any) -> Iterator[list[str]]:
    cells = 0
    with file.parsing("a workbook"):
        for number, row in enumerate(sheet.iter_rows(values_only=True)):
            file.check(cells := cells + len(row), "cells")
            if number >= _MOST_ROWS:
                raise file.error(f"a sheet has more than the limit of {_MOST_ROWS:,} rows.")
            yield ["" if value is None else _text(value) for value in row]


def _text(value: object) -> str:
    """As the cell shows it: the node 7 is not called 7.0."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return unicodedata.normalize("NFC", str(value).removesuffix(" 00:00:00"))
