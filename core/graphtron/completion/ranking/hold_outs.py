"""Hiding known edges, to learn from them and to estimate the precision of a list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.ranking.link_graph import LinkGraph
from graphtron.completion.scores import FEWEST_EDGES, Estimate
from graphtron.settings import Number

HELD_SHARE = 0.05  # With a tenth, the rest is so much sparser that the estimate is up to 10 points too low.
MISSING = Number(
    "missing-share",
    "Share of links missing",
    0.1,
    "How many of the true links you think the graph lacks. Only the estimate of precision depends on it.",
    0.01,
    0.5,
    0.01,
)
_SHORTEST = 10  # Shorter lists get the estimate of this length, since theirs would be mostly noise.
ASSUMPTION = (
    "The estimate assumes that {:.0%} of the true links are missing, and that they resemble edges hidden at random."
)


class Tested(NamedTuple):
    """One hold-out's list, best first."""

    hits: Mask  # Whether each pair is one of the hidden edges.
    held_edges: int


def hold_out_count(graph: LinkGraph) -> int:
    return int(np.clip(round(120_000 / max(len(graph.listed), 1)), 3, 20))


def hold_outs(graph: LinkGraph, count: int, seed: int) -> Iterator[tuple[LinkGraph, Indices]]:
    """Each has a different twentieth of the listed edges hidden, and no answers."""
    parts = round(1 / HELD_SHARE)
    part = np.random.default_rng([seed, 2]).permutation(len(graph.listed)) % parts
    for number in range(min(count, parts, len(graph.listed))):
        kept = part != number
        yield replace(graph, listed=graph.listed[kept], weights=graph.weights[kept], answers={}), graph.listed[~kept]


def found_by_depth(hits: Mask) -> Floats:
    """The number of hidden edges that are ranked above the first, second, … pair that is not one."""
    return np.asarray(np.cumsum(hits)[~hits], dtype=float)


def estimate(graph: LinkGraph, tests: Sequence[Tested], ranks: int, missing: float) -> Estimate | None:
    """It is shorter than `ranks` if the hold-outs' lists are.

    A hold-out's list has three kinds of pair: hidden edges, links that are really missing, and non-edges. Without the
    hidden edges it is like the user's list. Wherever it has hidden edges, missing links are assumed to be as common,
    in proportion to their numbers. The pairs with an answer are assumed to have been the first on the user's list.
    """
    held_edges, checked = sum(test.held_edges for test in tests), len(graph.answers)
    depth = min([max(ranks, _SHORTEST) + checked, *(int((~test.hits).sum()) for test in tests)])
    if held_edges < 3 * FEWEST_EDGES or depth <= checked:
        return None
    missing_links = missing / (1 - missing) * len(graph.listed)
    found = np.array([found_by_depth(test.hits)[:depth] * missing_links / test.held_edges for test in tests])

    def precision(real: Floats) -> Floats:
        real = np.r_[0, np.minimum(real, np.arange(1, depth + 1))]
        lengths = np.arange(1, min(ranks, depth - checked) + 1).clip(min(_SHORTEST, depth - checked))
        return np.asarray(((real[checked + lengths] - real[checked]) / lengths).clip(max=1))

    each = [precision(real) for real in found]
    mean = precision(found.mean(axis=0))
    return Estimate(mean, np.min([mean, *each], axis=0), np.max([mean, *each], axis=0), held_edges)
