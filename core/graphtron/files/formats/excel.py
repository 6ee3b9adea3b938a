"""An Excel workbook. Each sheet is a table."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.source import File, open_archive
from graphtron.files.tables.cells import Grid, from_rows
from graphtron.files.tables.delimited import Wanted, matches
from graphtron.files.tables.node_columns import ID
from graphtron.files.tables.node_table import with_node_table
from graphtron.files.tables.table_kinds import read_layout
from graphtron.graphs.headings import SOURCE, TARGET, heading_key
from graphtron.graphs.missing import UNCOMPUTED
from graphtron.phrases import counted, listed, quoted

_NODE_SHEETS = ("nodes", "node", "nodelist", "nodetable", "vertices", "elements")
_EDGE_SHEETS = ("edges", "edge", "edgelist", "edgetable", "links", "arcs", "connections")
_MOST_ROWS = 2**20  # Excel's own limit.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell\s+ref="([A-Z]+\d+:[A-Z]+\d+)"')
# A formula whose result is empty text has the type str, and so does have a value.
_UNCOMPUTED = re.compile(rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*+><f\b(?:[^>]*/>|[^<]*+</f>)(?:<v ?/>|<v></v>)?</c>')


def read_workbook(file: File, choices: ReaderChoices) -> ParsedGraph:
    sheets = _sheets(file)
    name = choices.pick("sheet", {name: name for name in sheets}, _likeliest(sheets, (SOURCE, TARGET), _EDGE_SHEETS))
    parsed = read_layout(_grid(file, sheets, name), choices)
    others = [other for other in sheets if other != name]
    nodes = next((other for other in others if heading_key(other) in _NODE_SHEETS), None)
    notes = []
    if nodes is not None and not choices.has_node_table:
        parsed = with_node_table(parsed, _grid(file, sheets, nodes), choices)
        others.remove(nodes)
        notes.append(f"{file.name}: the sheet {quoted(nodes)} is read as the node table.")
    if others:
        notes.append(f"{file.name}: read the sheet {quoted(name)}, not {listed(map(quoted, others), len(others))}.")
    return replace(parsed.noting(*notes), format=f"{parsed.format} in a workbook")


def node_sheet(file: File) -> Grid:
    sheets = _sheets(file)
    return _grid(file, sheets, _likeliest(sheets, (ID,), _NODE_SHEETS))


@dataclass(frozen=True)
class _Sheet:
    file: File
    cells: Any  # openpyxl's sheet, in the mode that streams. That mode tells of neither merges nor formulas.
    xml: Callable[[], bytes]

    def stored_rows(self) -> Iterator[list[str]]:
        count = 0
        with self.file.parsing("a workbook"):
            for number, row in enumerate(self.cells.iter_rows(values_only=True)):
                self.file.check(count := count + len(row), "cells")
                if number >= _MOST_ROWS:
                    raise self.file.error(f"a sheet has more than the limit of {_MOST_ROWS:,} rows.")
                yield ["" if value is None else _text(value) for value in row]

    def grid(self, file: File) -> Grid:
        """As the sheet looks. `file` is what messages call it."""
        from openpyxl.utils import range_boundaries

        with self.file.parsing("a workbook"):
            xml = self.xml()
            formulas = [name.decode() for name in _UNCOMPUTED.findall(xml)]
            uncomputed = [range_boundaries(name) for name in formulas]
            merged = [range_boundaries(name.decode()) for name in _MERGED.findall(xml)]
        rows: Iterable[list[str]] = self.stored_rows()
        notes = []
        if uncomputed or merged:
            rows = list(rows)
            for column, row, *_ in uncomputed:
                _fill(rows[row - 1 : row], column, column, UNCOMPUTED)
            if filled := _spread(file, rows, merged):
                notes.append(f"{file.name}: each cell of {counted(filled, 'merged range')} has the range's value.")
        if uncomputed:
            notes.append(
                f"{file.name}: {counted(len(formulas), 'formula has', 'formulas have')} no stored value "
                f"({listed(formulas, len(formulas), most=3)}). Open the workbook in a spreadsheet and save it again."
            )
        grid = from_rows(file, rows)
        return replace(grid, notes=(*grid.notes, *notes))


def _spread(file: File, rows: list[list[str]], merged: list[tuple[int, int, int, int]]) -> int:
    """Fills the merged ranges, and counts them. A title or a heading that spans several columns stays in its first."""
    spanning = {top for left, top, right, _ in merged if right > left}
    tabular = (at for at, cells in enumerate(rows, 1) if at not in spanning and sum(map(bool, cells)) > 1)
    header, count, area = next(tabular, len(rows)), 0, 0
    for left, top, right, bottom in merged:
        cells = rows[top - 1] if top <= len(rows) else []
        if left > len(cells) or not cells[left - 1] or sum(map(bool, cells)) < 2:
            continue
        right = right if top > header else left
        covered = [cells, *filter(any, rows[top:bottom])]
        file.check(area := area + right * (min(bottom, len(rows)) - top + 1), "cells")
        _fill(covered, left, right, cells[left - 1])
        count += len(covered) > 1 or right > left
    return count


def _fill(rows: Iterable[list[str]], left: int, right: int, text: str) -> None:
    for cells in rows:
        cells += [""] * (right - len(cells))
        cells[left - 1 : right] = [text] * (right - left + 1)


def _sheets(file: File) -> dict[str, _Sheet]:
    """Those that hold anything. With defusedxml installed, openpyxl expands no entities."""
    import openpyxl

    archive = open_archive(file)
    with file.parsing("a workbook"), warnings.catch_warnings(action="ignore"):  # Styles that it does not know.
        book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
    sheets = {}
    for cells in book.worksheets:
        cells.reset_dimensions()  # Many programs declare them wrongly.
        sheet = _Sheet(file, cells, partial(archive.read, cells._worksheet_path))
        if any(map(any, sheet.stored_rows())):
            sheets[cells.title] = sheet
    if not sheets:
        raise file.error("the workbook is empty, or holds only formulas with no stored values.")
    return sheets


def _likeliest(sheets: dict[str, _Sheet], wanted: Wanted, titles: tuple[str, ...]) -> str:
    def fit(name: str) -> tuple[bool, ...]:
        rows, key = list(islice(sheets[name].stored_rows(), 30)), heading_key(name)
        headed = any(matches(cells, wanted) == len(wanted) for cells in rows)
        tabular = sum(sum(map(bool, cells)) > 1 for cells in rows) > 1
        in_sight = (
            sheets[name].cells.sheet_state == "visible" and tabular and (key in titles or key not in _NODE_SHEETS)
        )
        return in_sight, key in titles, headed, key not in _NODE_SHEETS, tabular

    return max(sheets, key=fit)


def _grid(file: File, sheets: dict[str, _Sheet], name: str) -> Grid:
    sheet = file if len(sheets) == 1 else File(f"{file.name}, sheet {quoted(name)}", b"")
    grid = sheets[name].grid(sheet)
    if not len(grid):
        raise sheet.error("it is empty.")
    return grid


def _text(value: object) -> str:
    """As the cell shows it: the node 7 is not called 7.0."""
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
