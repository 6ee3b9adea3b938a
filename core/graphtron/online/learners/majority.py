"""Majority vote: Graphtron with a perfect memory."""

import numpy as np

from graphtron.arrays import Indices, Signs
from graphtron.graphs import Graph
from graphtron.online.algorithm import TIE, Answers
from graphtron.online.votes import answers_from, from_earlier


def majority(graph: Graph, labels: Signs, order: Indices) -> Answers:
    """vote = Σ a_ij · y_j over every node j asked so far."""
    votes, weights = from_earlier(graph, order, np.column_stack([labels, np.abs(labels)])).T
    return answers_from(graph, labels, order, np.where(np.abs(votes) <= TIE * weights, 0.0, votes))
