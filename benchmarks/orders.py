"""Graphtron on 1,000 random orders of cora, beside plain NumPy loops over the queries of the same orders."""

from dataclasses import replace

import numpy as np

import graphtron
from benchmarks.timing import ratio, timed
from graphtron.graphs.labels import labeling
from graphtron.online.many_orders import random_runs
from tests.support.data import PUBLIC_GRAPHS

SEEDS = range(1000)


def vote_at_each_query(matrix, y, order):
    """Algorithm 1 as it is written: the vote is a product with the node's row."""
    starts, neighbours, weights = matrix.indptr, matrix.indices, matrix.data
    remembered = np.zeros(len(y))
    for i in order:
        row = slice(starts[i], starts[i + 1])
        if y[i] * (weights[row] @ remembered[neighbours[row]]) <= 0:
            remembered[i] = y[i]
    return np.count_nonzero(remembered)


def tuned(rows, y, order):
    """Our own method without a compiler: rows split beforehand, Python numbers, and work only at a mistake."""
    votes, mistakes = np.zeros(len(y)), 0
    for i in order.tolist():
        if y[i] * votes[i] <= 0:
            neighbours, signed_weights = rows[i]
            votes[neighbours] += signed_weights
            mistakes += 1
    return mistakes


def measure():
    folder = PUBLIC_GRAPHS / "labelled" / "cora"
    graph = graphtron.read_graph(folder / "edges.csv", folder / "nodes.csv")
    signs = labeling(graph, "label", positive=2).signs
    matrix, y = graph.adjacency, signs.astype(float)
    spans = map(slice, matrix.indptr[:-1], matrix.indptr[1:])
    rows = [(matrix.indices[row].astype(np.intp), y[i] * matrix.data[row]) for i, row in enumerate(spans)]

    def ours():
        return np.count_nonzero(random_runs(graph, signs, SEEDS).outcomes, axis=1).tolist()

    def beside(loop, *problem):
        def every_order():
            assert [loop(*problem, np.random.default_rng(seed).permutation(len(y))) for seed in SEEDS] == expected

        name = "1,000 orders on cora, a plain NumPy loop / ours"
        return ratio(name, timed(every_order), timed(ours), target=30, floor=True, rounds=3)

    expected = ours()
    plain, best = beside(vote_at_each_query, matrix, y), beside(tuned, rows, y.tolist())
    yield replace(plain, detail=f"{plain.detail} Beside a tuned NumPy loop: {best.value:.3g}×. {best.detail}")
