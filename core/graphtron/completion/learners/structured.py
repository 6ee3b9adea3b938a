"""The structured perceptron and the cutting plane, and what they share with DXG."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

import numpy as np

from graphtron.arrays import Floats
from graphtron.completion.learners.bundle import Bundle, Cut
from graphtron.completion.learners.contract import Fit, Options, linear_fit
from graphtron.completion.learners.independent import logistic, svm
from graphtron.completion.learners.iterates import NOTHING, LearnerState, tell
from graphtron.completion.model import DEGREE_WEIGHTS, MaxMarginModel, feasible
from graphtron.completion.problem import Problem
from graphtron.jobs import Progress, part_of, unwatched

_THIN = "The signal is weak, so errors on known non-edges were capped; without that the best model predicts nothing."
_FEWEST_STEPS = 100  # For the perceptron.
_ROUNDS, _GAP = 15, 0.01  # For the cutting plane.


def structured_fit(model: MaxMarginModel, weights: Floats, objective: Mapping[int, float], unconverged: str) -> Fit:
    fit = linear_fit(model.features, weights[:-2], objective, unconverged)
    degrees = model.completions.degrees
    penalties = dict(zip(DEGREE_WEIGHTS, weights[-2:].tolist(), strict=True)) if degrees is None else {}
    notes = (*fit.notes, _THIN) if model.candidates.parts > 1 else fit.notes
    return replace(fit, weights={**fit.weights, **penalties}, gains=model.gains(weights), degrees=degrees, notes=notes)


def signal_is_weak(problem: Problem) -> bool:
    """Whether a logistic model finds under a quarter of the very edges that it was trained on.

    Then the hinge is smallest for a model that predicts nothing, since non-edges far outnumber edges.
    """
    scores = logistic(problem, Options(), unwatched).scores[problem.known]
    is_edge = problem.edges[problem.known]
    return bool(is_edge[np.argsort(-scores, kind="stable")[: is_edge.sum()]].mean() < 0.25)


def perceptron(model: MaxMarginModel, options: Options, progress: Progress) -> Fit:
    """The averaged structured perceptron. The best completion takes the place of the true graph."""
    weights, total = np.zeros((2, len(model.names)))
    objective = {}
    tell(progress, model, LearnerState(0, weights, weights, NOTHING, NOTHING, None))
    for step in range(1, options.iterations + 1):
        v, z = model.argmax(model.completions, weights), model.argmax(model.candidates, weights)
        update = model.phi(model.completions, v) - model.phi(model.candidates, z)
        objective[step] = float(-weights @ update)  # How far the best graph outscores the best completion.
        progress(step / options.iterations)
        if np.allclose(update, 0):
            tell(progress, model, LearnerState(step, weights, weights, v, z, objective[step]))
            return structured_fit(model, weights, objective, "")
        tried, weights = weights, feasible(weights + update / model.edge_total)
        total += weights
        tell(progress, model, LearnerState(step, tried, total / step, v, z, objective[step]))
    # Weights that reproduce the known pairs are rare, so the average is the usual result and no cause for a warning.
    cut_short = f"it needs at least {_FEWEST_STEPS} iterations" if options.iterations < _FEWEST_STEPS else ""
    return structured_fit(model, total / options.iterations, objective, cut_short)


def cutting_plane(model: MaxMarginModel, options: Options, progress: Progress) -> Fit:
    """The transductive cutting plane: fix the completion v, solve the convex problem that is left, and repeat."""
    start = svm(model.problem, options, part_of(progress, 0, 0.1))
    weights = np.array([*start.weights.values(), 0, 0])
    tried, z = weights, NOTHING  # Of the latest cut.

    def cut_at(query: Floats) -> Cut:
        nonlocal tried, z
        tried, z = query, model.argmax(model.candidates, query, with_loss=True)
        return model.phi_and_loss(z)

    tell(progress, model, LearnerState(0, weights, weights, NOTHING, NOTHING, None))
    bundle = Bundle(cut_at, options.c, non_negative=2)
    objective: dict[int, float] = {}
    before = np.inf
    for done in range(_ROUNDS):
        v = model.argmax(model.completions, weights)
        for latest in islice(bundle.minimise(weights, model.phi(model.completions, v)), options.iterations):
            objective[len(objective) + 1] = latest.objective
            tell(progress, model, LearnerState(len(objective), tried, latest.weights, v, z, latest.objective, done + 1))
            progress(0.1 + 0.9 * done / _ROUNDS)
            if latest.gap <= _GAP:
                break
        weights = latest.weights
        if latest.objective >= (1 - _GAP / 2) * before:
            reason = "" if latest.gap <= _GAP else f"its last round left a gap of {latest.gap:.1%}"
            return structured_fit(model, weights, objective, reason)
        before = latest.objective
    return structured_fit(model, weights, objective, f"its objective was still falling after {_ROUNDS} rounds")
