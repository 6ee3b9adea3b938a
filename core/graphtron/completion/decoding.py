"""From a learner's scores to predicted edges, and to a ranking of every unknown pair that agrees with them."""

from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats, Mask
from graphtron.completion.inference.family import Family, Gains
from graphtron.completion.inference.flow import best_graph
from graphtron.completion.inference.prices import Prices, node_prices
from graphtron.completion.learners.contract import Fit, Options
from graphtron.completion.model import degree_cap
from graphtron.completion.problem import Degrees, Problem
from graphtron.errors import InputError
from graphtron.phrases import quoted


class Decoded(NamedTuple):
    edges: Mask
    scores: Floats
    prices: Prices
    notes: tuple[str, ...] = ()


def decode(problem: Problem, fit: Fit, options: Options) -> Decoded:
    unknown_pairs = int(problem.once(problem.unknown).sum())
    count = None
    if options.decoding == "count":
        count = min(options.count or problem.expected_edges, unknown_pairs)
    scores = fit.scores if problem.directed else (fit.scores + fit.scores.T) / 2
    if fit.gains is None and problem.pins is None:
        return _by_rank(problem, scores, count)
    if fit.degrees is not None:
        _check_reachable(problem, fit.degrees)
    cap = problem.size - 1 if fit.gains is None else degree_cap(problem)
    family = Family(problem.unknown, problem.edges, cap, fit.degrees, pins=None if fit.degrees else problem.pins)
    gains = Gains(*(_stretched(each, cap) for each in fit.gains or np.zeros((2, cap))))
    decoded = _by_flow(problem, scores, gains, family, count)
    return decoded._replace(notes=(*decoded.notes, *_unmet_pins(problem, decoded.edges)))


def _check_reachable(problem: Problem, degrees: Degrees) -> None:
    taken = Degrees.of(problem.edges)
    if (taken.outgoing > degrees.outgoing).any() or (taken.incoming > degrees.incoming).any():
        raise InputError("A node has more known edges than its true degree. Give `truth.given(problem).degrees`.")


def _stretched(gains: Floats, cap: int) -> Floats:
    """An edit can raise the cap beyond the one that the gains were learned for. They fall in equal steps."""
    if len(gains) < 2 or len(gains) == cap:
        return gains
    return np.asarray(gains[0] + (gains[1] - gains[0]) * np.arange(cap))


def _unmet_pins(problem: Problem, predicted: Mask) -> list[str]:
    if problem.pins is None:
        return []
    reached, notes = Degrees.of(problem.edges | predicted), []
    sides = {
        "out-degree": (problem.pins.outgoing, reached.outgoing),
        "in-degree": (problem.pins.incoming, reached.incoming),
    }
    for name, (pins, degrees) in (sides if problem.directed else {"degree": sides["out-degree"]}).items():
        notes += [
            f"The {name} of {quoted(problem.nodes[node])} is {degrees[node]:,}: the known pairs and the other "
            f"degrees do not allow its pin of {pins[node]:,}."
            for node in np.flatnonzero((pins >= 0) & (pins != degrees)).tolist()
        ]
    return notes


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
    if arcs is not None:
        owed = family.owed()
        arcs = max(arcs, int(owed.outgoing.sum() + owed.incoming.sum()))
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
    pinned = family.pinned()[0]
    limits = limits if family.pins is None else np.where(pinned, family.pins.outgoing, limits)
    room = limits - (edges | family.fixed).sum(axis=1)
    halves = np.argwhere(np.triu(arcs ^ arcs.T))
    wanted = len(halves) // 2
    for j, k in halves[np.lexsort((-scores[tuple(halves.T)], -pinned[halves].sum(axis=1)))]:
        if (wanted > 0 or pinned[j] or pinned[k]) and room[j] > 0 and room[k] > 0:
            edges[j, k] = edges[k, j] = True
            room[[j, k]] -= 1
            wanted -= 1
    return edges
