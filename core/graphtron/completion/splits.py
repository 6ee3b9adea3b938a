"""Which pairs are known: drawn at random, or stated by the user."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.completion.direction import returned_arcs_note
from graphtron.completion.network import Network, as_network
from graphtron.completion.problem import Pattern, Problem, Truth
from graphtron.errors import InputError
from graphtron.graphs.missing import is_missing
from graphtron.phrases import quoted
from graphtron.settings import Choice, Number, seed_setting

SHARE = Number(
    "share",
    "Observed share",
    0.5,
    "The share of the nodes, rows or pairs that is observed. Half the nodes is a quarter of the pairs.",
    0.01,
    0.99,
    0.01,
)
SPLIT = Choice(
    "split",
    "What is observed",
    "nodes",
    "The paper observes all pairs among some of the nodes. A survey observes whole rows.",
    {"nodes": "Pairs among random nodes", "rows": "Random whole rows", "pairs": "Random pairs"},
)
SPLIT_SEED = seed_setting("split_seed", "Split seed", "The seed that chooses the observed pairs.")
_TRAINING_SHARE = 0.7

Pairs = Mapping[tuple[Hashable, Hashable], bool]
_MOST_DISPERSION = 2.0  # The variance of the nodes' numbers of known pairs, over that of pairs drawn at random.
_NEARLY_WHOLE = 0.9


def split(network: Any, share: float = 0.5, by: str = "nodes", seed: int = 0) -> tuple[Problem, Truth]:
    """Hide a random part of a graph, so that a method can be tested on it.

    Parameters
    ----------
    network : Network, Graph, networkx graph, SciPy or NumPy matrix, or pandas frame of edges
    share : float
        The share of the nodes, rows or pairs that stays known. Half the nodes is a quarter of the pairs.
    by : {"nodes", "rows", "pairs"}
        What stays known: all pairs among some nodes (as in the paper), all that start at some nodes, or random pairs.
    seed : int

    Returns
    -------
    problem : Problem
    truth : Truth
    """
    network, pattern = as_network(network), SPLIT.check(by)
    rng = np.random.default_rng([SPLIT_SEED.check(seed), 3])
    size, share, sampled = len(network.nodes), SHARE.check(share), None
    if pattern == "pairs":
        known = _some_pairs(~np.eye(size, dtype=bool), network.directed, share, rng)
    else:
        sampled = _some_nodes(np.ones(size, dtype=bool), share, rng)
        known = block(size, np.flatnonzero(sampled), pattern, network.directed)
    return _observe(network, known, pattern, sampled), Truth(network.edges)


def known_nodes(network: Any, nodes: Iterable[Hashable], pairs: Pairs | None = None) -> tuple[Problem, Truth | None]:
    """Make a problem in which every pair among some nodes is known.

    Parameters
    ----------
    network : Network, or any graph that `split` takes
    nodes : iterable
        The nodes' names, or True or False for each node.
    pairs : optional
        More known pairs, as for `known_pairs`.

    Returns
    -------
    problem : Problem
    truth : Truth or None
        None if the network has no edge outside the known pairs.
    """
    return _stated(as_network(network), "nodes", nodes, pairs)


def known_rows(network: Any, nodes: Iterable[Hashable], pairs: Pairs | None = None) -> tuple[Problem, Truth | None]:
    """Make a problem in which every pair that starts at one of `nodes` is known, as when they answered a survey.

    The parameters and the results are those of `known_nodes`.
    """
    return _stated(as_network(network), "rows", nodes, pairs)


def known_pairs(network: Any, pairs: Pairs) -> tuple[Problem, Truth | None]:
    """Make a problem from a list of pairs that are known to be present or absent.

    Parameters
    ----------
    network : Network, or any graph that `split` takes
    pairs : mapping, list or DataFrame
        `{(source, target): True or False}`, or rows of those three values. A present pair is added to the network.
        An absent pair that is an edge of the network raises `InputError`.

    Returns
    -------
    problem, truth
        As for `known_nodes`.
    """
    network, known = _with_pairs(as_network(network), pairs)
    return _observe(network, known, *recognise(known, network.directed)), _truth_beyond(network, known)


def hold_out(problem: Problem, rng: np.random.Generator) -> tuple[Problem, Mask]:
    """A smaller problem in the same pattern, and the known pairs that it lacks. Pairs outside the pattern stay."""
    if problem.pattern == "pairs":
        kept, sampled = _some_pairs(problem.known, problem.directed, _TRAINING_SHARE, rng), None
    else:
        sampled = _some_nodes(problem.observed, _TRAINING_SHARE, rng)
        whole, part = (
            block(problem.size, np.flatnonzero(nodes), problem.pattern, problem.directed)
            for nodes in (problem.observed, sampled)
        )
        kept = problem.known & (part | ~whole)
    held = problem.known & ~kept

    def without_held(whole: Problem) -> Problem:
        original = whole.original and without_held(whole.original)
        return replace(whole, known=whole.known & ~held, edges=whole.edges & ~held, sampled=sampled, original=original)

    return without_held(problem), held


def _some_nodes(among: Mask, share: float, rng: np.random.Generator) -> Mask:
    units = np.flatnonzero(among)
    return np.isin(np.arange(len(among)), rng.permutation(units)[: int(share * len(units) + 0.5)])


def _some_pairs(among: Mask, directed: bool, share: float, rng: np.random.Generator) -> Mask:
    known = _some_nodes((among if directed else np.triu(among)).ravel(), share, rng).reshape(among.shape)
    return known if directed else known | known.T


def _stated(
    network: Network, pattern: Pattern, nodes: Iterable[Hashable], pairs: Pairs | None
) -> tuple[Problem, Truth | None]:
    size, positions = len(network.nodes), _positions(network, nodes)
    known = block(size, positions, pattern, network.directed)
    if pairs is not None:
        network, listed = _with_pairs(network, pairs)
        known |= listed
    return _observe(network, known, pattern, np.isin(np.arange(size), positions)), _truth_beyond(network, known)


def _positions(network: Network, nodes: Any) -> Indices:
    """From a list of nodes, or from True or False for each node."""
    marks = dict(nodes.items()) if hasattr(nodes, "items") and getattr(nodes, "ndim", 1) == 1 else None
    values = list(nodes if marks is None else marks.values()) if np.iterable(nodes) else nodes
    if not (isinstance(values, list) and values and all(isinstance(each, bool | np.bool_) for each in values)):
        return network.indices(nodes if isinstance(nodes, Mapping) else values)
    if marks is not None:
        return network.indices([node for node, marked in marks.items() if marked])
    if len(values) != len(network.nodes):
        raise InputError(f"Expected True or False for each of {len(network.nodes):,} nodes, got {len(values):,}.")
    return np.flatnonzero(values)


def _with_pairs(network: Network, pairs: Any) -> tuple[Network, Mask]:
    """The network with the present pairs as edges, and which pairs are listed."""
    rows = pair_rows(pairs)
    known, edges = np.zeros_like(network.edges), network.edges.copy()
    sources, targets = (network.indices([row[end] for row in rows]) for end in (0, 1))
    present = np.array([row[2] for row in rows], dtype=bool)
    known[sources, targets] = True
    edges[sources[present], targets[present]] = True
    if not network.directed:
        known, edges = known | known.T, edges | edges.T
    for row, denied in zip(rows, edges[sources, targets] & ~present, strict=True):
        if denied:
            raise InputError(f"{quoted(row[0])}–{quoted(row[1])} is listed both as an edge and as absent.")
    np.fill_diagonal(known, False)
    np.fill_diagonal(edges, False)
    return replace(network, edges=edges), known


def pair_rows(pairs: Any, may_be_none: bool = False) -> list[tuple[Any, Any, Any]]:
    try:
        if hasattr(pairs, "itertuples"):
            named = {"source", "target", "present"} <= set(pairs.columns)
            pairs = (pairs[["source", "target", "present"]] if named else pairs).itertuples(index=False)
        rows = ((*pair, answer) for pair, answer in pairs.items()) if hasattr(pairs, "items") else pairs
        answers = [(source, target, answer) for source, target, answer in rows]
    except (TypeError, ValueError):
        raise InputError(
            "Give the known pairs as {(source, target): True or False}, or as rows of those three."
        ) from None
    for source, target, answer in answers:
        if answer is None and may_be_none:
            continue
        if is_missing(answer) or not isinstance(answer, Real | np.bool_):
            raise InputError(f"The pair {quoted(source)}–{quoted(target)} has {quoted(answer)}. Write True or False.")
    return answers


def _observe(network: Network, known: Mask, pattern: Pattern, sampled: Mask | None) -> Problem:
    notes = [network.one_way.warning if network.one_way else None]
    if network.directed and (network.edges & ~known).any():
        notes.append(returned_arcs_note(network.edges, known))
    attributes, edges = dict(network.attributes), network.edges & known
    return Problem(
        network.nodes, attributes, known, edges, network.directed, pattern, sampled, tuple(filter(None, notes))
    )


def _truth_beyond(network: Network, known: Mask) -> Truth | None:
    return Truth(network.edges) if (network.edges & ~known).any() else None


def block(size: int, nodes: Indices, pattern: Pattern, directed: bool) -> Mask:
    """All pairs among these nodes, or all that start at one of them."""
    member = np.isin(np.arange(size), nodes)
    known = np.outer(member, member if pattern == "nodes" else np.ones_like(member))
    np.fill_diagonal(known, False)
    return known if directed else known | known.T


def is_scattered(known: Mask) -> bool:
    """Whether the nodes have about equal numbers of known pairs, as they do when pairs are drawn at random."""
    others = len(known) - 1
    share = known.sum() / max(len(known) * others, 1)
    limit = (_MOST_DISPERSION + 10 / len(known)) * others * share * (1 - share)
    return all(known.sum(axis=axis).var() <= limit for axis in (0, 1))


def recognise(known: Mask, directed: bool) -> tuple[Pattern, Mask | None]:
    """The pattern that most of the known pairs follow, and its nodes. A survey with some checked pairs is rows."""
    if is_scattered(known):
        return "pairs", None
    counts = known.sum(axis=1)
    whole = counts >= (_NEARLY_WHOLE if directed else 1) * (len(known) - 1)
    candidates: dict[Pattern, Mask] = {"rows": whole, "nodes": _dense_core(known & known.T)}
    covered = {
        pattern: int((known & block(len(known), np.flatnonzero(nodes), pattern, directed)).sum())
        for pattern, nodes in candidates.items()
    }
    pattern = max(covered, key=covered.__getitem__)
    return (pattern, candidates[pattern]) if 2 * covered[pattern] >= known.sum() else ("pairs", None)


def _dense_core(known: Mask) -> Mask:
    """Drops the node with the fewest known pairs until each that is left knows nearly all the others."""
    core, counts = np.ones(len(known), dtype=bool), known.sum(axis=1)
    for left in range(len(known), 1, -1):
        node = int(np.where(core, counts, len(known)).argmin())
        if counts[node] >= _NEARLY_WHOLE * (left - 1):
            break
        core[node] = False
        counts = counts - known[node]
    return core
