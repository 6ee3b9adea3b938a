"""The graph perceptron of Herbster and Pontil (NIPS 2006), with the kernel K = L⁺ + 11ᵀ on each component.

    vote = Σ_{j ∈ M} K_ij · y_j

As in Graphtron, only a mistake joins M. Unlike there, it then votes on its whole component.
"""

import math
import sys
from collections.abc import Hashable
from functools import cached_property, lru_cache

import numpy as np

from graphtron.arrays import Floats, Indices, Signs
from graphtron.graphs import Graph
from graphtron.online.learners.elimination import components, grounded_inverse, parts
from graphtron.online.learners.precise_kernel import PreciseKernel
from graphtron.online.votes import Votes, steps_of

_ROWS_AT_ONCE = 256  # No second matrix is ever held.
_MODEST_SPAN = 1e6  # Of a component's weights. Within it, a vote that is lost in rounding is a true tie.
_SURE = 1e4  # Past that span, a vote must be this many times its possible error.


class Perceptron:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.kernel = graph, kernel_of(graph)
        self.memory: dict[int, int] = {}  # M, by position, with its labels.
        self._places: dict[int, tuple[_Sums, int]] = {}
        for part, inverse in zip(self.kernel.parts, self.kernel.inverses, strict=True):
            sums = _Sums(self.kernel, part, inverse)
            self._places |= {i: (sums, place) for place, i in enumerate(part.tolist())}

    def predict(self, node: Hashable) -> float:
        i = self.graph.index(node)
        sums, place = self._places[i]
        if not math.isnan(vote := sums.vote(place)):
            return vote
        nodes, precise = self.kernel.precise(self.kernel.component[i])
        place_of = {j: place for place, j in enumerate(nodes.tolist())}
        return precise.vote(place_of[i], {place_of[j]: label for j, label in self.memory.items() if j in place_of})

    def learn(self, node: Hashable, label: int) -> None:
        if label * self.predict(node) <= 0:
            i = self.graph.index(node)
            self.memory[i] = label
            sums, place = self._places[i]
            with np.errstate(over="ignore", invalid="ignore"):
                sums.add_mistake(place, label)


class Kernel:
    """The inverse of each component's Laplacian with one node held at 0, for any number of runs.

    With G that inverse and m its row means, L⁺_ij = G_ij − m_i − m_j + mean(m). Those terms stay apart until a vote is
    cast: each is exact to rounding, so their size tells how far the vote can be trusted.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph, self.component = graph, components(graph)
        degrees = graph.degrees
        # The last node of a component is its ground, and a hub loses the fewest digits there.
        self.parts = [part[np.argsort(degrees[part], kind="stable")] for part in parts(self.component)]
        with np.errstate(over="ignore", invalid="ignore"):  # A vote that overflows counts as one in doubt.
            self.inverses = [grounded_inverse(graph, part) for part in self.parts]
        self._precise: dict[int, PreciseKernel] = {}

    def votes(self, labels: Signs, order: Indices) -> Votes:
        """The fast path. If rounding makes one vote uncertain, its whole component is run again in long decimals."""
        step, votes = steps_of(self.graph, order), np.zeros(self.graph.node_count)
        y = labels * (step < len(order))
        for part, inverse in zip(self.parts, self.inverses, strict=True):
            votes[part] = _Sums(self, part, inverse).votes(y[part], step[part])
        for component in np.unique(self.component[np.isnan(votes) & (y == labels)]).tolist():
            nodes, precise = self.precise(component)
            votes[nodes] = precise.votes(y[nodes], step[nodes])
        return Votes.by_node(self.graph, labels, order, votes)

    def precise(self, component: int) -> tuple[Indices, PreciseKernel]:
        """The nodes of one component, and their kernel in long decimals."""
        nodes = np.flatnonzero(self.component == component)
        if component not in self._precise:
            self._precise[component] = PreciseKernel(self.graph, nodes)
        return nodes, self._precise[component]

    @cached_property
    def is_wide(self) -> list[bool]:
        """For each component, whether its weights span many orders of magnitude."""
        sources, _, weights = self.graph.edges()
        lightest, heaviest = (np.full(self.component.max() + 1, start) for start in (np.inf, 0.0))
        np.minimum.at(lightest, self.component[sources], weights)
        np.maximum.at(heaviest, self.component[sources], weights)
        return list(heaviest / _MODEST_SPAN > lightest)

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
                with np.errstate(over="ignore", invalid="ignore"):
                    resistances = np.nan_to_num(own[rows, None] + own - 2 * inverse[rows], nan=np.inf, posinf=np.inf)
                resistances[component[rows, None] != component] = 0
                np.maximum.at(diameters, component[rows], resistances.max(axis=1))
        return diameters


@lru_cache(maxsize=1)  # A change of order or labels in the player needs no new inverse.
def kernel_of(graph: Graph) -> Kernel:
    return Kernel(graph)


def fresh_kernel(graph: Graph) -> Kernel:
    """For a run that is timed, and must pay for its inverse."""
    kernel_of.cache_clear()
    return kernel_of(graph)


def perceptron_votes(graph: Graph, labels: Signs, order: Indices) -> Votes:
    return kernel_of(graph).votes(labels, order)


def perceptron_bound(graph: Graph, labels: Signs) -> tuple[float, str]:
    return kernel_of(graph).mistake_bound(labels)


class _Sums:
    """The sums over M that give the votes in one part of the graph. Nodes are given by their places in that part."""

    def __init__(self, kernel: Kernel, part: Indices, inverse: Floats) -> None:
        component = kernel.component[part]
        _, group, sizes = np.unique(component, return_inverse=True, return_counts=True)
        with np.errstate(over="ignore", invalid="ignore"):
            means = inverse.sum(axis=1) / sizes[group]
            means[(np.bincount(group, inverse.diagonal() == 0) > 1)[group]] = np.nan  # Underflow has cut the component.
            overall = (np.bincount(group, means) / sizes)[group]
        self.inverse, self.is_wide = inverse, kernel.is_wide
        self.component, self.means, self.overall = component.tolist(), means.tolist(), overall.tolist()
        self.rounding = (100 + len(part)) * sys.float_info.epsilon
        self.signed, self.unsigned = np.zeros((2, len(part)))  # Σ y_j · G_ij and Σ G_ij over M.
        self.totals = dict.fromkeys(self.component, (0, 0.0, 0.0))  # Σ y_j, Σ y_j · m_j and Σ m_j over M.

    def vote(self, i: int) -> float:
        """NaN if rounding makes the vote uncertain."""
        own, mean, overall = self.component[i], self.means[i], self.overall[i]
        balance, signed_means, all_means = self.totals[own]
        # The share of 11ᵀ is a whole number, and comes last: under heavy weights it would swamp that of L⁺.
        vote: float = self.signed.item(i) - signed_means + balance * (overall - mean) + balance
        error = self.rounding * (self.unsigned.item(i) + all_means + abs(balance) * (overall + mean))
        if not math.isfinite(vote + error) or (self.is_wide[own] and abs(vote) < _SURE * error):
            return math.nan
        return 0.0 if abs(vote) <= error else vote

    def add_mistake(self, i: int, label: int) -> None:
        self.signed += label * self.inverse[i]
        self.unsigned += self.inverse[i]
        own, mean = self.component[i], self.means[i]
        balance, signed_means, all_means = self.totals[own]
        self.totals[own] = (balance + label, signed_means + label * mean, all_means + mean)

    def votes(self, y: Signs, step: Indices) -> Floats:
        """For each node, its vote in a whole run."""
        votes, labels = np.zeros(len(y)), y.tolist()
        with np.errstate(over="ignore", invalid="ignore"):
            for i in np.argsort(step).tolist():
                votes[i] = vote = self.vote(i)
                if labels[i] != 0 and labels[i] * vote <= 0:
                    self.add_mistake(i, labels[i])
        return votes
