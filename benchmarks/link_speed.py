"""Predicting links: resource allocation beside networkx and NetworKit, and the default on large graphs.

It takes about 10 minutes.
"""

import heapq
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from operator import itemgetter

import networkx as nx
import numpy as np
from scipy import sparse

import graphtron
from benchmarks.timing import Result, ratio, timed
from tests.support.data import PUBLIC_GRAPHS

NODES = 10**5


def of_ends(sources, targets, size=NODES):
    arcs = sparse.csr_array((np.ones(len(sources)), (sources, targets)), shape=(size, size))
    return graphtron.Graph.from_scipy((arcs + arcs.T).sign())


def neighbourhoods(edges, tail=3):
    """Degrees have a heavy tail. Two thirds of the edges join nodes that are near each other on a ring."""
    rng = np.random.default_rng(0)
    pull = 1 + rng.pareto(tail, NODES)
    sources, far = rng.choice(NODES, (2, edges), p=pull / pull.sum())
    near = (sources + rng.integers(1, 100, edges)) % NODES
    return of_ends(*rng.permutation(NODES)[[sources, np.where(rng.random(edges) < 2 / 3, near, far)]])


def star():
    return of_ends(np.zeros(NODES, dtype=int), np.arange(1, NODES + 1), NODES + 1)


def beside_peers(title, graph, rounds):
    """The candidates are the non-edges two steps apart. The peers get them ready made, outside their time."""
    import networkit

    joined = graph.adjacency
    apart = sparse.triu((joined @ joined).sign() > joined, 1)
    pairs = list(zip(apart.row.tolist(), apart.col.tolist(), strict=True))
    network = nx.from_scipy_sparse_array(joined)
    kit, found = networkit.nxadapter.nx2nk(network), {}

    def ours():
        found["ours"] = graphtron.predict_links(graph, "resource-allocation", missing=None).scores

    def by_networkx():
        best = heapq.nlargest(100, nx.resource_allocation_index(network, pairs), key=itemgetter(2))
        found["networkx"] = [each[2] for each in best]

    def by_networkit():
        scored = networkit.linkprediction.ResourceAllocationIndex(kit).runOn(pairs)
        found["NetworKit"] = [each[1] for each in heapq.nlargest(100, scored, key=itemgetter(1))]

    for name, peer, target in (("networkx", by_networkx, 20), ("NetworKit", by_networkit, 3)):
        yield ratio(f"{title}: {name} / resource allocation", timed(peer), timed(ours), target, True, rounds)
        assert np.allclose(found["ours"], found[name])


def alone(make, *arguments):
    """Run it in a process of its own. Gives the peak memory in GB, the seconds, and the longest wait for progress."""
    graph, heard = make(*arguments), [time.perf_counter()]
    graphtron.predict_links(graph, progress=lambda done: heard.append(time.perf_counter()))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return peak / 1e9, time.perf_counter() - heard[0], np.diff(heard).max()


def measure():
    large = {"10⁶ edges": (neighbourhoods, 10**6), "10⁶ edges, large hubs": (neighbourhoods, 10**6, 1.2)}
    for title, job in (large | {"a star": (star,)}).items():
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            peak, seconds, wait = process.submit(alone, *job).result()
        detail = f"{seconds:.0f} s; at most {wait:.1f} s between reports of progress."
        yield Result(f"The default on 10⁵ nodes, {title}: peak memory", peak, 4, " GB", detail)
    yield from beside_peers("10⁵ nodes, 3·10⁵ edges", neighbourhoods(300_000), rounds=3)
    if not PUBLIC_GRAPHS.is_dir():
        return print("CA-GrQc: left out, for want of GRAPHTRON_TEST_DATA.")
    yield from beside_peers("CA-GrQc", graphtron.read_graph(PUBLIC_GRAPHS / "formats" / "CA-GrQc.txt"), rounds=11)
