"""The averaged structured perceptron, with the best completion standing in for the true graph."""

import numpy as np

from graphtron.completion.learners.contract import Fit, Options
from graphtron.completion.learners.structured import structured_fit
from graphtron.completion.model import MaxMarginModel, feasible
from graphtron.jobs import Progress

_FEWEST_STEPS = 100


def perceptron(model: MaxMarginModel, options: Options, progress: Progress) -> Fit:
    weights, total = np.zeros((2, len(model.names)))
    objective = {}
    for step in range(1, options.iterations + 1):
        update = model.best(model.completions, weights) - model.best(model.candidates, weights)
        objective[step] = float(-weights @ update)  # How far the best graph outscores the best completion.
        progress(step / options.iterations)
        if np.allclose(update, 0):
            return structured_fit(model, weights, objective, "")
        weights = feasible(weights + update / model.edge_total)
        total += weights
    # Weights that reproduce the known pairs are rare, so the average is the usual result and no cause for a warning.
    cut_short = f"it needs at least {_FEWEST_STEPS} iterations" if options.iterations < _FEWEST_STEPS else ""
    return structured_fit(model, total / options.iterations, objective, cut_short)
