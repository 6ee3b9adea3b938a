"""How an undirected graph can pass for a directed one, so that a method scores by learning how it was listed."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from graphtron.arrays import Mask

MIRRORED = "Every arc has its reverse, so the graph is read as undirected. To read it as directed, use --directed."
_FEWEST_ARCS = 10  # Fewer may run one way by chance.
_NEARLY_ALL = 0.9
_MANY_RETURNED = 0.05  # Above the share that chance would give.


class OneWay(NamedTuple):
    """A sign that each undirected edge was listed once."""

    sign: str
    strong: bool  # Arcs that mean something seldom give it.

    @property
    def warning(self) -> str:
        return (
            f"{self.sign}, as in an undirected graph that lists each edge once. If it is one, say so (--undirected, or "
            "directed=False in Python). Read as arcs, it gets scores that are too high."
        )


def one_way_sign(nodes: Sequence[Hashable], edges: Mask) -> OneWay | None:
    sources, targets = np.nonzero(edges)
    if len(sources) < _FEWEST_ARCS:
        return None
    names = list(map(str, nodes))
    for order in (sorted(names, key=lambda name: (len(name), name)), sorted(names)):  # As numbers, and as text.
        place = dict(zip(order, range(len(order)), strict=True))
        ranks = np.array([place[name] for name in names])
        upward = float(np.mean(ranks[sources] < ranks[targets]))
        if (share := max(upward, 1 - upward)) >= _NEARLY_ALL:
            ends = "lower id to the higher" if upward > 0.5 else "higher id to the lower"
            return OneWay(f"{'Every' if share == 1 else 'Nearly every'} arc runs from the {ends}", share == 1)
    if (backward := _backward_arcs(edges)) <= (1 - _NEARLY_ALL) * len(sources):
        # A sparse graph can be put nearly in order whichever way its arcs run.
        turned = np.random.default_rng(0).permuted(np.column_stack([sources, targets]), axis=1)
        at_random = np.zeros_like(edges)
        at_random[tuple(turned.T)] = True
        if not backward or _backward_arcs(at_random) > max(2 * backward, _FEWEST_ARCS):
            return OneWay(
                f"{'Nearly every' if backward else 'Every'} arc runs one way along some order of the nodes", False
            )
    by_chance = len(sources) ** 2 / (len(nodes) * (len(nodes) - 1))
    if by_chance > _FEWEST_ARCS and (returned := (edges & edges.T).sum()) <= by_chance / 4:
        return OneWay(f"{'Hardly any' if returned else 'No'} arc has its reverse", False)
    return None


def _backward_arcs(edges: Mask) -> int:
    """How many run against an order that is found greedily. It is 0 if there is no cycle."""
    outgoing, incoming, left, backward = edges.sum(axis=1), edges.sum(axis=0), np.ones(len(edges), dtype=bool), 0
    for _ in range(len(edges)):
        # The node that is most nearly a pure source goes first, or the one most nearly a pure sink last.
        against = np.minimum(outgoing, incoming)
        node = int(np.where(left, against / np.maximum(outgoing + incoming, 1), 1).argmin())
        backward += int(against[node])
        left[node] = False
        outgoing, incoming = outgoing - edges[:, node], incoming - edges[node]
    return backward


def returned_arcs_note(edges: Mask, known: Mask) -> str | None:
    """For a directed graph whose split can show an arc and hide its reverse."""
    count, returned = int(edges.sum()), int((edges & edges.T).sum())
    by_chance = count * count / max(len(edges) * (len(edges) - 1), 1)
    if not (known & ~known.T).any() or returned - by_chance <= max(_MANY_RETURNED * count, 3 * (2 * by_chance) ** 0.5):
        return None
    return (
        f"{returned / count:.0%} of the arcs have a reverse arc, and an arc can be known while its reverse is hidden. "
        "The scores may come from copying the reverse arc. Splitting by nodes hides both together."
    )
