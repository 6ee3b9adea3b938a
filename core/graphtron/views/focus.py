"""What the user is looking for in a drawn graph: nodes by name, one node's neighbourhood, and a column's colours."""

from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from graphtron.errors import InputError
from graphtron.graphs.attribute_values import as_numbers, cell_text
from graphtron.phrases import normalised

MOST_COLOURS, RANGES = 7, 5


class Colouring(NamedTuple):
    title: str
    key: list[str]  # The values or ranges that have a colour.
    codes: list[int]  # For each node, its place in `key`; −1 for a blank or a rare value.
    rest: str  # What −1 stands for; empty if no node has it.
    ordered: bool


class Focus(NamedTuple):
    """Nodes are given by their positions."""

    found: Sequence[int] = ()
    around: Sequence[int] = ()  # A node, then its neighbours. If there are any, only these are drawn.
    colouring: Colouring | None = None


def find_nodes(text: str, names: Sequence[str], ids: Sequence[Hashable]) -> list[int]:
    """The nodes with exactly this name or id, in any letter case; or else those whose name contains the text.

    >>> find_nodes("ann", ["Anna", "Ann", "Jo"], range(3)), find_nodes("AN", ["Anna", "Ann", "Jo"], range(3))
    ([1], [0, 1])
    """
    if not (wanted := normalised(text.strip()).casefold()):
        return []
    folded = [normalised(name).casefold() for name in names]
    exact = [
        at for at, (name, node) in enumerate(zip(folded, ids, strict=True)) if wanted in (name, str(node).casefold())
    ]
    return exact or [at for at, name in enumerate(folded) if wanted in name]


def colouring_of(title: str, values: Sequence[Any]) -> Colouring:
    """Many different numbers become ranges with about equally many nodes. Other values are categories.

    >>> colouring_of("age", [*range(10), None]).key
    ['0 to 1', '2 to 3', '4 to 5', '6 to 7', '8 to 9']
    """
    cells, numbers = list(map(cell_text, values)), None
    with suppress(InputError):
        numbers = as_numbers(title, cells)
    if numbers is not None and len(np.unique(numbers[filled := ~np.isnan(numbers)])) > MOST_COLOURS:
        tops = np.unique(np.quantile(numbers[filled], np.arange(1, RANGES + 1) / RANGES, method="inverted_cdf"))
        codes = np.where(filled, np.searchsorted(tops, numbers), -1)
        ends = [(numbers[codes == code].min(), top) for code, top in enumerate(tops)]
        key = [" to ".join(dict.fromkeys(f"{end:,.6g}" for end in pair)) for pair in ends]
        return Colouring(title, key, codes.tolist(), "" if filled.all() else "blank", ordered=True)
    counts = Counter(filter(None, cells))
    key = sorted(cell for cell, _ in counts.most_common(MOST_COLOURS))
    place = {cell: at for at, cell in enumerate(key)}
    rest = " or ".join(word for word, has in (("other", len(counts) > len(key)), ("blank", "" in cells)) if has)
    return Colouring(title, key, [place.get(cell, -1) for cell in cells], rest, ordered=False)
