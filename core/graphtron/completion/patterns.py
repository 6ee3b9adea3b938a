"""The shapes that a set of known pairs can have, and how to recognise one in a plain list."""

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.completion.problem import Pattern

_MOST_DISPERSION = 2.0  # The variance of the nodes' numbers of known pairs, over that of pairs drawn at random.
_NEARLY_WHOLE = 0.9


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
