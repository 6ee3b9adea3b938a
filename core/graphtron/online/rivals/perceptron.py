"""The graph perceptron of Herbster and Pontil (NIPS 2006), with the kernel K = L⁺ + 11ᵀ on each component.

    vote = Σ_{j ∈ M} K_ij · y_j

As in Graphtron, only a mistake joins M. Unlike there, it then votes on its whole component.
"""

from functools import cached_property, lru_cache

import numpy as np

from graphtron.arrays import Floats, Indices, Signs
from graphtron.graphs import Graph
from graphtron.online.algorithm import TIE, Answers
from graphtron.online.rivals.elimination import components, grounded_inverse, parts
from graphtron.online.rivals.tally import answers_from, steps_of

_ROWS_AT_ONCE = 256  # No second matrix is ever held.


class Kernel:
    """L⁺ of one graph, for any number of runs."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.component = graph, components(graph)
        degrees = graph.degrees
        # The last node of a component is its ground, and a hub loses the fewest digits there.
        self.parts = [part[np.argsort(degrees[part], kind="stable")] for part in parts(self.component)]
        self.inverses = [_pseudo_inverse(graph, part, self.component[part]) for part in self.parts]

    def answer(self, labels: Signs, order: Indices) -> Answers:
        step, votes = steps_of(self.graph, order), np.zeros(self.graph.node_count)
        for part, inverse in zip(self.parts, self.inverses, strict=True):
            y = labels[part] * (step[part] < len(order))
            votes[part] = _ask_each(inverse, self.component[part].tolist(), y.tolist(), np.argsort(step[part]))
        return answers_from(self.graph, labels, order, votes)

    def mistake_bound(self, labels: Signs) -> tuple[float, str]:
        """Novikoff's bound, and its formula with this graph's numbers."""
        sources, targets, weights = self.graph.edges()
        # yᵀLy, which is 4·cut if every node has a label. With 0 for a node that has none, the proof still holds.
        gaps = weights * (labels[sources] - labels[targets]) ** 2
        energies = np.bincount(self.component[sources], gaps, len(self._diameters))
        terms = ((energies + 1) * (self._diameters + 1))[np.unique(self.component[labels != 0])]
        formula = f"({'4·cut' if labels.all() else 'yᵀLy'} + 1)(R + 1)"
        return float(terms.sum()), formula if len(self._diameters) == 1 else f"Σ {formula}"

    @cached_property
    def _diameters(self) -> Floats:
        """For each component, the largest effective resistance between two of its nodes."""
        diameters = np.zeros(self.component.max() + 1)
        for part, inverse in zip(self.parts, self.inverses, strict=True):
            own, component = inverse.diagonal(), self.component[part]
            for start in range(0, len(part), _ROWS_AT_ONCE):
                rows = slice(start, start + _ROWS_AT_ONCE)
                resistances = (own[rows, None] + own - 2 * inverse[rows]) * (component[rows, None] == component)
                np.maximum.at(diameters, component[rows], resistances.max(axis=1))
        return diameters


@lru_cache(maxsize=1)  # A change of order or labels in the player needs no new inverse.
def kernel_of(graph: Graph) -> Kernel:
    return Kernel(graph)


def fresh_kernel(graph: Graph) -> Kernel:
    """For a run that is timed, and must pay for its inverse."""
    kernel_of.cache_clear()
    return kernel_of(graph)


def perceptron(graph: Graph, labels: Signs, order: Indices) -> Answers:
    return kernel_of(graph).answer(labels, order)


def perceptron_bound(graph: Graph, labels: Signs) -> tuple[float, str]:
    return kernel_of(graph).mistake_bound(labels)


def _ask_each(inverse: Floats, component: list[int], y: list[int], order: Indices) -> Floats:
    # The share of 11ᵀ is a whole number, and is kept apart: under heavy weights it would swamp that of L⁺.
    scores, votes = np.zeros((2, len(y)))
    balance, mistakes = dict.fromkeys(component, 0), dict.fromkeys(component, 0)
    tolerance = (TIE * inverse.diagonal()).tolist()
    for i in order.tolist():
        vote = scores.item(i) + balance[component[i]]
        votes[i] = vote = 0.0 if abs(vote) <= tolerance[i] * mistakes[component[i]] else vote
        if y[i] != 0 and y[i] * vote <= 0:
            scores += y[i] * inverse[i]
            balance[component[i]] += y[i]
            mistakes[component[i]] += 1
    return votes


def _pseudo_inverse(graph: Graph, nodes: Indices, component: Indices) -> Floats:
    """Invert L with one node of each component grounded, then centre the result on each component."""
    inverse = grounded_inverse(graph, nodes)
    _, group, sizes = np.unique(component, return_inverse=True, return_counts=True)
    means = inverse.sum(axis=1) / sizes[group]
    offsets = means - np.bincount(group, means)[group] / sizes[group] / 2
    for start in range(0, len(nodes), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        inverse[rows] -= (offsets[rows, None] + offsets) * (group[rows, None] == group)
    return inverse
