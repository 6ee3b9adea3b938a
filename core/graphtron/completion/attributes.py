"""Node attributes as people record them (numbers, words, blanks), turned into standardised columns."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from graphtron.arrays import Floats
from graphtron.completion.problem import Problem
from graphtron.errors import InputError
from graphtron.phrases import counted, listed, quoted

MOST_ATTRIBUTES = 16  # Each costs one number a pair.
_MOST_CATEGORIES = 12
_STRUCTURE_AXES = 4
_BLANKS = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-"}
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


@dataclass
class NodeColumns:
    numbers: dict[str, Floats] = field(default_factory=dict)  # Compared by their distance.
    categories: dict[str, Floats] = field(default_factory=dict)  # Codes, compared by equality. NaN is blank.
    indicators: dict[str, Floats] = field(default_factory=dict)  # 0/1 columns that describe one end.
    notes: list[str] = field(default_factory=list)
    structural: bool = False  # Made from the known edges, for want of attributes.


def node_columns(problem: Problem) -> NodeColumns:
    columns, unused = NodeColumns(), []
    for name, values in problem.attributes.items():
        if not _add(columns, str(name), list(map(_text, values))):
            unused.append(name)
    if unused:
        names = listed(map(quoted, unused), len(unused))
        columns.notes.append(f"Not used, being the same for every node or a different word for each: {names}.")
    if not columns.numbers and not columns.categories:
        _add_structure(columns, problem)
    elif (count := len(columns.numbers) + len(columns.categories)) > MOST_ATTRIBUTES:
        note = (
            f"The {count:,} attributes are reduced to their {MOST_ATTRIBUTES} principal components, to fit in memory."
        )
        axes = _principal_components(np.column_stack([*columns.numbers.values(), *columns.indicators.values()]))
        numbers = {f"component {number}": axis for number, axis in enumerate(axes[:MOST_ATTRIBUTES], start=1)}
        return NodeColumns(numbers, notes=[*columns.notes, note])
    return columns


def _text(value: Any) -> str:
    return "" if value is None else unicodedata.normalize("NFKC", str(value)).strip()


def _add(columns: NodeColumns, name: str, cells: list[str]) -> bool:
    """False if the column tells no two nodes apart, or every two."""
    numbers = _as_numbers(name, cells)
    if numbers is not None:
        blank = np.isnan(numbers)
        if blank.all() or np.nanmin(numbers) == np.nanmax(numbers):
            return False
        columns.numbers[name] = _standardised(np.where(blank, np.nanmean(numbers), numbers))
        if blank.any():
            columns.indicators[f"{name} is blank"] = blank.astype(float)
            columns.notes.append(f"{quoted(name)} has {counted(int(blank.sum()), 'blank')}, filled with its mean.")
        return True
    spellings: dict[str, str] = {}  # "Red", "RED" and "red." are one word, shown as it first appears.
    cells = [spellings.setdefault(cell.casefold().rstrip("."), cell) for cell in cells]
    counts = Counter(filter(None, cells))
    if len(set(cells)) == 1 or max(counts.values()) == 1:
        return False
    codes = {word: float(code) for code, word in enumerate(counts)}
    columns.categories[name] = np.array([codes.get(cell, np.nan) for cell in cells])
    # Of two words that cover every node, the second says nothing more.
    common = counts.most_common(1 if len(set(cells)) == 2 else _MOST_CATEGORIES)
    columns.indicators |= {f"{name} = {word}": (np.array(cells) == word).astype(float) for word, _ in common}
    return True


def _as_numbers(name: str, cells: Sequence[str]) -> Floats | None:
    """None for a column of words. A stray word among many numbers is refused, not read as a category."""
    filled = [cell for cell in cells if cell.casefold() not in _BLANKS]
    with_comma = [cell for cell in filled if _DECIMAL_COMMA.fullmatch(cell)]
    if with_comma and (all(map(_THOUSANDS.fullmatch, with_comma)) or any("." in cell for cell in filled)):
        raise InputError(
            f"In the column {quoted(name)}, the comma in {quoted(with_comma[0])} is ambiguous. Use a point."
        )
    values = {cell: _number(cell) for cell in filled}
    words = [cell for cell, value in values.items() if math.isnan(value)]
    if words and len(values) - len(words) >= min(10 * len(words), max(len(filled) / 2, 3)):
        raise InputError(
            f"The column {quoted(name)} holds numbers, but also {quoted(words[0])}. Mend it, or ignore the column."
        )
    return None if words else np.array([values.get(cell, np.nan) for cell in cells])


def _number(cell: str) -> float:
    try:
        number = float(cell.replace("−", "-").replace(",", "."))
    except ValueError:
        return math.nan
    return number if abs(number) < 1e100 else math.nan


def _add_structure(columns: NodeColumns, problem: Problem) -> None:
    """Describe each node by its known edges, since nothing else tells nodes apart."""
    surprise = problem.edges - problem.density * problem.known
    found = {
        "known out-degree": np.log((problem.edges.sum(axis=1) + 1) / (problem.density * problem.known.sum(axis=1) + 1)),
        "known in-degree": np.log((problem.edges.sum(axis=0) + 1) / (problem.density * problem.known.sum(axis=0) + 1)),
    }
    if not problem.directed:
        found = {"known degree": found["known out-degree"]}
    strengths, axes = np.linalg.eigh(surprise + surprise.T)
    for number, axis in enumerate(axes.T[strengths > 1e-9][::-1][:_STRUCTURE_AXES], start=1):
        found[f"community axis {number}"] = axis * np.sign(axis[np.abs(axis).argmax()])
    columns.numbers = {name: _standardised(values) for name, values in found.items() if values.std() > 1e-9}
    note = "The nodes have no usable attributes, so only structure is learned: known degrees and communities."
    if unseen := int(np.count_nonzero(~problem.seen)):
        note += f" Nothing tells apart the {counted(unseen, 'node')} in no known pair; known rows or pairs would."
    columns.notes.append(note)
    columns.structural = True


def _standardised(values: Floats) -> Floats:
    return np.asarray((values - values.mean()) / values.std())


def _principal_components(table: Floats) -> Floats:
    left, lengths, _ = np.linalg.svd(table - table.mean(axis=0), full_matrices=False)
    return np.asarray(left.T[lengths > 1e-9 * lengths[0]] * np.sqrt(len(table)))
