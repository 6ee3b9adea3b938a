"""How an undirected graph can pass for a directed one, so that a method scores by learning how it was listed."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphtron.arrays import Mask

MIRRORED = "Every arc has its reverse, so the graph is read as undirected. To keep the arcs apart, say so (--directed)."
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
    from scipy.sparse.csgraph import connected_components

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
    if connected_components(sparse.csr_array(edges), connection="strong")[0] == len(nodes):
        return OneWay("The arcs form no cycle", False)
    by_chance = len(sources) ** 2 / (len(nodes) * (len(nodes) - 1))
    return OneWay("No arc has its reverse", False) if by_chance > _FEWEST_ARCS and not (edges & edges.T).any() else None


def returned_arcs_note(edges: Mask, known: Mask) -> str | None:
    """For a directed graph whose split can show an arc and hide its reverse."""
    count, returned = int(edges.sum()), int((edges & edges.T).sum())
    by_chance = count * count / max(len(edges) * (len(edges) - 1), 1)
    if not (known & ~known.T).any() or returned - by_chance <= max(_MANY_RETURNED * count, 3 * (2 * by_chance) ** 0.5):
        return None
    return (
        f"{returned / count:.0%} of the arcs are returned, and an arc can be known while its reverse is hidden. "
        "The scores may rest on copying the reverse arc. Splitting by nodes hides both together."
    )
