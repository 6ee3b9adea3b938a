"""A blend of boosted trees on the pair features, and of trees and a logistic model on `StackedInputs`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.features import PairFeatures
from graphtron.completion.learners.contract import Fit, Options
from graphtron.completion.learners.independent import logistic
from graphtron.completion.learners.stacking import StackedInputs
from graphtron.completion.problem import Problem
from graphtron.completion.splits import hold_out
from graphtron.jobs import Progress, part_of, unwatched

_HOLD_OUTS = 6
_MOST_NON_EDGES = 50_000  # For the trees. Beyond it they learn from a sample, and their log-odds are corrected.
_CHUNK = 50_000
_STACKED_SHARE, _SMOOTH_SHARE, _PLAIN_SHARE = 0.45, 0.25, 0.3
_FEWEST_ITERATIONS = 100  # With fewer, the trees' small steps leave much of the signal unlearned.
_TOO_FEW = "Too few pairs are known to train the trees, so this is the logistic model alone."
_ROWS_TIMES_TREES_A_REPORT = 5_000_000  # Under a second.
_SHAPLEY_ORDERS = 300


def boosted(problem: Problem, options: Options, progress: Progress) -> Fit:
    rng = np.random.default_rng([options.seed, 4])
    features = PairFeatures.of(problem)
    rate = min(1.0, _MOST_NON_EDGES / int(np.count_nonzero(problem.known & ~problem.edges)))
    parts = list(_held_out_examples(problem, features, rate, options.c, rng, part_of(progress, 0, 0.3)))
    if len({answer for _, is_edge in parts for answer in np.unique(is_edge)}) < 2:
        fit = logistic(problem, options, progress)
        return replace(fit, notes=(*fit.notes, _TOO_FEW))
    inputs = StackedInputs(problem, features, options.c, part_of(progress, 0.3, 0.35))

    rows, is_edge = map(np.concatenate, zip(*parts, strict=True))
    rows = rows[:, inputs.stacked_columns]
    stacked = _grow(_for_trees(rows), is_edge, 8, options, part_of(progress, 0.35, 0.6))
    losses = _loss_by_tree(stacked, _for_trees(rows), is_edge)
    progress(0.62)
    smooth = make_pipeline(
        SimpleImputer(strategy="constant", fill_value=0, add_indicator=True, keep_empty_features=True),
        StandardScaler(),
        LogisticRegression(solver="newton-cholesky"),
    ).fit(rows, is_edge)

    pairs, is_edge = _examples(problem, problem.known, rate, rng)
    plain = _grow(inputs.at(pairs)[:, inputs.plain_columns], is_edge, 15, options, part_of(progress, 0.65, 0.85))
    # Trees on features made from the very edges that they predict would only learn those edges by heart.
    blend = np.array([_STACKED_SHARE, _SMOOTH_SHARE, 0 if features.structural else _PLAIN_SHARE])

    def score(rows: Floats) -> Floats:
        derived = rows[:, inputs.stacked_columns]
        log_odds = [
            stacked.decision_function(_for_trees(derived)),
            smooth.decision_function(derived),
            plain.decision_function(rows[:, inputs.plain_columns]),
        ]
        return np.asarray(np.average(log_odds, axis=0, weights=blend) + np.log(rate))

    scores = np.zeros(problem.edges.shape)
    for chunk in _chunks(problem, part_of(progress, 0.85, 1)):
        scores.flat[chunk] = score(inputs.at(chunk))

    def rescore(edited: Problem, its_features: PairFeatures) -> Fit:
        its_inputs, its_scores = StackedInputs(edited, its_features, options.c, unwatched, like=inputs), scores.copy()
        for chunk in _chunks(edited, unwatched):
            rows = its_inputs.at(chunk)
            # The trees are slow, and an edit changes the inputs of few pairs.
            changed = problem.known.flat[chunk] | (_for_trees(rows) != _for_trees(inputs.at(chunk))).any(axis=1)
            if changed.any():
                its_scores.flat[chunk[changed]] = score(rows[changed])
        return replace(fit, scores=its_scores, shares=_shares(score, its_inputs, edited))

    # The training loss of boosting falls for ever, so it says nothing of when to stop.
    cut_short = f"it needs at least {_FEWEST_ITERATIONS} iterations" if options.iterations < _FEWEST_ITERATIONS else ""
    weights = dict(zip(features.names, inputs.weights.tolist(), strict=True))
    objective = dict(enumerate(losses, start=1))
    fit = Fit(scores, _shares(score, inputs, problem), weights, objective, cut_short, features.notes)
    return replace(fit, rescore=rescore)


def _chunks(problem: Problem, progress: Progress) -> Iterator[Indices]:
    unknown = np.flatnonzero(problem.unknown)
    for start in range(0, len(unknown), _CHUNK):
        yield unknown[start : start + _CHUNK]
        progress(min(start + _CHUNK, len(unknown)) / len(unknown))


def _shares(
    score: Callable[[Floats], Floats], inputs: StackedInputs, problem: Problem
) -> Callable[[int, int], dict[str, float]]:
    def shares(source: int, target: int) -> dict[str, float]:
        others = inputs.at(np.random.default_rng(0).choice(np.flatnonzero(problem.unknown), 1000))
        with threadpool_limits(1, "openmp"):
            typical, values = _shapley(score, inputs.at(np.array([source * problem.size + target]))[0], others)
        return {"a typical pair": typical, **dict(zip(inputs.names, values.tolist(), strict=True))}

    return shares


def _held_out_examples(
    problem: Problem, features: PairFeatures, rate: float, c: float, rng: np.random.Generator, progress: Progress
) -> Iterator[tuple[Floats, Mask]]:
    """Pairs hidden from their own inputs, so that the trees meet unseen nodes as they will when predicting."""
    for number in range(_HOLD_OUTS):
        inner, held = hold_out(problem, rng)
        if inner.edges.any() and held.any():
            # Without attributes the features come from the known edges, and so must not see the held ones.
            inner_features = PairFeatures.of(inner) if features.structural else features
            if inner_features.names == features.names:
                report = part_of(progress, number / _HOLD_OUTS, (number + 1) / _HOLD_OUTS)
                pairs, is_edge = _examples(problem, held, rate, rng)
                yield StackedInputs(inner, inner_features, c, report).at(pairs), is_edge


def _for_trees(rows: Floats) -> Floats:
    """Unknown becomes a value of its own, below the rest, since a column can be unknown for every pair."""
    return np.nan_to_num(rows, nan=-100)


def _examples(problem: Problem, among: Mask, rate: float, rng: np.random.Generator) -> tuple[Indices, Mask]:
    """Every edge, and that share of the non-edges."""
    pairs = np.flatnonzero(among & (problem.edges | (rng.random(among.shape) < rate)))
    return pairs, problem.edges.flat[pairs]


def _grow(rows: Floats, is_edge: Mask, leaves: int, options: Options, progress: Progress) -> Any:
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


def _loss_by_tree(trees: Any, rows: Floats, is_edge: Mask) -> list[float]:
    signs = np.where(is_edge, 1, -1)
    return [float(np.logaddexp(0, -signs * scores).sum()) for scores in trees.staged_decision_function(rows)]


def _shapley(score: Callable[[Floats], Floats], row: Floats, others: Floats) -> tuple[float, Floats]:
    """The mean score of other rows, and each input's sampled Shapley value. They add up to this row's score."""
    rng = np.random.default_rng(0)
    width = len(row)
    turn = rng.permuted(np.tile(np.arange(width), (_SHAPLEY_ORDERS, 1)), axis=1)
    starts = others[rng.integers(len(others), size=_SHAPLEY_ORDERS)]
    # Each walk swaps one input after another, from another row's value to this row's.
    walks = np.where(turn[:, None, :] < np.arange(width + 1)[:, None], row, starts[:, None, :])
    scores = score(walks.reshape(-1, width)).reshape(_SHAPLEY_ORDERS, -1)
    return float(scores[:, 0].mean()), np.take_along_axis(np.diff(scores), turn, axis=1).mean(axis=0)
