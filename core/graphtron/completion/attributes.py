"""Node attributes as people record them (numbers, words, blanks), turned into standardised columns."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.problem import Problem
from graphtron.graphs.attribute_values import (
    BLANKS,
    Categories,
    as_numbers,
    cell_number,
    cell_text,
    shown_value,
    single_columns,
)
from graphtron.graphs.classes import class_name
from graphtron.graphs.columns import CLASS_HEADINGS
from graphtron.graphs.headings import heading_key
from graphtron.phrases import counted, listed, quoted

MOST_ATTRIBUTES = 16  # Each costs one number a pair.
_MOST_CATEGORIES = 12
_STRUCTURE_AXES = 4


@dataclass
class NodeColumns:
    numbers: dict[str, Floats] = field(default_factory=dict)  # Compared by their distance.
    categories: dict[str, Floats] = field(default_factory=dict)  # Codes, compared by equality. NaN is blank.
    indicators: dict[str, Floats] = field(default_factory=dict)  # 0/1 columns that describe one end.
    notes: list[str] = field(default_factory=list)
    structural: bool = False  # Made from the known edges, for want of attributes.


def usable_attributes(attributes: Mapping[str, Sequence[Any]]) -> dict[str, bool]:
    """For each attribute that features are made from, whether it is a number. Vectors are left out."""
    columns = _from_attributes(attributes)
    used = columns.numbers | columns.categories
    return {name: str(name) in columns.numbers for name in attributes if str(name) in used}


def has_usable_attributes(attributes: Mapping[str, Sequence[Any]]) -> bool:
    """Raises `InputError` for a column that mixes numbers and words."""
    columns = _from_attributes(attributes)
    return bool(columns.numbers or columns.categories)


def _from_attributes(attributes: Mapping[str, Sequence[Any]]) -> NodeColumns:
    columns, unused = NodeColumns(), []
    for name, values in single_columns(attributes):
        if not _add(columns, name, list(map(cell_text, values)), isinstance(values, Categories)):
            unused.append(name)
    if unused:
        names = listed(map(quoted, unused), len(unused))
        columns.notes.append(f"Not used, because all nodes have the same value or all have different words: {names}.")
    return columns


def node_columns(problem: Problem) -> NodeColumns:
    columns = _from_attributes(problem.attributes)
    if not columns.numbers and not columns.categories:
        _add_structure(columns, problem)
    elif (count := len(columns.numbers) + len(columns.categories)) > MOST_ATTRIBUTES:
        note = (
            f"The {count:,} attributes are reduced to their {MOST_ATTRIBUTES} principal components, to fit in memory."
        )
        axes = _principal_components(_table(columns))
        numbers = {f"component {number}": axis for number, axis in enumerate(axes[:MOST_ATTRIBUTES], start=1)}
        return NodeColumns(numbers, notes=[*columns.notes, note])
    return columns


def changed_columns(problem: Problem, attributes: Mapping[str, Sequence[Any]]) -> NodeColumns:
    """The problem's columns for other values of its attributes, on the same scales, so that learned weights apply."""
    learned, before = node_columns(problem), _from_attributes(problem.attributes)
    if learned.structural:
        return learned
    after = replace(before, numbers={}, categories={}, indicators={})
    old, new = (
        {name: list(map(cell_text, values)) for name, values in single_columns(each)}
        for each in (problem.attributes, attributes)
    )
    for name in before.numbers:
        was, now = (np.array(list(map(cell_number, cells[name]))) for cells in (old, new))
        filled = np.where(np.isnan(was), np.nanmean(was), was)
        after.numbers[name] = np.nan_to_num((now - filled.mean()) / filled.std())
        after.indicators[f"{name} is blank"] = np.isnan(now).astype(float)
    for name, codes in before.categories.items():
        is_category = isinstance(problem.attributes.get(name), Categories)
        words = np.array(_words([*old[name], *new[name]], is_category))[len(codes) :]
        after.categories[name] = np.where(words == "", np.nan, np.unique(words, return_inverse=True)[1])
        after.indicators |= {f"{name} = {word}": (words == word).astype(float) for word in set(words.tolist())}
    after.indicators = {name: after.indicators.get(name, 0 * marks) for name, marks in before.indicators.items()}
    if len(before.numbers) + len(before.categories) <= MOST_ATTRIBUTES:
        return after
    table, axes = _table(before), np.column_stack(list(learned.numbers.values()))
    projection = np.linalg.lstsq(table - table.mean(axis=0), axes, rcond=1e-9)[0]
    moved = axes + (_table(after) - table) @ projection
    return replace(learned, numbers=dict(zip(learned.numbers, moved.T, strict=True)))


def _table(columns: NodeColumns) -> Floats:
    return np.column_stack([*columns.numbers.values(), *columns.indicators.values()])


def blanks(values: Sequence[Any]) -> Mask:
    """Which nodes lack this attribute."""
    cells = list(map(cell_text, values))
    numeric = not any(math.isnan(cell_number(cell)) for cell in set(cells) if cell.casefold() not in BLANKS)
    return np.array([cell.casefold() in BLANKS if numeric else not cell for cell in cells])


def with_blanks(values: Sequence[Any], nodes: Indices) -> Sequence[Any]:
    lacking = set(nodes.tolist())
    column = [None if at in lacking else value for at, value in enumerate(values)]
    return Categories(column) if isinstance(values, Categories) else column


def own_values(problem: Problem, node: int) -> dict[str, str]:
    """A node's value in each column that features are made from."""
    return {name: shown_value(values[node]) for name, values in single_columns(problem.attributes)}


def _add(columns: NodeColumns, name: str, cells: list[str], is_category: bool) -> bool:
    """False if the column tells no two nodes apart, or every two."""
    numbers = None if is_category else as_numbers(name, cells)
    if numbers is not None:
        blank = np.isnan(numbers)
        if blank.all() or np.nanmin(numbers) == np.nanmax(numbers):
            return False
        columns.numbers[name] = _standardised(np.where(blank, np.nanmean(numbers), numbers))
        if blank.any():
            columns.indicators[f"{name} is blank"] = blank.astype(float)
            columns.notes.append(f"{quoted(name)} has {counted(int(blank.sum()), 'blank')}, filled with its mean.")
        levels = np.unique(numbers[~blank])
        if heading_key(name) in CLASS_HEADINGS and 2 < len(levels) <= len(cells) / 2 and not (levels % 1).any():
            columns.notes.append(
                f"{quoted(name)} is read as a quantity. If its numbers are codes, say so (--category {name})."
            )
        return True
    cells = _words(cells, is_category)
    counts = Counter(filter(None, cells))
    if len(set(cells)) == 1 or max(counts.values(), default=1) == 1:
        return False
    codes = {word: float(code) for code, word in enumerate(counts)}
    columns.categories[name] = np.array([codes.get(cell, np.nan) for cell in cells])
    # Of two words that cover every node, the second says nothing more.
    common = counts.most_common(1 if len(set(cells)) == 2 else _MOST_CATEGORIES)
    columns.indicators |= {f"{name} = {word}": (np.array(cells) == word).astype(float) for word, _ in common}
    return True


def _words(cells: list[str], is_category: bool) -> list[str]:
    cells = [class_name(cell) or "" for cell in cells] if is_category else cells  # 1 and 1.0 are one code.
    spellings: dict[str, str] = {}  # "Red", "RED" and "red." are one word, shown as it first appears.
    return [spellings.setdefault(cell.casefold().rstrip("."), cell) for cell in cells]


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
