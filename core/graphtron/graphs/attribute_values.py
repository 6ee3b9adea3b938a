"""Node attributes as people record them (numbers, words, vectors, blanks), and whether one gives the labels away."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices
from graphtron.errors import InputError
from graphtron.graphs.missing import is_missing
from graphtron.phrases import quoted

NEAR_COPY = 0.1  # Of the errors made by always naming the larger class.
_FEWEST_FILLED = 10  # In fewer cells of a mostly blank column, a match may well be chance.
BLANKS = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-"}
_VECTOR = re.compile(r"(?:array\()?[\[(]\s*([-+.\deE]+(?:[\s,]+[-+.\deE]+)*)[\s,]*[\])]\)?")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


class Categories(tuple[Any, ...]):
    """A column whose values are compared only for being equal, even if they are numbers."""

    __slots__ = ()


def shown_value(value: Any) -> str:
    text = cell_text(value)
    number = cell_number(text)
    return (text or "blank") if math.isnan(number) or len(text) < 7 else f"{number:.4g}"


def single_columns(attributes: Mapping[str, Sequence[Any]]) -> Iterator[tuple[str, Sequence[Any]]]:
    """A vector, as a list or as the text of one, gives a column for each coordinate."""
    for name, values in attributes.items():
        first = next((value for value in values if not is_missing(value)), None)
        if isinstance(values, Categories) or _coordinates(first) is None:
            yield str(name), values
            continue
        vectors = [() if is_missing(value) else _coordinates(value) for value in values]
        lengths = {None if vector is None else len(vector) for vector in vectors} - {0}
        if len(lengths) != 1 or None in lengths:
            yield str(name), values
            continue
        for at in range(lengths.pop() or 0):
            yield f"{name} {at + 1}", [vector[at] if vector else None for vector in vectors]


def _coordinates(value: Any) -> Sequence[Any] | None:
    if isinstance(value, str):
        found = _VECTOR.fullmatch(value)
        return re.split(r"[\s,]+", found[1]) if found else None
    value = np.ravel(value).tolist() if getattr(value, "ndim", 0) else value
    return value if isinstance(value, list | tuple) and all(isinstance(each, Real) for each in value) else None


def cell_text(value: Any) -> str:
    return "" if is_missing(value) else unicodedata.normalize("NFKC", str(value)).strip()


def as_numbers(name: str, cells: Sequence[str]) -> Floats | None:
    """None for a column of words. A stray word among many numbers is refused, not read as a category."""
    filled = [cell for cell in cells if cell.casefold() not in BLANKS]
    with_comma = [cell for cell in filled if _DECIMAL_COMMA.fullmatch(cell)]
    if with_comma and (all(map(_THOUSANDS.fullmatch, with_comma)) or any("." in cell for cell in filled)):
        raise InputError(
            f"In the column {quoted(name)}, the comma in {quoted(with_comma[0])} is ambiguous. Use a point."
        )
    values = {cell: cell_number(cell) for cell in filled}
    words = [cell for cell, value in values.items() if math.isnan(value)]
    if words and len(values) - len(words) >= min(10 * len(words), max(len(filled) / 2, 3)):
        raise InputError(
            f"The column {quoted(name)} holds numbers, but also {quoted(words[0])}. "
            "Correct it, ignore the column, or make it a category."
        )
    return None if words else np.array([values.get(cell, np.nan) for cell in cells])


def cell_number(cell: str) -> float:
    try:
        number = float(cell.replace("−", "-").replace(",", "."))
    except ValueError:
        return math.nan
    return number if abs(number) < 1e100 else math.nan


def gives_away(values: Sequence[Any], numbers: Indices) -> bool:
    """Whether the classes can be read from this one column: by a look-up of its values, or by thresholds on them.

    >>> signs = np.array([1, 1, 1, -1, -1, -1])
    >>> [gives_away(column, signs) for column in ("aaabbb", [0.1, 0.3, 0.2, 7, 9, 8], "ababab", "uvwxyz")]
    [True, True, False, False]
    """
    labelled = np.flatnonzero(numbers)
    texts = [cell_text(values[node]).casefold() for node in labelled.tolist()]
    classes = np.unique(numbers[labelled], return_inverse=True)[1]
    quantities, words = np.array(list(map(cell_number, texts))), np.array([text.rstrip(".") for text in texts], str)
    filled = ~np.isin(words, list(BLANKS - {"-"}))
    # Blanks may stand for a class, or be gaps in a copy.
    for cells, rows in ((words, np.ones_like(filled)), (words, filled), (quantities, np.isfinite(quantities))):
        if rows.sum() < max(min(_FEWEST_FILLED, len(rows)), 1):
            continue
        distinct, code = np.unique(cells[rows], return_inverse=True)
        counts = np.zeros((len(distinct), classes.max() + 1), int)  # A row for each value, in rising order.
        np.add.at(counts, (code, classes[rows]), 1)
        errors = [_threshold_errors(counts)] if cells is quantities else []
        if len(counts) <= max(2, rows.sum() / 2):  # A look-up of names would fit any labels.
            errors.append(int(counts.sum() - counts.max(axis=1).sum()))
        smaller_classes = counts.sum() - counts.sum(axis=0).max()
        if smaller_classes and min(errors, default=np.inf) <= NEAR_COPY * smaller_classes:
            return True
    return False


def _threshold_errors(counts: Indices) -> int:
    """The fewest errors if each class takes one range of the values, in the order of the classes' mean ranks."""
    mean_ranks = np.arange(len(counts)) @ counts / np.maximum(counts.sum(axis=0), 1)
    right = np.zeros(len(counts) + 1, int)  # Among the values up to each place, with the classes so far.
    for column in counts.T[np.argsort(mean_ranks)]:
        below = np.r_[0, column.cumsum()]
        right = below + np.maximum.accumulate(right - below)
    return int(counts.sum() - right[-1])
