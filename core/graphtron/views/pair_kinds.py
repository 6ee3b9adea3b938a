"""The kinds of pair that the pictures tell apart, by colour and by shape."""

from typing import NamedTuple

from graphtron.arrays import Mask
from graphtron.completion import Completion, Problem, Truth
from ui.widgets.charts import GREY, RED, TEAL


class Kind(NamedTuple):
    name: str
    colour: str
    marker: str
    dash: str
    symbol: str  # The marker, in a key.


# Blue, red and yellow stay apart under the common kinds of colour blindness.
OBSERVED = Kind("observed edge", GREY, "square", "solid", "■")
HIT = Kind("hit", "#2f74dd", "circle", "solid", "●")
FALSE = Kind("false edge (not real)", RED, "x", "dash", "✖")
MISSED = Kind("missed edge (not predicted)", "#d99e00", "diamond-open", "dot", "◇")
HIDDEN = Kind("hidden edge", TEAL, "square", "solid", "■")
PREDICTED = HIT._replace(name="predicted edge")

Layers = dict[Kind, Mask]


def observed(problem: Problem) -> Layers:
    return {OBSERVED: problem.edges}


def completed(result: Completion, truth: Truth | None) -> Layers:
    problem, predicted = result.problem, result.predicted
    if truth is None:
        return observed(problem) | {PREDICTED: predicted}
    missed = truth.edges & problem.unknown & ~predicted
    return observed(problem) | {MISSED: missed, FALSE: predicted & ~truth.edges, HIT: predicted & truth.edges}


def true(problem: Problem, truth: Truth) -> Layers:
    return observed(problem) | {HIDDEN: truth.edges & problem.unknown}
