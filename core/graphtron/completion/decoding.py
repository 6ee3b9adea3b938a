"""From a learner's scores to predicted edges, and to a ranking of every unknown pair that agrees with them."""

from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats, Mask
from graphtron.completion.inference.family import Family, Gains
from graphtron.completion.inference.flow import best_graph
from graphtron.completion.inference.prices import Prices, node_prices
from graphtron.completion.learners.contract import Fit, Options
from graphtron.completion.model import degree_cap
from graphtron.completion.problem import Problem


class Decoded(NamedTuple):
    edges: Mask
    scores: Floats
    prices: Prices
    notes: tuple[str, ...] = ()


def decode(problem: Problem, fit: Fit, options: Options) -> Decoded:
    unknown_pairs = int(problem.once(problem.unknown).sum())
    count = None
    if options.decoding == "count":
        count = min(options.count or round(problem.density * unknown_pairs), unknown_pairs)
    scores = fit.scores if problem.directed else (fit.scores + fit.scores.T) / 2
    if fit.gains is None:
        return _by_rank(problem, scores, count)
    return _by_flow(
        problem, scores, fit.gains, Family(problem.unknown, problem.edges, degree_cap(problem), fit.degrees), count
    )


def _by_rank(problem: Problem, scores: Floats, count: int | None) -> Decoded:
    pairs = np.flatnonzero(problem.once(problem.unknown))
    values = scores.flat[pairs]
    ranked = np.argsort(-values, kind="stable")
    chosen = pairs[values > 0] if count is None else pairs[ranked[:count]]
    threshold = 0.0 if count is None else float(values[ranked[max(count - 1, 0) : count + 1]].mean())
    edges = np.zeros_like(problem.edges)
    edges.flat[chosen] = True
    prices = Prices(np.zeros(problem.size), np.zeros(problem.size), threshold)
    return Decoded(edges if problem.directed else edges | edges.T, prices.reduced(scores), prices)


def _by_flow(problem: Problem, scores: Floats, gains: Gains, family: Family, count: int | None) -> Decoded:
    arcs = None if count is None else count * (1 if problem.directed else 2)
    edges = np.zeros_like(problem.edges)
    edges.flat[best_graph(scores, gains, family, arcs).pairs] = True
    prices = node_prices(scores, gains, family, edges, counted=count is not None)
    notes = []
    if arcs is not None and family.degrees is None and edges.sum() < arcs:
        notes.append(f"Degrees are capped at {family.cap}, which leaves room for fewer edges than were asked for.")
    if not problem.directed:
        both_ends = (prices.outgoing + prices.incoming) / 2
        prices = Prices(both_ends, both_ends, prices.threshold)
        edges = _rounded(edges, prices.reduced(scores), family)
        notes.append("On an undirected graph the flow is a relaxation that is then rounded, so it is approximate.")
    reduced = prices.reduced(scores)
    # Chosen and unchosen pairs can tie at 0 to within rounding. The chosen ones rank first.
    nudge = 1e-6 * (np.abs(reduced).max() or 1)
    return Decoded(edges, np.where(edges, np.maximum(reduced, nudge), np.minimum(reduced, 0)), prices, tuple(notes))


def _rounded(arcs: Mask, scores: Floats, family: Family) -> Mask:
    """Keep the pairs chosen in both directions, and the better half of those chosen in one, as degrees allow."""
    edges = arcs & arcs.T
    limits = family.cap if family.degrees is None else family.degrees.outgoing
    room = limits - (edges | family.fixed).sum(axis=1)
    halves = np.argwhere(np.triu(arcs ^ arcs.T))
    wanted = len(halves) // 2
    for j, k in halves[np.argsort(-scores[tuple(halves.T)], kind="stable")]:
        if wanted and room[j] > 0 and room[k] > 0:
            edges[j, k] = edges[k, j] = True
            room[[j, k]] -= 1
            wanted -= 1
    return edges
