"""The transductive cutting plane: fix the completion v, solve the convex problem that is left, and repeat."""

from itertools import islice

import numpy as np

from graphtron.completion.learners.bundle import Bundle
from graphtron.completion.learners.contract import Fit, Options
from graphtron.completion.learners.independent import svm
from graphtron.completion.learners.structured import structured_fit
from graphtron.completion.model import MaxMarginModel
from graphtron.jobs import Progress, part_of

_ROUNDS = 15
_GAP = 0.01


def cutting_plane(model: MaxMarginModel, options: Options, progress: Progress) -> Fit:
    start = svm(model.problem, options, part_of(progress, 0, 0.1))
    weights = np.array([*start.weights.values(), 0, 0])
    bundle = Bundle(model.worst_candidate, options.c, non_negative=2)
    objective: dict[int, float] = {}
    before = np.inf
    for done in range(_ROUNDS):
        completion = model.best(model.completions, weights)
        for latest in islice(bundle.minimise(weights, completion), options.iterations):
            objective[len(objective) + 1] = latest.objective
            progress(0.1 + 0.9 * done / _ROUNDS)
            if latest.gap <= _GAP:
                break
        weights = latest.weights
        if latest.objective >= (1 - _GAP / 2) * before:
            reason = "" if latest.gap <= _GAP else f"its last round left a gap of {latest.gap:.1%}"
            return structured_fit(model, weights, objective, reason)
        before = latest.objective
    return structured_fit(model, weights, objective, f"its objective was still falling after {_ROUNDS} rounds")
