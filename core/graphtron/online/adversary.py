"""An adversary that looks one step ahead. It is quick, and it does not always find the worst order."""

import heapq
from collections import defaultdict

import numpy as np

from graphtron.arrays import Floats, Indices
from graphtron.graphs import Graph
from graphtron.graphs.labels import cut_degrees, has_many_classes, inside_degrees
from graphtron.loops import sized_for
from graphtron.online.algorithm import TIE


def greedy_adversary(graph: Graph, labels: Indices, seed: int) -> Indices:
    """Forces Graphtron to err for as long as it can, whichever learner is asked. A worse order may exist.

    It first takes the node whose vote is wrong by the least, since one that is wrong by more will still be wrong later.
    Among equals it takes the node with the least weight to its own class, and then the one with the most cut weight.
    """
    matrix = graph.adjacency
    preferred = np.lexsort((-cut_degrees(graph, labels), inside_degrees(graph, labels)))
    if has_many_classes(labels):
        return _against_many_classes(graph, labels, preferred)
    force = sized_for(_force_mistakes, 5 * (matrix.nnz + graph.node_count))
    mistakes = force(matrix.indptr, matrix.indices, matrix.data, labels, preferred, np.argsort(preferred))
    return np.concatenate([mistakes, np.setdiff1d(np.arange(graph.node_count), mistakes)])


def _against_many_classes(graph: Graph, labels: Indices, preferred: Indices) -> Indices:
    """The same rule, where a node's margin is the best other class's lead over its own."""
    (starts, neighbours, a), y = graph.rows, labels.tolist()
    rank, unasked = np.argsort(preferred).tolist(), labels != 0
    votes = defaultdict[tuple[int, int], float](float)
    best_other, weight, margin = ([0.0] * len(y) for _ in range(3))
    mistakes, candidates = [], [(0.0, place) for place in range(len(y))]
    while candidates:
        margin_then, place = heapq.heappop(candidates)
        i = int(preferred[place])
        if not unasked[i] or margin[i] != margin_then:
            continue
        mistakes.append(i)
        unasked[i], row = False, slice(starts[i], starts[i + 1])
        for j, a_ij in zip(neighbours[row].tolist(), a[row].tolist(), strict=True):
            if unasked[j]:
                votes[j, y[i]] += a_ij
                weight[j] += a_ij
                best_other[j] = best_other[j] if y[i] == y[j] else max(best_other[j], votes[j, y[i]])
                lead = best_other[j] - votes[j, y[j]]
                margin[j] = 0.0 if abs(lead) <= TIE * weight[j] else lead
                if margin[j] >= 0:
                    heapq.heappush(candidates, (margin[j], rank[j]))
    return np.concatenate([mistakes, np.setdiff1d(np.arange(len(y)), mistakes)]).astype(np.int64)


def _force_mistakes(
    starts: Indices, neighbours: Indices, a: Floats, y: Indices, preferred: Indices, rank: Indices
) -> Indices:
    size = len(y)
    vote, weight, margin = np.zeros(size), np.zeros(size), np.zeros(size)
    unasked = y != 0
    mistakes, count = np.empty(size, np.int64), 0
    candidates = [(0.0, place) for place in np.arange(size)]
    while candidates:
        margin_then, place = heapq.heappop(candidates)
        i = preferred[place]
        if not unasked[i] or margin[i] != margin_then:  # Its vote has changed since it was queued.
            continue
        mistakes[count], unasked[i] = i, False
        count += 1
        for edge in range(starts[i], starts[i + 1]):
            j = neighbours[edge]
            vote[j] += a[edge] * y[i]
            weight[j] += a[edge]
            margin[j] = 0.0 if abs(vote[j]) <= TIE * weight[j] else -y[j] * vote[j]
            if unasked[j] and margin[j] >= 0:
                heapq.heappush(candidates, (margin[j], rank[j]))
    return mistakes[:count]
