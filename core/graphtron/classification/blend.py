"""Fitting: each method is cross-validated, and the methods are blended by how well they predict held-out labels.

The blend is a softmax of weights times the methods' log-probabilities. The weights also set the confidence, so one
method alone gets a single weight, which calibrates it.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.classification.logistic import softmax
from graphtron.classification.methods import AUTO, METHODS, Model
from graphtron.classification.problem import FOLDS, LabelProblem
from graphtron.classification.spreading import Scores
from graphtron.jobs import Progress, unwatched

_DOUBT = 0.01  # Added to every share, so that no method alone can rule a class out.
# A few labels cannot fix five weights. So against the summed log loss, the weights are pulled towards the methods with
# the most right answers, and their sum weakly towards 1.
_PULL, _PULL_ON_SUM = 3.0, 0.05
_STRUCTURE_PRIOR = 0.02  # Degrees seldom give the class, and with few labels they fit it by chance.
_MOST_WEIGHING_CELLS = 50_000  # Nodes times classes.
_TIE = 1e-6
_EVERY_NODE = slice(None)


@dataclass(frozen=True, eq=False)
class LabelFit:
    """Plain data, so that a worker can send it. Classes are numbered as in `LabelProblem.classes`."""

    shares: Scores  # As in `Evidence`. At a known node, they come from the fit that did not see its label.
    weights: dict[str, float]  # By method.
    guesses: dict[str, Indices]  # Each method's own, likewise. −1 is undecided.
    coefficients: dict[str, Floats]  # Of the methods that are regressions.


def guesses_of(shares: Scores) -> Indices:
    """The leading class at each node. −1 if there is none, or if two lead together."""
    leading = shares >= shares.max(axis=0) * (1 - _TIE)
    numbers = np.arange(1, len(shares) + 1, dtype=np.int16)
    guesses: Indices = np.einsum("c,cn->n", numbers, leading) * (leading.sum(axis=0, dtype=np.int16) == 1) - 1
    return guesses


def methods_for(problem: LabelProblem, method: str) -> list[str]:
    if method != AUTO:
        return [method]
    has_attributes, has_edges = bool(problem.features.titles), problem.graph.edge_count > 0
    usable = [name for name, each in METHODS.items() if each.blended and (has_attributes or not each.needs_attributes)]
    return usable if has_edges or not has_attributes else ["attributes"]


def guess_alone(problem: LabelProblem, method: str) -> Indices:
    """One method's guesses need no cross-validation."""
    return guesses_of(METHODS[method].model(problem)(np.ones(len(problem.known), dtype=bool), _EVERY_NODE).shares)


def fit_labels(problem: LabelProblem, method: str, progress: Progress = unwatched) -> LabelFit:
    with _thread_pools().limit(limits=1, user_api="blas"):  # On these small matrices, threads triple the time.
        return _fit(problem, method, progress)


@cache
def _thread_pools() -> Any:
    import scipy.optimize  # noqa: F401  It loads a BLAS of its own.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _fit(problem: LabelProblem, method: str, progress: Progress) -> LabelFit:
    names, known = methods_for(problem, method), problem.known
    logs, guesses, coefficients = (
        np.empty((len(names), len(problem.classes), problem.graph.node_count), "f4"),
        {},
        dict[str, Floats](),
    )
    decided = np.zeros(problem.graph.node_count, dtype=bool)
    for done, name in enumerate(names):
        model = METHODS[name].model(problem)
        shares, weights = model(np.ones(len(known), dtype=bool), _EVERY_NODE)
        for fold in range(FOLDS):
            progress((done + (fold + 1) / (FOLDS + 1)) / len(names))
            _hold_out(problem, model, fold, shares)
        guesses[name] = guesses_of(shares)
        # Every node has a degree, so in a blend that alone must not count as evidence.
        if name != "structure" or len(names) == 1:
            decided |= shares.any(axis=0)
        np.log1p(shares / _DOUBT, out=logs[done])
        coefficients |= {} if weights is None else {name: weights}

    held_out, rows = logs[:, :, known].astype(float), _rows_to_weigh(problem, decided)
    prior = np.array([_STRUCTURE_PRIOR if name == "structure" else 1.0 for name in names])
    blend = _weights(held_out, problem.targets, rows, prior)
    shares = softmax(np.einsum("m,mcn->cn", blend.astype(np.float32), logs))
    for fold in range(FOLDS):  # The weights must not have seen a held-out label either.
        inside = problem.folds == fold
        without = _weights(held_out, problem.targets, rows & ~inside, prior, blend)
        shares[:, known[inside]] = softmax(np.tensordot(without, held_out[:, :, inside], 1))
    return LabelFit(shares * decided, dict(zip(names, blend.tolist(), strict=True)), guesses, coefficients)


def _hold_out(problem: LabelProblem, model: Model, fold: int, shares: Scores) -> None:
    if (inside := problem.folds == fold).any():
        shares[:, problem.known[inside]] = model(~inside, problem.known[inside]).shares


def _rows_to_weigh(problem: LabelProblem, decided: Mask) -> Mask:
    """No method can predict the only node of a class, so such a node says nothing about which is better."""
    targets = problem.targets
    drawn = np.random.default_rng([problem.seed, 3]).permutation(len(targets))
    return (
        (np.bincount(targets)[targets] > 1)
        & decided[problem.known]
        & (drawn * len(problem.classes) < _MOST_WEIGHING_CELLS)
    )


def _weights(logs: Floats, targets: Indices, rows: Mask, prior: Floats, start: Floats | None = None) -> Floats:
    """`logs` has the axes method, class and known node."""
    from scipy.optimize import minimize

    logs = logs[:, :, rows]
    right = np.array([np.sum(guesses_of(each) == targets[rows]) for each in logs])
    usual = prior * np.exp(right - right.max())
    usual /= usual.sum()
    pull = np.eye(len(usual)) - usual[:, None]  # Gives how far the weights are from those proportions.
    pull = _PULL * pull.T @ pull + _PULL_ON_SUM
    own, flat = (targets[rows], np.arange(rows.sum())), logs.reshape(len(logs), -1)
    size = max(rows.sum(), 1)

    def loss(weights: Floats) -> tuple[float, Floats]:
        errors, away = softmax((weights @ flat).reshape(logs.shape[1:])), weights - usual
        total = away @ pull @ away - np.log(errors[own] + 1e-300).sum()
        errors[own] -= 1
        return total / size, (flat @ errors.ravel() + 2 * pull @ away) / size

    # A method alone keeps a small weight, so that its guesses stay its own.
    bounds = [(0.0 if len(logs) > 1 else 0.05, None)] * len(logs)
    found = minimize(loss, usual if start is None else start, jac=True, bounds=bounds, options={"ftol": 1e-7})
    return np.asarray(found.x if found.x.any() else usual * 0.05)
