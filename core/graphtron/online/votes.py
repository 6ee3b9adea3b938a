"""Sums over the neighbours that were asked earlier, for a whole run at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphtron.arrays import Floats, Indices, Signs
from graphtron.graphs import Graph
from graphtron.online.algorithm import Answers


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


def answers_from(graph: Graph, labels: Signs, order: Indices, votes: Floats) -> Answers:
    """From one vote a node: the one that it got when asked, or at the end if it never was."""
    mistaken = labels * votes <= 0
    return Answers(votes[order], from_earlier(graph, order, mistaken)[order], votes[labels == 0])
