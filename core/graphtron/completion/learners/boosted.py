"""A blend of two sets of boosted trees: one on the pair features, and one on all of `StackedInputs`."""

from dataclasses import replace

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.features import PairFeatures
from graphtron.completion.learners.contract import Fit, Options
from graphtron.completion.learners.independent import logistic
from graphtron.completion.learners.stacking import StackedInputs
from graphtron.completion.learners.trees import grow, loss_by_tree, shapley
from graphtron.completion.problem import Problem
from graphtron.completion.splits import hold_out
from graphtron.jobs import Progress, part_of

_HOLD_OUTS = 6
_MOST_NON_EDGES = 50_000  # For the trees. Beyond it they learn from a sample, and their log-odds are corrected.
_CHUNK = 50_000
_PLAIN_SHARE = 0.35
_SETTLED = 0.01
_TOO_FEW = "Too few pairs are known to train the trees, so this is the logistic model alone."


def boosted(problem: Problem, options: Options, progress: Progress) -> Fit:
    rng = np.random.default_rng([options.seed, 4])
    features = PairFeatures.of(problem)
    rate = min(1.0, _MOST_NON_EDGES / np.count_nonzero(problem.known & ~problem.edges))
    # The stacked trees learn on pairs hidden from their inputs, so they meet unseen nodes as they will when predicting.
    parts = []
    for number in range(_HOLD_OUTS):
        inner, held = hold_out(problem, rng)
        if inner.edges.any() and held.any():
            report = part_of(progress, 0.3 * number / _HOLD_OUTS, 0.3 * (number + 1) / _HOLD_OUTS)
            # Without attributes the features come from the known edges, and so must not see the held ones.
            inner_features = PairFeatures.of(inner) if features.structural else features
            pairs, is_edge = _examples(problem, held, rate, rng)
            if inner_features.names == features.names:
                parts.append((StackedInputs(inner, inner_features, options, report).at(pairs), is_edge))
    if len({answer for _, is_edge in parts for answer in np.unique(is_edge)}) < 2:
        fit = logistic(problem, options, progress)
        return replace(fit, notes=(*fit.notes, _TOO_FEW))
    rows, is_edge = map(np.concatenate, zip(*parts, strict=True))
    stacked = grow(rows, is_edge, 8, options, part_of(progress, 0.3, 0.6))
    losses = loss_by_tree(stacked, rows, is_edge)

    inputs = StackedInputs(problem, features, options, part_of(progress, 0.6, 0.65))
    pairs, is_edge = _examples(problem, problem.known, rate, rng)
    own = len(features.names) - 1
    plain = grow(inputs.at(pairs)[:, :own], is_edge, 15, options, part_of(progress, 0.65, 0.85))
    # Trees on features made from the very edges that they predict would only learn those edges by heart.
    share = 0 if features.structural else _PLAIN_SHARE

    def score(rows: Floats) -> Floats:
        log_odds = share * plain.decision_function(rows[:, :own]) + (1 - share) * stacked.decision_function(rows)
        return np.asarray(log_odds + np.log(rate))

    scores = np.zeros(problem.size**2)
    for start in range(0, len(scores), _CHUNK):
        chunk = np.arange(start, min(start + _CHUNK, len(scores)))
        scores[chunk] = score(inputs.at(chunk))
        progress(0.85 + 0.15 * (chunk[-1] + 1) / len(scores))

    def shares(source: int, target: int) -> dict[str, float]:
        others = inputs.at(np.random.default_rng(0).choice(np.flatnonzero(problem.unknown), 1000))
        typical, values = shapley(score, inputs.at(np.array([source * problem.size + target]))[0], others)
        return {"a typical pair": typical, **dict(zip(inputs.names, values.tolist(), strict=True))}

    fall = 1 - losses[-1] / losses[len(losses) * 9 // 10 - 1]
    return Fit(
        scores.reshape(problem.size, -1),
        shares,
        weights=dict(zip(features.names, inputs.weights.tolist(), strict=True)),
        objective=dict(enumerate(losses, start=1)),
        unconverged=f"its training loss still fell by {fall:.1%} at the end, as is usual for boosting"
        * (fall > _SETTLED),
        notes=features.notes,
    )


def _examples(problem: Problem, among: Mask, rate: float, rng: np.random.Generator) -> tuple[Indices, Mask]:
    """Every edge, and that share of the non-edges."""
    pairs = np.flatnonzero(among & (problem.edges | (rng.random(among.shape) < rate)))
    return pairs, problem.edges.flat[pairs]
