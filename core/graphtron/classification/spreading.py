"""Label spreading (Zhou, Bousquet, Lal, Weston and Schölkopf 2004): F = α·S·F + (1 − α)·Y, with S = D^-½ A D^-½.

The code solves for G = D^-½ F. A row of G is α times the weighted mean of its neighbours' rows, plus its source.
"""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphtron.arrays import Floats, Indices
from graphtron.graphs import Graph
from graphtron.loops import compiled

Scores = NDArray[np.floating[Any]]  # A row for each node, and a column for each class.

# The sweeps end when one changes the values by less than this share of their sum. It is for a graph with a tenth of its
# labels. With fewer, most nodes hold little of the sum, so the tolerance falls, as far as single precision allows.
_TOLERANCE, _LEAST_TOLERANCE = 1e-2, 1e-6
_MOST_SOLVED_DIRECTLY = 300  # Nodes. That is faster than loading the compiler.
_CACHED_BYTES, _ROWS_FETCHED = 2**23, 32
_FAINT = 1e-25  # Single precision ends not far below.


def spread(graph: Graph, nodes: Indices, classes: Indices, count: int, alpha: float) -> Scores:
    """F, up to a factor, if these `nodes` have these `classes`. A row is 0 only if no path leads to a label."""
    degrees = graph.degrees
    if not len(nodes) or not degrees.any():
        return np.zeros((graph.node_count, count))
    roots = np.sqrt(np.where(degrees > 0, degrees / degrees.max(), 1)).clip(1e-6)
    if graph.node_count <= _MOST_SOLVED_DIRECTLY:
        sources = np.zeros((graph.node_count, count))
        sources[nodes, classes] = 1 / roots[nodes]
        walk = graph.adjacency.toarray() / np.where(degrees > 0, degrees, 1)[:, None]
        # The transpose is diagonally dominant by columns, so no rows are swapped, and a 0 stays exactly 0.
        return np.asarray(np.linalg.inv(np.eye(len(walk)) - alpha * walk.T).T @ sources * roots[:, None])

    starts, neighbours, weights = graph.rows
    order, parents = compiled(_outwards)(starts, neighbours, nodes.astype(np.int64))
    values = np.zeros((graph.node_count, -(-count // 4) * 4), np.float32)
    source_class = np.full(graph.node_count, -1, np.int32)
    source_class[nodes] = classes
    pull = alpha / np.where(degrees > 0, degrees, 1)
    sweep = partial(compiled(_sweep), starts, neighbours, weights, pull, source_class, roots, values)
    sweep(order, 1.0)
    if values.nbytes > _CACHED_BYTES:  # Then memory sets the pace, and the edges are best read in the order stored.
        order_of_sweeps = np.arange(graph.node_count, dtype=np.uint32)
    else:  # With equal degrees in a row, the processor can predict where the inner loop ends.
        order_of_sweeps = np.argsort(np.diff(starts).clip(max=255).astype(np.uint8), kind="stable")[::-1].astype("u4")
    stretch = 2 / (1 + (1 - alpha**2) ** 0.5)  # The system is positive definite, so any factor below 2 converges.
    tolerance = max(_TOLERANCE * min(10 * len(nodes) / graph.node_count, 1) ** 1.5, _LEAST_TOLERANCE)
    while sweep(order_of_sweeps, stretch) > tolerance:
        pass
    compiled(_finish)(order, parents, roots, values)
    return values[:, :count]


def _outwards(starts: Indices, neighbours: Indices, sources: Indices) -> tuple[Indices, Indices]:
    """Breadth first from all sources at once, so that one sweep reaches every node that can be reached."""
    size = len(starts) - 1
    order, parents, seen = np.empty(size, np.uint32), np.empty(size, np.uint32), np.zeros(size, np.bool_)
    visited, found = 0, len(sources)
    for place in range(found):
        order[place] = parents[place] = sources[place]
        seen[sources[place]] = True
    while visited < found < size:
        i = order[visited]
        visited += 1
        for edge in range(starts[i], starts[i + 1]):
            j = neighbours[edge]
            if not seen[j]:
                order[found], parents[found], seen[j] = j, i, True
                found += 1
    return order[:found], parents[:found]


def _sweep(
    starts: Indices,
    neighbours: Indices,
    a: Floats,
    pull: Floats,
    source_class: Indices,
    roots: Floats,
    values: Scores,
    order: Indices,
    stretch: float,
) -> float:
    """One sweep of successive over-relaxation. Returns its change, as a share of the values' sum."""
    change = total = 0.0
    flat, width = values.reshape(-1), np.uint64(values.shape[1])
    one, two, three, four = np.uint64(1), np.uint64(2), np.uint64(3), np.uint64(4)  # Unsigned indices are not checked.
    for place, i in enumerate(order):
        if 4 * len(flat) > _CACHED_BYTES and place % _ROWS_FETCHED == 0:
            for ahead in order[place : place + _ROWS_FETCHED]:  # A short loop has many rows on their way at once.
                for edge in range(starts[ahead], starts[ahead + one]):
                    change += 0 * (values[neighbours[edge], 0] + values[neighbours[edge], width - one])
        for c in range(np.uint64(0), width, four):  # Four classes at a time keep their sums in registers.
            s0 = s1 = s2 = s3 = 0.0
            for edge in range(starts[i], starts[i + one]):
                at, a_ij = neighbours[edge] * width + np.uint64(c), a[edge]
                s0, s1 = s0 + a_ij * flat[at], s1 + a_ij * flat[at + one]
                s2, s3 = s2 + a_ij * flat[at + two], s3 + a_ij * flat[at + three]
            at, own, source = i * width + np.uint64(c), source_class[i] - np.int64(c), 1 / roots[i]
            d0 = pull[i] * s0 + source * (own == 0) - flat[at]
            d1 = pull[i] * s1 + source * (own == 1) - flat[at + one]
            d2 = pull[i] * s2 + source * (own == 2) - flat[at + two]
            d3 = pull[i] * s3 + source * (own == 3) - flat[at + three]
            flat[at] += stretch * d0
            flat[at + one] += stretch * d1
            flat[at + two] += stretch * d2
            flat[at + three] += stretch * d3
            change += (abs(d0) + abs(d1)) + (abs(d2) + abs(d3))
            total += (flat[at] + flat[at + one]) + (flat[at + two] + flat[at + three])
    return change / total


def _finish(order: Indices, parents: Indices, roots: Floats, values: Scores) -> None:
    """From G to F. A node so far from every label that its values vanish takes those of the nearest label's side."""
    for place in range(len(order)):
        i, total = order[place], 0.0
        for c in range(values.shape[1]):
            values[i, c] = max(values[i, c], 0)
            total += values[i, c]
        for c in range(values.shape[1]):
            values[i, c] = values[i, c] * roots[i] if total > _FAINT else values[parents[place], c]
