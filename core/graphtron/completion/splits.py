"""Which pairs are known: drawn at random, or stated by the user."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.completion.network import Network
from graphtron.completion.problem import Pattern, Problem, Truth
from graphtron.errors import InputError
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
SPLIT_SEED = seed_setting("split_seed", "Split seed", "Fixes which pairs are observed.")
_KEPT_IN_A_HOLD_OUT = 0.7


def split(network: Network, share: float = 0.5, by: str = "nodes", seed: int = 0) -> tuple[Problem, Truth]:
    """Hide all but a random share of the nodes, rows or pairs."""
    pattern = SPLIT.check(by)
    rng = np.random.default_rng([SPLIT_SEED.check(seed), 3])
    everything = ~np.eye(len(network.nodes), dtype=bool)
    known = _sample(everything, pattern, network.directed, SHARE.check(share), rng)
    return _observe(network, known, pattern), Truth(network.edges)


def known_nodes(network: Network, nodes: Iterable[Hashable]) -> tuple[Problem, Truth | None]:
    """Every pair among these nodes is known. The truth is None if the network has no edge beyond them."""
    return _stated(network, _block(len(network.nodes), network.indices(nodes), "nodes", network.directed), "nodes")


def known_rows(network: Network, nodes: Iterable[Hashable]) -> tuple[Problem, Truth | None]:
    """Every pair that starts at one of these nodes is known, as when they answered a survey."""
    return _stated(network, _block(len(network.nodes), network.indices(nodes), "rows", network.directed), "rows")


def known_pairs(network: Network, pairs: Mapping[tuple[Hashable, Hashable], bool]) -> tuple[Problem, Truth | None]:
    """These pairs are known to be present or absent. The list may add edges to the network, but not deny one."""
    known, edges = np.zeros_like(network.edges), network.edges.copy()
    sources, targets = (network.indices(pair[end] for pair in pairs) for end in (0, 1))
    present = np.array(list(pairs.values()), dtype=bool)
    known[sources, targets] = True
    edges[sources[present], targets[present]] = True
    if not network.directed:
        known, edges = known | known.T, edges | edges.T
    for pair, denied in zip(pairs, edges[sources, targets] & ~present, strict=True):
        if denied:
            raise InputError(f"{quoted(pair[0])}–{quoted(pair[1])} is listed both as an edge and as absent.")
    np.fill_diagonal(known, False)
    np.fill_diagonal(edges, False)
    return _stated(replace(network, edges=edges), known, "pairs")


def hold_out(problem: Problem, rng: np.random.Generator) -> tuple[Problem, Mask]:
    """A smaller problem in the same pattern, and the known pairs that it lacks."""
    kept = _sample(problem.known, problem.pattern, problem.directed, _KEPT_IN_A_HOLD_OUT, rng)
    return replace(problem, known=kept, edges=problem.edges & kept), problem.known & ~kept


def _sample(available: Mask, pattern: Pattern, directed: bool, share: float, rng: np.random.Generator) -> Mask:
    size = len(available)
    if pattern == "pairs":
        units = np.flatnonzero(available if directed else np.triu(available))
    else:
        whole_rows = available.sum(axis=1) == size - 1
        units = np.flatnonzero(whole_rows if pattern == "rows" else available.any(axis=1))
    chosen = rng.permutation(units)[: int(share * len(units) + 0.5)]
    if pattern != "pairs":
        return _block(size, chosen, pattern, directed)
    known = np.zeros_like(available)
    known.flat[chosen] = True
    return known if directed else known | known.T


def _block(size: int, nodes: Indices, pattern: Pattern, directed: bool) -> Mask:
    member = np.isin(np.arange(size), nodes)
    known = np.outer(member, member if pattern == "nodes" else np.ones_like(member))
    np.fill_diagonal(known, False)
    return known if directed else known | known.T


def _observe(network: Network, known: Mask, pattern: Pattern) -> Problem:
    return Problem(network.nodes, dict(network.attributes), known, network.edges & known, network.directed, pattern)


def _stated(network: Network, known: Mask, pattern: Pattern) -> tuple[Problem, Truth | None]:
    return _observe(network, known, pattern), Truth(network.edges) if (network.edges & ~known).any() else None
