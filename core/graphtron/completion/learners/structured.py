"""What the three structured learners share."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from graphtron.arrays import Floats
from graphtron.completion.learners.contract import Fit, Options, linear_fit
from graphtron.completion.learners.independent import logistic
from graphtron.completion.model import DEGREE_WEIGHTS, MaxMarginModel
from graphtron.completion.problem import Problem
from graphtron.jobs import unwatched

_THIN = "The signal is weak, so errors on known non-edges were capped; without that the best model predicts nothing."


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
