"""Graphtron: Algorithm 1 of Pelckmans and Suykens, "An Online Algorithm for Learning a Labeling of a Graph".

The set M of mistakes starts empty. Asked for node i, the nodes of M vote:

    vote = Σ_{j ∈ M} a_ij · y_j

If y_i · vote ≤ 0, a tie included, that is a mistake and i joins M. A correct answer is forgotten.
"""

from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats, Indices, Signs
from graphtron.graphs import Graph
from graphtron.loops import sized_for

# A vote this small beside the weight that cast it is a tie: 0.1 + 0.2 − 0.3 ties, at any scale.
TIE = 1e-9


class Answers(NamedTuple):
    """What a learner returns. A tie is a vote of exactly 0."""

    votes: Floats  # One a step.
    weights_to_mistakes: Floats  # One a step: the weight of the edges from the asked node to earlier mistakes.
    unlabelled_votes: Floats  # One for each unlabelled node, after the last step.


def graphtron(graph: Graph, labels: Signs, order: Indices, runs: int = 1) -> Answers:
    """`runs` is how many such calls are to come, which decides whether compiling the loop pays."""
    asked = np.concatenate([order, np.flatnonzero(labels == 0)])
    votes, weights = np.empty((2, len(asked)))
    ask_each = sized_for(_ask_each, runs * (2 * graph.edge_count + len(asked)))
    ask_each(*graph.rows, labels, asked, np.zeros((graph.node_count, 2)), votes, weights)
    return Answers(votes[: len(order)], weights[: len(order)], votes[len(order) :])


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
