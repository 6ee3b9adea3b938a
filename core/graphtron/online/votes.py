"""The votes of a whole run, and sums over the neighbours that were asked earlier."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphtron.arrays import Floats, Indices, Signs
from graphtron.graphs import Graph


class Votes(NamedTuple):
    """What a learner predicted in one run. A tie is a vote of exactly 0."""

    order: Indices  # The position of the node asked at each step.
    votes: Floats  # One for each step.
    weights_to_mistakes: Floats  # One for each step: the weight of the edges from the asked node to earlier mistakes.
    unlabelled_votes: Floats  # One for each unlabelled node, after the last step.

    @classmethod
    def by_node(cls, graph: Graph, labels: Signs, order: Indices, votes: Floats) -> "Votes":
        """From one vote for each node: the vote when it was asked, or at the end if it never was."""
        mistaken = labels * votes <= 0
        return cls(order, votes[order], from_earlier(graph, order, mistaken)[order], votes[labels == 0])


def steps_of(graph: Graph, order: Indices) -> Indices:
    """For each node, the step at which it is asked, from 0. A node that is never asked has `len(order)`."""
    step = np.full(graph.node_count, len(order))
    step[order] = np.arange(len(order))
    return step


def from_earlier(graph: Graph, order: Indices, values: NDArray[Any]) -> Floats:
    """For each node i, Σ a_ij · value_j over the nodes j asked before it. A node never asked comes after them all."""
    step, earlier = steps_of(graph, order), graph.adjacency
    earlier.data = earlier.data * (step[earlier.indices] < np.repeat(step, np.diff(earlier.indptr)))
    return np.asarray(earlier @ values.astype(float))
