"""The harmonic solution of Zhu, Ghahramani and Lafferty (2003), computed again after every label.

Revealed nodes are held at their labels, and every other node takes the weighted mean of its neighbours. The vote is
the asked node's value: the expected label of the first revealed node that a random walk from it meets.
"""

from collections.abc import Hashable, Iterator

import numpy as np

from graphtron.arrays import Floats, Indices, Signs
from graphtron.graphs import Graph
from graphtron.online.algorithm import TIE
from graphtron.online.learners.elimination import components, eliminate, parts
from graphtron.online.votes import Votes, steps_of


class Harmonic:
    """Each label costs one elimination of its component, which is what the fast path needs for a whole order."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.component = graph, components(graph)
        self.labels = np.zeros(graph.node_count, np.int8)
        self.values = np.zeros(graph.node_count)

    def predict(self, node: Hashable) -> float:
        return float(self.values[self.graph.index(node)])

    def learn(self, node: Hashable, label: int) -> None:
        i = self.graph.index(node)
        self.labels[i] = self.values[i] = label
        nodes = np.flatnonzero(self.component == self.component[i])
        hidden, revealed = nodes[self.labels[nodes] == 0], nodes[self.labels[nodes] != 0]
        votes = _votes(self.graph, np.concatenate([hidden, revealed]), self.labels, len(hidden))
        self.values[hidden] = votes[: len(hidden)]


def harmonic_votes(graph: Graph, labels: Signs, order: Indices) -> Votes:
    """The fast path: one elimination, from the last node asked to the first, serves every step.

    When a node is eliminated, the nodes that are left are exactly those revealed before it.
    """
    votes = np.zeros(graph.node_count)
    for nodes, never_asked in parts_to_solve(graph, order):
        votes[nodes] = _votes(graph, nodes, labels, never_asked)
    return Votes.by_node(graph, labels, order, votes)


def parts_to_solve(graph: Graph, order: Indices) -> Iterator[tuple[Indices, int]]:
    """Each part in which a node is asked: its nodes from the last asked to the first, and how many are never asked."""
    step = steps_of(graph, order)
    for part in parts(components(graph)):
        nodes = part[np.argsort(-step[part], kind="stable")]
        never_asked = int(np.count_nonzero(step[nodes] == len(order)))
        if never_asked < len(nodes):
            yield nodes, never_asked


def harmonic_values(graph: Graph, nodes: Indices, values: Floats, hidden: int) -> Floats:
    """For each of `nodes`, its harmonic value given the `values` of those after it. The first `hidden` have none."""
    shares, _ = eliminate(graph, nodes)
    for k in reversed(range(hidden)):
        values[k] = shares[k, k + 1 :] @ values[k + 1 :]
    return shares @ values


def _votes(graph: Graph, nodes: Indices, labels: Signs, hidden: int) -> Floats:
    votes = harmonic_values(graph, nodes, labels[nodes].astype(float), hidden)
    return np.where(np.abs(votes) <= TIE, 0.0, votes)
