"""The fast path of Graphtron: the votes of `algorithm.Graphtron` for a whole order, in a loop that can be compiled."""

import numpy as np

from graphtron.arrays import Floats, Indices, Signs
from graphtron.graphs import Graph
from graphtron.loops import sized_for
from graphtron.online.algorithm import TIE
from graphtron.online.votes import Votes


def graphtron_votes(graph: Graph, labels: Signs, order: Indices, runs: int = 1) -> Votes:
    """`runs` is how many such calls will be made, which decides whether compiling the loop saves time."""
    asked = np.concatenate([order, np.flatnonzero(labels == 0)])
    votes, weights = np.empty((2, len(asked)))
    ask_each = sized_for(_ask_each, runs * (2 * graph.edge_count + len(asked)))
    ask_each(*graph.rows, labels, asked, np.zeros((graph.node_count, 2)), votes, weights)
    return Votes(order, votes[: len(order)], weights[: len(order)], votes[len(order) :])


def _ask_each(
    starts: Indices,
    neighbours: Indices,
    a: Floats,
    y: Signs,
    order: Indices,
    tally: Floats,
    votes: Floats,
    weights: Floats,
) -> None:
    # The tally holds every node's vote and voting weight so far, so only a mistake reads the graph.
    for step, i in enumerate(order):
        vote, weight = tally[i, 0], tally[i, 1]
        if abs(vote) <= TIE * weight:
            vote = 0.0
        votes[step], weights[step] = vote, weight
        label = y[i]
        if label != 0 and label * vote <= 0:  # i joins M, and from now on votes on its neighbours.
            for edge in range(starts[i], starts[i + 1]):
                j, a_ij = neighbours[edge], a[edge]
                tally[j, 0] += a_ij * label
                tally[j, 1] += a_ij
