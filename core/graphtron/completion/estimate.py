"""How far to trust a ranked list when the truth is unknown."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats
from graphtron.completion.learners.contract import Options
from graphtron.completion.problem import Problem
from graphtron.completion.result import complete
from graphtron.completion.splits import hold_out
from graphtron.errors import InputError
from graphtron.jobs import Progress, part_of, unwatched

HOLD_OUTS = 3


class Estimate(NamedTuple):
    """The share of real edges among the first r predictions, for r = 1, 2, …"""

    precision: Floats
    low: Floats  # The least and the most among the hold-outs.
    high: Floats
    held_edges: int


def estimate_precision(
    problem: Problem, method: str, ranks: int, options: Options | None = None, progress: Progress = unwatched
) -> Estimate | None:
    """Hide some known pairs, learn from the rest, and rank the hidden ones. None if too little is known for that.

    Rank r among the unknown pairs is matched to the same share of the way down the held pairs.
    """
    options = replace(options or Options(), count=0)
    rng = np.random.default_rng([options.seed, 5])
    depths = np.arange(1, ranks + 1) / problem.once(problem.unknown).sum()
    curves, held_edges = [], 0
    for number in range(HOLD_OUTS):
        inner, held = hold_out(problem, rng)
        try:
            result = complete(
                inner, method, options, progress=part_of(progress, number / HOLD_OUTS, (number + 1) / HOLD_OUTS)
            )
        except InputError:
            continue
        if (real := problem.edges[result.ranked(held)]).any():
            taken = np.clip(np.ceil(depths * len(real)).astype(int), 1, len(real))
            curves.append(np.cumsum(real)[taken - 1] / taken)
            held_edges += int(real.sum())
    if not curves or not ranks:
        return None
    return Estimate(np.mean(curves, axis=0), np.min(curves, axis=0), np.max(curves, axis=0), held_edges)
