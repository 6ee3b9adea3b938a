"""Majority vote: Graphtron with a perfect memory."""

from collections.abc import Hashable

import numpy as np

from graphtron.arrays import Indices, Signs
from graphtron.graphs import Graph
from graphtron.online.algorithm import TIE, Graphtron
from graphtron.online.votes import Votes, from_earlier


class Majority(Graphtron):
    def learn(self, i: Hashable, y_i: int) -> None:
        self.memory[i] = y_i


def majority_votes(graph: Graph, labels: Signs, order: Indices) -> Votes:
    """The fast path: vote = Σ a_ij · y_j over every node j asked earlier, for all nodes at once."""
    votes, weights = from_earlier(graph, order, np.column_stack([labels, np.abs(labels)])).T
    return Votes.by_node(graph, labels, order, np.where(np.abs(votes) <= TIE * weights, 0.0, votes))
