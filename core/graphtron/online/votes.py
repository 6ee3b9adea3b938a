"""The votes of a whole run, and sums over the neighbours that were asked earlier."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from graphtron.arrays import Floats, Indices
from graphtron.graphs import Graph
from graphtron.online.algorithm import TIE


class Votes(NamedTuple):
    """What a learner predicted in one run. A tie is a vote of exactly 0."""

    order: Indices  # The position of the node asked at each step.
    votes: Floats  # One for each step.
    weights_to_mistakes: Floats  # One for each step: the weight of the edges from the asked node to earlier mistakes.
    unlabelled_votes: Floats  # One for each unlabelled node, after the last step.

    @classmethod
    def by_node(cls, graph: Graph, labels: Indices, order: Indices, votes: Floats) -> "Votes":
        """From one vote for each node: the vote when it was asked, or at the end if it never was."""
        mistaken = labels * votes <= 0
        return cls(order, votes[order], from_earlier(graph, order, mistaken)[order], votes[labels == 0])

    @property
    def guesses(self) -> Indices:
        return _signs(self.votes)

    @property
    def unlabelled_guesses(self) -> Indices:
        return _signs(self.unlabelled_votes)


class ClassVotes(NamedTuple):
    """`Votes` for many classes. A vote is the lead of the first class over the second, and a guess is its number."""

    order: Indices
    votes: Floats
    weights_to_mistakes: Floats
    unlabelled_votes: Floats
    guesses: Indices  # 0 for a tie.
    unlabelled_guesses: Indices
    by_class: sparse.csr_array  # A row for each node, and a column for each class number.

    @classmethod
    def by_node(cls, graph: Graph, labels: Indices, order: Indices, by_class: sparse.csr_array) -> "ClassVotes":
        """Each row holds a node's votes when it was asked, or at the end if it never was."""
        guesses, leads = leaders(by_class)
        guesses, blank = guesses.astype(labels.dtype), labels == 0
        to_mistakes = from_earlier(graph, order, guesses != labels)[order]
        return cls(order, leads[order], to_mistakes, leads[blank], guesses[order], guesses[blank], by_class)


AnyVotes = Votes | ClassVotes


def _signs(votes: Floats) -> Indices:
    return (votes > 0).astype(np.int8) - (votes < 0)


def leaders(by_class: sparse.csr_array) -> tuple[Indices, Floats]:
    """For each row, the column that leads alone and its lead over the next. Both are 0 for a tie."""
    size, counts = by_class.shape[0], np.diff(by_class.indptr)
    rows, votes = np.repeat(np.arange(size), counts), by_class.data
    filled, starts = counts > 0, by_class.indptr[:-1][counts > 0]
    first, second, guesses = np.zeros(size), np.zeros(size), np.zeros(size, int)
    first[filled] = np.maximum.reduceat(votes, starts)
    leading = votes == first[rows]
    guesses[rows[leading]] = by_class.indices[leading]
    second[filled] = np.maximum.reduceat(np.where(by_class.indices == guesses[rows], 0, votes), starts)
    alone = first - second > TIE * np.bincount(rows, votes, size)
    return guesses * alone, (first - second) * alone


def one_hot(numbers: Indices) -> sparse.csr_array:
    """A row for each node, with 1 in the column of its class number. The row of an unlabelled node is empty."""
    nodes = np.flatnonzero(numbers)
    return sparse.csr_array((np.ones(len(nodes)), (nodes, numbers[nodes])), (len(numbers), int(numbers.max()) + 1))


def steps_of(graph: Graph, order: Indices) -> Indices:
    """For each node, the step at which it is asked, from 0. A node that is never asked has `len(order)`."""
    step = np.full(graph.node_count, len(order))
    step[order] = np.arange(len(order))
    return step


def from_earlier(graph: Graph, order: Indices, values: NDArray[Any]) -> Floats:
    """For each node i, Σ a_ij · value_j over the nodes j asked before it. A node never asked comes after them all."""
    return np.asarray(to_earlier(graph, order) @ values.astype(float))


def to_earlier(graph: Graph, order: Indices) -> sparse.csr_array:
    """The adjacency matrix with a_ij only where j is asked before i."""
    step, earlier = steps_of(graph, order), graph.adjacency
    earlier.data = earlier.data * (step[earlier.indices] < np.repeat(step, np.diff(earlier.indptr)))
    return earlier
