"""The independence number, alpha: the most nodes with no edge among them."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphtron.arrays import Indices
from graphtron.loops import sized_for

MOST_NODES_EXACT = 60


class Independence(NamedTuple):
    alpha: int  # Never less than the true number.
    exact: bool


def independence(matrix: sparse.csr_array) -> Independence:
    """Exact on small graphs, and wherever a greedy independent set meets the upper bound."""
    size = matrix.shape[0]
    by_degree = np.argsort(np.diff(matrix.indptr), kind="stable")
    found, at_most = sized_for(_greedy_set_and_cover, matrix.nnz + size)(matrix.indptr, matrix.indices, by_degree)
    if found < at_most:
        from scipy.sparse.csgraph import maximum_bipartite_matching

        # Rows matched to columns make disjoint paths and cycles, which lose a node for every two arcs.
        at_most = min(at_most, size - (np.count_nonzero(maximum_bipartite_matching(matrix) >= 0) + 1) // 2)
    if found < at_most and size <= MOST_NODES_EXACT:
        import networkx as nx

        found = at_most = nx.max_weight_clique(nx.complement(nx.Graph(matrix)), weight=None)[1]
    return Independence(int(at_most), bool(found == at_most))


def _greedy_set_and_cover(starts: Indices, neighbours: Indices, order: Indices) -> tuple[int, int]:
    """The size of an independent set, and a number of cliques that hold every node. Alpha lies between."""
    blocked, covered = np.zeros(len(order), np.bool_), np.zeros(len(order), np.bool_)
    links = np.zeros(len(order), np.int64)  # To the members of the clique that is growing.
    independent = cliques = 0
    for node in order:
        around = neighbours[starts[node] : starts[node + 1]]
        if not blocked[node]:
            independent += 1
            for other in around:
                blocked[other] = True
        if not covered[node]:
            covered[node], members = True, 1
            cliques += 1
            for other in around:
                links[other] = 1
            for other in around:
                if links[other] == members and not covered[other]:
                    covered[other] = True
                    members += 1
                    for edge in range(starts[other], starts[other + 1]):
                        links[neighbours[edge]] += 1
    return independent, cliques
