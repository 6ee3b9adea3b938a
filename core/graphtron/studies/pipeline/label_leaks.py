"""Which node attributes would hand the labels to a method that must not see them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from graphtron.arrays import Indices, Signs

NEAR_COPY = 0.1  # Of the errors made by always naming the larger class.
_FEWEST_FILLED = 10  # In fewer cells of a mostly blank column, a match may well be chance.


def gives_away(values: Sequence[Any], signs: Signs) -> bool:
    """Whether the labels can be read from this one column: by a look-up of its values, or by a threshold on them.

    >>> signs = np.array([1, 1, 1, -1, -1, -1])
    >>> [gives_away(column, signs) for column in ("aaabbb", [0.1, 0.3, 0.2, 7, 9, 8], "ababab", "uvwxyz")]
    [True, True, False, False]
    """
    import pandas as pd

    labelled = signs != 0
    texts = pd.Series([str(value) for value in values]).str.normalize("NFKC").str.strip().str.casefold()[labelled]
    positive = signs[labelled] > 0
    numbers = pd.to_numeric(texts.str.replace(",", ".").str.replace("−", "-"), errors="coerce").to_numpy(float)
    words = texts.str.rstrip(".").to_numpy(str)
    filled = ~np.isin(words, ("", "none", "nan", "na", "n/a", "#n/a", "null", "?"))
    # Blanks may stand for a class, or be gaps in a copy.
    for cells, rows in ((words, np.ones_like(filled)), (words, filled), (numbers, np.isfinite(numbers))):
        if rows.sum() < min(_FEWEST_FILLED, len(rows)):
            continue
        counts = _counts_by_value(cells[rows], positive[rows])
        errors = [_threshold_errors(counts)] if cells is numbers else []
        if len(counts) <= max(2, rows.sum() / 2):  # A look-up of names would fit any labels.
            errors.append(int(counts.min(axis=1).sum()))
        smaller_class = counts.sum(axis=0).min()
        if smaller_class and min(errors, default=np.inf) <= NEAR_COPY * smaller_class:
            return True
    return False


def _counts_by_value(cells: Any, positive: Any) -> Indices:
    """A row for each value, in rising order: its nodes of each class."""
    distinct, code = np.unique(cells, return_inverse=True)
    return np.bincount(2 * code + positive, minlength=2 * len(distinct)).reshape(-1, 2)


def _threshold_errors(counts: Indices) -> int:
    below = counts.cumsum(axis=0)
    return int((below + (counts.sum(axis=0) - below)[:, ::-1]).min(initial=counts.sum()))
