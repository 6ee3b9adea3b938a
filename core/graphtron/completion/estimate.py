"""How far to trust a ranked list when the truth is unknown.

Some known pairs are hidden in the way that the unknown ones are, and the method is scored on them. Where the known
pairs cannot stand for the unknown ones, there is no estimate, and `why_no_estimate` gives the reason.
"""

from dataclasses import replace

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.attributes import NodeColumns, blanks, node_columns, with_blanks
from graphtron.completion.learners import ALL_METHODS
from graphtron.completion.learners.contract import COUNT, Options, as_options
from graphtron.completion.problem import Problem, check_problem
from graphtron.completion.result import Completion, complete
from graphtron.completion.scores import FEWEST_EDGES, Estimate
from graphtron.completion.splits import hold_out, is_scattered
from graphtron.errors import InputError, look_up
from graphtron.jobs import Progress, part_of, unwatched
from graphtron.phrases import quoted

HOLD_OUTS = 3
_RANKS = replace(COUNT, key="ranks")
_FEWEST_SCORED = 10  # Of a hold-out's best pairs. The top of a long list would otherwise rest on one or two.
_SURE, _LARGE = 4.0, 0.3  # A difference in standard errors, and in standard deviations.
_LIKELY = 3.0  # Standard errors.
_DENSEST_SAMPLE = 0.3


def estimate_precision(
    problem: Problem, method: str, ranks: int, options: Options | None = None, progress: Progress = unwatched
) -> Estimate | None:
    """Estimate how many predictions are right: hide some known pairs, learn from the rest, and rank the hidden ones.

    Parameters
    ----------
    problem, method, options, progress
        As for `complete`.
    ranks : int
        The length of the list of predictions.

    Notes
    -----
    Pairs that `edit` made known were picked, and are no sample. So the test is made on the problem before the edits,
    and the places that those pairs had in its list are then left out.

    Returns
    -------
    Estimate or None
        None if too few edges are known, or if the known pairs are so unlike the others that the test would mislead.
    """
    check_problem(problem)
    look_up(ALL_METHODS, method, "method")
    ranks, options = _RANKS.check(ranks), replace(as_options(options), count=0)
    if not ranks or _obstacle(problem.original or problem, method):
        return None
    if (original := problem.original) is not None:
        checked = int(problem.once(problem.known & original.unknown).sum())
        longer = min(ranks + checked, int(_RANKS.high))
        estimate = estimate_precision(original, method, longer, options, part_of(progress, 0, 0.75))
        before = estimate and complete(original, method, options, progress=part_of(progress, 0.75, 1))
        return without_checked(estimate, before, problem, ranks) if estimate and before else None
    rng = np.random.default_rng([options.seed, 5])
    curves, held_edges = [], 0
    for number in range(HOLD_OUTS):
        inner, held = hold_out(problem, rng)
        inner = _lacking_as_much(inner, problem, rng)
        try:
            report = part_of(progress, number / HOLD_OUTS, (number + 1) / HOLD_OUTS)
            scores = complete(inner, method, options, progress=report).scores
        except InputError:
            continue
        pairs = np.flatnonzero(problem.once(held))
        if (real := problem.edges.flat[pairs]).any():
            curves.append(_precision(scores.flat[pairs], real, _weights(problem, inner, pairs), ranks))
            held_edges += int(real.sum())
    if held_edges < FEWEST_EDGES:
        return None
    return Estimate(np.mean(curves, axis=0), np.min(curves, axis=0), np.max(curves, axis=0), held_edges)


def without_checked(estimate: Estimate, before: Completion, edited: Problem, ranks: int) -> Estimate:
    """From the estimate for the list in `before` to one for the first `ranks` of its pairs that are still unknown."""
    places = np.flatnonzero(edited.unknown[before.ranked(before.problem.unknown)])[:ranks]
    places = np.minimum(np.pad(places, (0, ranks - len(places)), constant_values=2**31), len(estimate.precision) - 1)

    def remaining(precision: Floats) -> Floats:
        chances = np.diff(precision * np.arange(1, len(precision) + 1), prepend=0)  # Of being real, at each place.
        return np.asarray(np.clip(np.cumsum(chances[places]) / np.arange(1, ranks + 1), 0, 1))

    curves = [remaining(curve) for curve in estimate[:3]]
    return Estimate(curves[0], np.min(curves, axis=0), np.max(curves, axis=0), estimate.held_edges)


def why_no_estimate(problem: Problem, method: str) -> str:
    """For when `estimate_precision` gives None."""
    reason = (
        _obstacle(problem.original or problem, method)
        or "too few edges are known to hide some of them and test on those"
    )
    return f"There is no estimate of how many are right: {reason}."


def _lacking_as_much(inner: Problem, problem: Problem, rng: np.random.Generator) -> Problem:
    """Each held node loses the attributes that an unobserved node, drawn at random, lacks."""
    held, unobserved = np.flatnonzero(problem.observed & ~inner.observed), np.flatnonzero(~problem.observed)
    if not len(unobserved):
        return inner
    models = rng.choice(unobserved, len(held))
    attributes = {
        name: with_blanks(values, held[blanks(values)[models]]) for name, values in problem.attributes.items()
    }
    return replace(inner, attributes=attributes)


def _weights(problem: Problem, inner: Problem, held: Indices) -> Floats:
    """How many unknown pairs each held pair stands for: those with as many unobserved ends, and as much known of
    the reverse. A hold-out has too few pairs between two unobserved nodes, which are the hardest."""

    def kinds(seen_by: Problem, pairs: Indices) -> Indices:
        sources, targets = np.divmod(pairs, problem.size)
        unobserved = (~seen_by.observed).astype(int)
        return np.asarray(2 * (unobserved[sources] + unobserved[targets]) + seen_by.known[targets, sources])

    unknown, of_held = kinds(problem, np.flatnonzero(problem.once(problem.unknown))), kinds(inner, held)
    weights = np.bincount(unknown, minlength=6)[of_held] / np.bincount(of_held, minlength=6)[of_held]
    return np.asarray(
        weights * len(unknown) / weights.sum() if weights.any() else np.full(len(held), len(unknown) / len(held))
    )


def _precision(scores: Floats, real: Mask, weights: Floats, ranks: int) -> Floats:
    """At each rank among the unknown pairs. Pairs with equal scores share their hits."""
    order = np.argsort(-scores, kind="stable")
    order = order[weights[order] > 0]
    reached, hits = np.cumsum(weights[order]), np.cumsum((weights * real)[order])
    ends = np.append(np.flatnonzero(np.diff(scores[order])), len(order) - 1)
    depths = np.clip(np.arange(1, ranks + 1), reached[min(_FEWEST_SCORED, len(order)) - 1], reached[-1])
    return np.asarray(np.interp(depths, np.r_[0, reached[ends]], np.r_[0, hits[ends]]) / depths)


def _obstacle(problem: Problem, method: str) -> str:
    """Why no hold-out of the known pairs can imitate the unknown ones. Empty if one can."""
    if not problem.unknown.any():
        return "every pair is known"
    columns = node_columns(problem)
    if method != "boosted" and not columns.structural and _look_alike(problem):
        return (
            "most unobserved nodes have no attributes, so this method scores their pairs alike and lists them in the "
            "order of the file. The method boosted also uses the known edges, and has an estimate"
        )
    if problem.pattern != "pairs":
        name = _differing_attribute(problem, columns)
        return name and f"the observed nodes differ from the others in {quoted(name)}, so a test on them would mislead"
    if not is_scattered(problem.known):
        return (
            "the known pairs are concentrated at some nodes, and are neither whole rows nor all pairs among some nodes"
        )
    if (problem.density > _DENSEST_SAMPLE and problem.known.sum() < problem.unknown.sum()) or _favours_edges(problem):
        return f"the known pairs, {problem.density:.0%} of them edges, seem to be picked and not drawn at random"
    name = _differing_pairs(problem, columns)
    return name and f"the known pairs differ from the others in {quoted(name)}, so a test on them would mislead"


def _favours_edges(problem: Problem) -> bool:
    """Whether nodes with more edges also have more known pairs, as in a list of the edges with some non-edges."""
    evidence = []
    for axis in (0, 1) if problem.directed else (0,):
        counts = problem.known.sum(axis=axis)
        rates = problem.edges.sum(axis=axis)[counts > 0] / counts[counts > 0]
        if len(rates) > 1 and rates.std() > 0 and counts[counts > 0].std() > 0:
            evidence.append(np.corrcoef(rates, counts[counts > 0])[0, 1] * len(rates) ** 0.5)
    return bool(evidence) and sum(evidence) / len(evidence) ** 0.5 > _LIKELY


def _look_alike(problem: Problem) -> bool:
    """Whether most unobserved nodes lack every attribute."""
    lacking = np.all([blanks(values) for values in problem.attributes.values()], axis=0)[~problem.observed]
    return 2 * int(lacking.sum()) > len(lacking)


def _differing_attribute(problem: Problem, columns: NodeColumns) -> str:
    """Among the nodes that have it. Blanks are imitated, and so are no obstacle."""
    for name, values in problem.attributes.items():
        filled, name = ~blanks(values), str(name)
        if name in columns.numbers:
            tested = [columns.numbers[name]]
        else:
            tested = [each for key, each in columns.indicators.items() if key.startswith(f"{name} = ")]
        if any(_differ(each[filled & problem.observed], each[filled & ~problem.observed]) for each in tested):
            return name
    return ""


def _differing_pairs(problem: Problem, columns: NodeColumns) -> str:
    known, unknown = problem.once(problem.known), problem.once(problem.unknown)
    for name, values in ({} if columns.structural else columns.numbers | columns.categories).items():
        apart = np.abs(values[:, None] - values)
        apart = (apart != 0).astype(float) if name in columns.categories else apart
        if _differ(apart[known], apart[unknown]):
            return name
    return ""


def _differ(some: Floats, others: Floats) -> bool:
    if min(len(some), len(others)) < 2:
        return False
    spread = np.concatenate([some, others]).std()
    error = spread * (1 / len(some) + 1 / len(others)) ** 0.5
    return bool(abs(some.mean() - others.mean()) > max(_SURE * error, _LARGE * spread))
