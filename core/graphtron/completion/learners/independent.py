"""Learners that take each pair on its own."""

from itertools import islice

import numpy as np
from scipy import optimize, special

from graphtron.arrays import Floats, Mask
from graphtron.completion.features import PairFeatures
from graphtron.completion.learners.bundle import Bundle, Cut
from graphtron.completion.learners.contract import Fit, Options, linear_fit
from graphtron.completion.problem import Problem
from graphtron.jobs import Progress

NON_EDGE_WEIGHT = 0.2
_GAP = 0.002


def empty(problem: Problem, options: Options, progress: Progress) -> Fit:
    progress(1)
    return Fit(np.zeros((problem.size, problem.size)), lambda source, target: {})


def svm(problem: Problem, options: Options, progress: Progress) -> Fit:
    """The hinge loss, minimised by cutting planes, which give an objective curve and a certified gap."""
    features = PairFeatures.of(problem)
    known, is_edge = _training(problem, features)
    signs, costs = np.where(is_edge, 1.0, -1.0), np.where(is_edge, 1.0, NON_EDGE_WEIGHT)

    def cut_at(weights: Floats) -> Cut:
        violated = np.flatnonzero(signs * known.scores(weights) < 1)
        return known.at(violated).total(-(signs * costs)[violated]), float(costs[violated].sum())

    origin, objective = np.zeros(len(features.names)), {}
    for number, latest in enumerate(islice(Bundle(cut_at, options.c).minimise(origin, origin), options.iterations), 1):
        objective[number] = latest.objective
        progress(number / options.iterations)
        if latest.gap <= _GAP:
            return linear_fit(features, latest.weights, objective, "")
    return linear_fit(features, latest.weights, objective, f"its objective may still be {latest.gap:.1%} too high")


def logistic(problem: Problem, options: Options, progress: Progress) -> Fit:
    features = PairFeatures.of(problem)
    return linear_fit(features, *logistic_weights(*_training(problem, features), options, progress))


def logistic_weights(
    known: PairFeatures, is_edge: Mask, options: Options, progress: Progress, extra: Floats | None = None
) -> tuple[Floats, dict[int, float], str]:
    """Also the objective curve, and why it is unconverged if it is. The weights of `extra` columns come last."""
    more = np.zeros((len(is_edge), 0)) if extra is None else extra
    split = len(known.names)
    objective: dict[int, float] = {}

    def value_and_slope(weights: Floats) -> tuple[float, Floats]:
        scores = known.scores(weights[:split]) + more @ weights[split:]
        errors = special.expit(scores) - is_edge
        loss = np.logaddexp(0, scores).sum() - scores[is_edge].sum()
        slope = np.concatenate([known.total(errors), errors @ more])
        return weights @ weights / 2 + options.c * loss, weights + options.c * slope

    def record(intermediate_result: optimize.OptimizeResult) -> None:
        objective[len(objective) + 1] = float(intermediate_result.fun)
        progress(len(objective) / options.iterations)

    limits = {"maxiter": options.iterations, "ftol": 1e-7, "maxcor": 30}
    start = np.zeros(split + more.shape[1])
    result = optimize.minimize(value_and_slope, start, jac=True, method="L-BFGS-B", callback=record, options=limits)
    return result.x, objective, "" if result.success else "its objective was still falling"


def _training(problem: Problem, features: PairFeatures) -> tuple[PairFeatures, Mask]:
    pairs = np.flatnonzero(problem.once(problem.known))
    return features.at(pairs), problem.edges.flat[pairs]
