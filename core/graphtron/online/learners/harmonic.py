"""The harmonic solution of Zhu, Ghahramani and Lafferty (2003), computed again after every label.

Revealed nodes are held at their labels, and every other node takes the weighted mean of its neighbours. The vote is
the asked node's value: the expected label of the first revealed node that a random walk from it meets.
"""

from collections.abc import Hashable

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
    step, votes = steps_of(graph, order), np.zeros(graph.node_count)
    for part in parts(components(graph)):
        nodes = part[np.argsort(-step[part], kind="stable")]
        never_asked = int(np.count_nonzero(step[nodes] == len(order)))
        if never_asked < len(nodes):
            votes[nodes] = _votes(graph, nodes, labels, never_asked)
    return Votes.by_node(graph, labels, order, votes)


def _votes(graph: Graph, nodes: Indices, labels: Signs, hidden: int) -> Floats:
    """For each of `nodes`, its harmonic value given the labels of those after it. The first `hidden` have no label."""
    shares, _ = eliminate(graph, nodes)
    values = labels[nodes].astype(float)
    for k in reversed(range(hidden)):
        values[k] = shares[k, k + 1 :] @ values[k + 1 :]
    votes = shares @ values
    return np.where(np.abs(votes) <= TIE, 0.0, votes)
