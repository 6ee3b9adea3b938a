"""A full trace on 10⁶ nodes and 10⁷ edges, beside one SciPy matrix-vector product on the same matrix."""

import resource
import sys

import numpy as np
from scipy import sparse

import graphtron
from benchmarks.timing import Result, ratio, timed

NODES, EDGES, SHARE_CUT = 10**6, 10**7, 0.1


def two_communities(rng):
    """The classes are scattered over the node numbers, so the matrix has no locality to exploit."""
    labels = rng.permutation(np.repeat(np.array([-1, 1], dtype=np.int8), NODES // 2))
    by_class = np.argsort(labels).astype(np.int32).reshape(2, -1)
    sources = rng.integers(NODES, size=EDGES, dtype=np.int32)
    to_positive = (labels[sources] > 0) ^ (rng.random(EDGES) < SHARE_CUT)
    targets = by_class[to_positive.astype(np.int8), rng.integers(NODES // 2, size=EDGES)]
    arcs = sparse.csr_array((np.ones(EDGES), (sources, targets)), shape=(NODES, NODES))
    return graphtron.Graph.from_scipy(arcs + arcs.T), labels


def measure():
    rng = np.random.default_rng(0)
    graph, labels = two_communities(rng)
    matrix, vector = graph.adjacency, rng.random(NODES)
    product = timed(lambda: matrix @ vector)
    orders = {"listed order": "listed", "seeded random order": "random", "own order": rng.permutation(NODES)}
    for name, order in orders.items():
        trace = timed(lambda order=order: graphtron.run(graph, labels, order))
        yield ratio(f"Trace, {name} / one product", trace, product, target=4)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    yield Result("Peak memory, building the graph included", peak / 1e9, 2, " GB")
