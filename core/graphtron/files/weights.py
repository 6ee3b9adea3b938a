"""A column of weights, written with decimal points or decimal commas."""

import re

import numpy as np

from graphtron.arrays import Floats
from graphtron.files.table import Table
from graphtron.graphs.arcs import HEAVIEST
from graphtron.phrases import quoted

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"\+?[1-9]\d{0,2}[.,]\d{3}")


def read_weights(table: Table, column: int) -> Floats:
    cells = [(row.number, row.cells[column].replace("−", "-")) for row in table.rows]
    weights = np.array([_weight(table, number, cell) for number, cell in cells], dtype=float)
    _check_decimal_mark(table, cells)
    return weights


def _weight(table: Table, row: int, cell: str) -> float:
    if not cell:
        raise table.file.error("the weight is blank. Give every edge a weight, or remove the column.", row)
    if not _NUMBER.fullmatch(cell):
        raise table.file.error(f"the weight {quoted(cell)} is not a number. Write it like 2, 0.5 or 1e-3.", row)
    weight = float(cell.replace(",", "."))
    if weight < 0:
        raise table.file.error(f"the weight {quoted(cell)} is negative. Weights must be 0 or more.", row)
    if weight > HEAVIEST:
        raise table.file.error(f"the weight {quoted(cell)} is larger than the limit of {HEAVIEST:g}.", row)
    return weight


def _check_decimal_mark(table: Table, cells: list[tuple[int, str]]) -> None:
    """Refuse 1,234 or 1.234 where nothing in the file says whether it is about a thousand or about one."""
    marked = {mark: [(row, cell) for row, cell in cells if mark in cell] for mark in ".,"}
    usual, other = ",." if table.separator == ";" else ".,"
    if marked[usual] and marked[other]:
        row, cell = marked[other][0]
        cause = f"the weights {quoted(cell)} and {quoted(marked[usual][0][1])} mix a point and a comma."
        raise table.file.error(f"{cause} Use one decimal mark and no thousands separator.", row)
    if marked[other] and all(_THOUSANDS_OR_DECIMALS.fullmatch(cell) for _, cell in marked[other]):
        row, cell = marked[other][0]
        readings = f"{cell.replace(other, '')} or {cell.replace(other, usual)}"
        raise table.file.error(f"the weight {quoted(cell)} could mean {readings}. Write it as one of those.", row)
