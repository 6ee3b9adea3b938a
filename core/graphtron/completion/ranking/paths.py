"""Sums over the paths of two or three steps between given pairs. A path counts the product of its weights."""

import heapq
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices
from graphtron.loops import compiled

Rows = tuple[Indices, Indices, Floats]
MOST_WALKS = 400_000_000  # Beyond this, the walks through hubs are sampled.


def scaled(matrix: sparse.csr_array, rows: Floats | None = None, columns: Floats | None = None) -> sparse.csr_array:
    data = matrix.data if rows is None else matrix.data * np.repeat(rows, np.diff(matrix.indptr))
    data = data if columns is None else data * columns[matrix.indices]
    return sparse.csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def inverse(values: Floats) -> Floats:
    """1/x, and 0 for 0."""
    return np.divide(1.0, values, out=np.zeros(len(values)), where=values != 0)


def walk_counts(steps: Sequence[sparse.csr_array]) -> Floats:
    """For each node, the number of walks from it that take these steps."""
    counts: Floats = np.diff(steps[-1].indptr).astype(float)
    for step in reversed(steps[:-1]):
        counts = step.sign() @ counts
    return counts


def thinned(steps: Sequence[sparse.csr_array], budget: float) -> list[sparse.csr_array]:
    """After the first step, each node keeps only its heaviest edges, so that there are at most `budget` walks."""
    steps, cap = list(steps), max(int(np.diff(step.indptr).max()) for step in steps[1:])
    while cap > 1 and (walks := walk_counts(steps).sum()) > budget:
        cap = max(int(cap * min(0.8, (budget / walks) ** (1 / (len(steps) - 1)))), 1)
        steps[1:] = [_heaviest(step, cap) for step in steps[1:]]
    return steps


def _heaviest(matrix: sparse.csr_array, cap: int) -> sparse.csr_array:
    lengths = np.diff(matrix.indptr)
    rows = np.repeat(np.arange(len(lengths)), lengths)
    long = np.flatnonzero(lengths[rows] > cap)
    jitter = 1 + 1e-6 * np.random.default_rng(0).random(len(long))  # So that the order of the nodes breaks no tie.
    values = matrix.data[long] * jitter
    order = long[np.argsort(rows[long] - values / (2 * values.max(initial=1e-300)))]
    kept = np.ones(matrix.nnz, dtype=bool)
    kept[order[long - matrix.indptr[rows[long]] >= cap]] = False
    starts = np.r_[0, np.minimum(lengths, cap).cumsum()].astype(matrix.indptr.dtype)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], starts), shape=matrix.shape)


def two_steps(leaving: sparse.csr_array, arriving: sparse.csr_array, middle: Floats, ends: Sequence[Indices]) -> Floats:
    """Σ leaving[u, x] · arriving[v, x] · middle[x] for each pair (u, v), and for each column of `middle`."""
    sources, targets = (np.ascontiguousarray(end, dtype=np.int64) for end in ends)
    middle = np.ascontiguousarray(middle, dtype=float)
    return compiled(_two_steps)(_rows(leaving), _rows(arriving), middle, sources, targets)


def three_steps(
    leaving: sparse.csr_array, middle: sparse.csr_array, arriving: sparse.csr_array, ends: Sequence[Indices]
) -> Floats:
    """Σ leaving[u, x] · middle[x, y] · arriving[v, y] for each pair (u, v)."""
    sources, targets = (np.ascontiguousarray(end, dtype=np.int64) for end in ends)
    return compiled(_three_steps)(_rows(leaving), _rows(middle), _rows(arriving), sources, targets, np.argsort(sources))


def largest_entries(
    leading: sparse.csr_array,
    last: sparse.csr_array,
    known: sparse.csr_array,
    start: int,
    count: int,
    least: float,
    upper: bool,
) -> tuple[Indices, Indices, Floats]:
    """Rows, columns and values in `leading @ last`, which is not stored. The first row is that of the node `start`.

    They include the `count` largest (all, for 0) that reach `least`, are off the diagonal and are not in `known`.
    """
    room = int(np.diff(last.indptr)[leading.indices].sum())
    return compiled(_largest_entries)(
        _rows(leading), _rows(last), _rows(known), start, count, float(least), upper, room
    )


def _rows(matrix: sparse.csr_array) -> Rows:
    """Always of the same types, so that each loop is compiled once."""
    matrix.sort_indices()
    return np.asarray(matrix.indptr, np.int32), np.asarray(matrix.indices, np.int32), np.asarray(matrix.data, float)


def _largest_entries(
    leading: Rows, last: Rows, known: Rows, start: int, count: int, least: float, upper: bool, room: int
) -> tuple[Indices, Indices, Floats]:
    size, found = len(known[0]) - 1, 0
    sums, owner, met = np.zeros(size), np.full(size, -1, np.int32), np.empty(size, np.int32)
    rows, columns, values, largest = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room), [least]
    for u in range(start, start + len(leading[0]) - 1):
        many = 0
        owner[known[1][known[0][u] : known[0][u + 1]]] = owner[u] = u  # So these are never met.
        for first in range(leading[0][u - start], leading[0][u - start + 1]):
            x, weight = leading[1][first], leading[2][first]
            for second in range(last[0][x + 1] - 1, last[0][x] - 1, -1):
                v = last[1][second]
                if upper and v < u:
                    break
                if owner[v] != u:
                    owner[v], sums[v], met[many] = u, 0.0, v
                    many += 1
                sums[v] += weight * last[2][second]
        for v in met[:many]:
            if sums[v] >= largest[0]:
                rows[found], columns[found], values[found] = u, v, sums[v]
                found += 1
                if len(largest) <= count and count:
                    heapq.heappush(largest, sums[v])
                elif count and sums[v] > largest[0]:
                    heapq.heapreplace(largest, sums[v])
    kept = np.flatnonzero(values[:found] >= largest[0])
    return rows[kept], columns[kept], values[kept]


def _two_steps(leaving: Rows, arriving: Rows, middle: Floats, sources: Indices, targets: Indices) -> Floats:
    sums = np.zeros((len(sources), middle.shape[1]))
    for pair in range(len(sources)):
        short, long, u, v = leaving, arriving, sources[pair], targets[pair]
        if short[0][u + 1] - short[0][u] > long[0][v + 1] - long[0][v]:
            short, long, u, v = arriving, leaving, v, u
        low, end = long[0][v], long[0][v + 1]
        for at in range(short[0][u], short[0][u + 1]):
            x, high = short[1][at], end
            while low < high:  # A binary search in the longer row, so that a hub costs little.
                half = (low + high) // 2
                if long[1][half] < x:
                    low = half + 1
                else:
                    high = half
            if low < end and long[1][low] == x:
                for column in range(middle.shape[1]):
                    sums[pair, column] += short[2][at] * long[2][low] * middle[x, column]
    return sums


def _three_steps(
    leaving: Rows, middle: Rows, arriving: Rows, sources: Indices, targets: Indices, by_source: Indices
) -> Floats:
    size = len(leaving[0]) - 1
    sums, reached, owner, u = np.zeros(len(sources)), np.zeros(size), np.full(size, -1), -1
    for pair in by_source:
        if sources[pair] != u:
            u = sources[pair]
            for first in range(leaving[0][u], leaving[0][u + 1]):
                x = leaving[1][first]
                for second in range(middle[0][x], middle[0][x + 1]):
                    y = middle[1][second]
                    if owner[y] != u:
                        owner[y], reached[y] = u, 0.0
                    reached[y] += leaving[2][first] * middle[2][second]
        v = targets[pair]
        for third in range(arriving[0][v], arriving[0][v + 1]):
            if owner[arriving[1][third]] == u:
                sums[pair] += reached[arriving[1][third]] * arriving[2][third]
    return sums
