"""Classes as people write them: which spellings are one class, and in what order classes come."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from graphtron.graphs.missing import is_missing
from graphtron.phrases import normalised

# By class number, from 1; they then repeat. The first two are those of +1 and −1, and none is the violet of the cut.
CLASS_COLOURS = (
    *("#2c71dc", "#f08a1c", "#2f9e44", "#d6303a", "#1cb8cf", "#8a5a2e", "#e0c010", "#7250d8", "#f59cb4", "#0c6f68"),
    *("#a4d43c", "#98bdf5", "#96294d", "#7a7d16", "#6fdcb4", "#d2b48c"),
)


def class_name(value: Any) -> str | None:
    """1, 1.0 and "+1" are one class, since a spreadsheet rewrites one as another."""
    if is_missing(value) or is_missing(text := normalised(str(value).strip())):
        return None
    whole, _, decimals = text.replace("−", "-").removeprefix("+").partition(".")
    return (whole if whole.removeprefix("-").isdecimal() and not decimals.strip("0") else text) or None


def classes(values: Iterable[Any]) -> list[str]:
    """The distinct classes as text: numbers by size, then words."""
    names = {name for name in map(class_name, value_counts(values)) if name is not None}
    return sorted(names, key=lambda name: (class_number(name), name))


def value_counts(values: Iterable[Any]) -> Counter[Any]:
    values = values if isinstance(values, Sequence) else list(values)
    try:
        return Counter(values)  # Many times faster, which matters with thousands of columns.
    except TypeError:
        return Counter(map(hashable, values))


def class_number(name: str) -> float:
    """The number that a class spells. Infinity for a word, which sorts it after every number."""
    try:
        number = float(name)
    except ValueError:
        return math.inf
    return number if math.isfinite(number) else math.inf


def hashable(value: Any) -> Any:
    return value if value.__hash__ else None if is_missing(value) else str(value)  # Such as a list or an array.
