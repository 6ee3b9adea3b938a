"""Bounds on the number of mistakes, which the paper's lemma leaves open.

A mistake with no remembered neighbour of another class has no remembered neighbour at all, so such mistakes are
independent, and every other one uses up a cut edge of its own: mistakes ≤ alpha + cut edges. By the lemma, at most
2·cut edges join two mistakes, so by Turán's theorem mistakes ≤ (alpha + √(alpha² + 16·alpha·cut)) / 2.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from graphtron.arrays import Indices
from graphtron.graphs import Graph
from graphtron.graphs.graph import as_graph
from graphtron.graphs.labels import LABEL, agreement, run_labels
from graphtron.online.algorithm import TIE
from graphtron.online.bounds import independence


@dataclass(frozen=True)
class CountBound:
    """An upper bound on Graphtron's mistakes in any order. Only labelled nodes count.

    Attributes
    ----------
    nodes : int
        How many nodes have a label.
    cut_edges : int
        How many edges join different classes.
    alpha : int
        The independence number if `alpha_exact` is true, and otherwise an upper bound on it.
    unit_cut : float
        The cut divided by the smallest weight.
    """

    nodes: int
    alpha: int
    alpha_exact: bool
    cut_edges: int
    unit_cut: float

    @classmethod
    def of(cls, signed: sparse.csr_array) -> "CountBound":
        """From the matrix that `agreement` makes."""
        against = -signed.data[signed.data < 0]
        unit_cut = float(against.sum()) / 2 / float(np.abs(signed.data).min(initial=math.inf))
        return cls(signed.shape[0], *independence.independence(signed), len(against) // 2, unit_cut)

    @classmethod
    def of_labels(cls, graph: Graph, numbers: Indices) -> "CountBound":
        """From each node's class number, which is 0 if it has no label."""
        labelled = np.flatnonzero(numbers)
        return cls.of(agreement(graph, numbers)[labelled][:, labelled])

    @property
    def by_cut_edges(self) -> int:
        """α + cut edges."""
        return self.alpha + self.cut_edges

    @property
    def by_turan(self) -> float:
        """(α + √(α² + 16·α·unit_cut)) / 2, from the lemma and Turán's theorem."""
        return (self.alpha + math.sqrt(self.alpha**2 + 16 * self.alpha * self.unit_cut)) / 2

    @property
    def value(self) -> int:
        """The bound, which is the smallest of `nodes`, `by_cut_edges` and `by_turan`, rounded down."""
        return _whole(min(self.nodes, self.by_cut_edges, self.by_turan))

    @property
    def clique(self) -> int | None:
        """The paper's bound for a clique, the largest m with m(m − 1) ≤ 4·cut. It may exceed `nodes`."""
        return _whole(self.by_turan) if self.alpha == 1 and self.by_turan < math.inf else None


def count_bound(graph: Any, labels: Any = LABEL, *, positive: object = None, unlabelled: object = None) -> CountBound:
    """An upper bound on Graphtron's mistakes in any order, from the independence number. It is not in the paper.

    Parameters
    ----------
    graph, labels, positive, unlabelled
        As for `run`.

    Returns
    -------
    CountBound

    Examples
    --------
    >>> from graphtron import generate
    >>> bound = count_bound(generate("cycle", nodes=12))
    >>> bound.alpha, bound.cut_edges, bound.value
    (6, 2, 8)
    """
    graph = as_graph(graph)
    return CountBound.of_labels(graph, run_labels(graph, labels, positive, unlabelled).numbers)


def _whole(bound: float) -> int:
    return math.floor(bound * (1 + 4 * TIE))  # A near tie may overstep the lemma by that much.
