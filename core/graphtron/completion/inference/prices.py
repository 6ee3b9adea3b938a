"""The flow's node prices. A pair's score less the prices of its ends is above 0 if it is chosen, and below if not."""

from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.inference.family import Family, Gains
from graphtron.completion.problem import Degrees


class Prices(NamedTuple):
    outgoing: Floats
    incoming: Floats
    threshold: float  # What every pair pays, so that exactly the wanted number is chosen.

    def reduced(self, scores: Floats) -> Floats:
        return np.asarray(scores - self.outgoing[:, None] - self.incoming - self.threshold)


def node_prices(scores: Floats, gains: Gains, family: Family, chosen: Mask, counted: bool) -> Prices:
    """Shortest paths in the residual graph of a best flow.

    Many prices are valid. The extreme ones leave many pairs tied at 0, so this takes the middle of the two extremes.
    """
    size = family.size
    rows, columns, source, sink = slice(size), slice(size, 2 * size), 2 * size, 2 * size + 1
    lengths = np.full((2 * size + 2,) * 2, np.inf)
    lengths[rows, columns] = np.where(family.free & ~chosen, -scores, np.inf)
    lengths[columns, rows] = np.where(chosen, scores, np.inf).T
    if family.degrees is None:
        taken, added = Degrees.of(family.fixed), Degrees.of(chosen)
        lengths[source, rows], lengths[rows, source] = _unit_lengths(gains.outgoing, taken.outgoing, added.outgoing)
        lengths[columns, sink], lengths[sink, columns] = _unit_lengths(gains.incoming, taken.incoming, added.incoming)
        for end, pinned in zip((source, sink), family.pinned(), strict=True):
            nodes = np.flatnonzero(pinned) + (size if end == sink else 0)
            lengths[end, nodes] = lengths[nodes, end] = np.inf  # Its degree can neither rise nor fall.
    if not counted:
        lengths[source, sink] = lengths[sink, source] = 0

    span = np.abs(lengths[np.isfinite(lengths)]).max(initial=0) or 1
    anchors = [source] if family.degrees is None else list(range(2 * size + 2))
    middle = (_distances(lengths, anchors, span) - _distances(lengths.T, anchors, span)) / 2
    middle -= middle[source]
    return Prices(middle[rows], middle[sink] - middle[columns], float(-middle[sink]))


def _unit_lengths(gains: Floats, taken: Indices, added: Indices) -> tuple[Floats, Floats]:
    """The cost of one edge more, and of one fewer."""
    degree = np.minimum(taken + added, len(gains))  # A pin may lie above the cap.
    return -np.append(gains, -np.inf)[degree], np.where(added > 0, gains[degree - 1], np.inf)


def _distances(lengths: Floats, anchors: list[int], span: float) -> Floats:
    """Bellman–Ford. A node that no path reaches stays far away, at a finite distance."""
    distances = np.full(len(lengths), 4 * span)
    distances[anchors] = 0
    changed = np.arange(len(lengths))
    for _ in range(len(lengths)):
        reached = (distances[changed, None] + lengths[changed]).min(axis=0)
        # The flow rounded its costs, so a cycle can be negative by a hair.
        changed = np.flatnonzero(reached < distances - 1e-7 * span)
        if not len(changed):
            break
        distances[changed] = reached[changed]
    return distances
