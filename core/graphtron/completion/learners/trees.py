"""Gradient-boosted trees that report progress, and Shapley values to explain one of their scores."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from graphtron.arrays import Floats, Mask
from graphtron.completion.learners.contract import Options
from graphtron.jobs import Progress

_ROWS_TIMES_TREES_A_REPORT = 5_000_000  # Under a second.
_SHAPLEY_ORDERS = 300


def grow(rows: Floats, is_edge: Mask, leaves: int, options: Options, progress: Progress) -> Any:
    count = max(options.iterations // 2, 1)  # The learner grows two such sets.
    trees = HistGradientBoostingClassifier(
        learning_rate=0.04,
        max_leaf_nodes=leaves,
        l2_regularization=5,
        max_features=0.3,
        early_stopping=False,
        warm_start=True,
        random_state=options.seed,
    )
    batch = max(_ROWS_TIMES_TREES_A_REPORT // len(rows), 1)
    for grown in (*range(batch, count, batch), count):
        trees.set_params(max_iter=grown).fit(rows, is_edge)
        progress(grown / count)
    return trees


def loss_by_tree(trees: Any, rows: Floats, is_edge: Mask) -> list[float]:
    signs = np.where(is_edge, 1, -1)
    return [float(np.logaddexp(0, -signs * scores).sum()) for scores in trees.staged_decision_function(rows)]


def shapley(score: Callable[[Floats], Floats], row: Floats, others: Floats) -> tuple[float, Floats]:
    """The mean score of other rows, and each input's sampled Shapley value. They add up to this row's score."""
    rng = np.random.default_rng(0)
    width = len(row)
    turn = rng.permuted(np.tile(np.arange(width), (_SHAPLEY_ORDERS, 1)), axis=1)
    starts = others[rng.integers(len(others), size=_SHAPLEY_ORDERS)]
    # Each walk swaps one input after another, from another row's value to this row's.
    walks = np.where(turn[:, None, :] < np.arange(width + 1)[:, None], row, starts[:, None, :])
    scores = score(walks.reshape(-1, width)).reshape(_SHAPLEY_ORDERS, -1)
    return float(scores[:, 0].mean()), np.take_along_axis(np.diff(scores), turn, axis=1).mean(axis=0)
