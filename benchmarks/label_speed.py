"""Predicting labels: spreading beside scikit-network and GraphLearning, the default's cost, and a refit on screen.

It takes about 12 minutes.
"""

import resource
import sys

import numpy as np
from scipy import sparse

import graphtron
from benchmarks.app import repaint_after, slide
from benchmarks.labels import read
from benchmarks.timing import Result, ratio, timed
from graphtron.classification import hide_labels
from graphtron.graphs import Labels
from graphtron.graphs.labels import read_labels
from tests.support.app import chromium, served
from tests.support.data import PUBLIC_GRAPHS
from tests.support.labels import LabelsPage
from tests.support.player import PlayerPage

NODES, EDGES, CLASSES, SHARE_CUT = 10**6, 10**7, 10, 0.6


def ten_communities(rng):
    """The classes are scattered over the node numbers, so the matrix has no locality to exploit."""
    codes = rng.permutation(np.arange(NODES) % CLASSES)
    by_class = np.argsort(codes).astype(np.int32).reshape(CLASSES, -1)
    sources = rng.integers(NODES, size=EDGES, dtype=np.int32)
    classes = (codes[sources] + (rng.random(EDGES) < SHARE_CUT) * rng.integers(1, CLASSES, size=EDGES)) % CLASSES
    targets = by_class[classes, rng.integers(NODES // CLASSES, size=EDGES)]
    arcs = sparse.csr_array((np.ones(EDGES), (sources, targets)), shape=(NODES, NODES))
    return graphtron.Graph.from_scipy(arcs + arcs.T), Labels(tuple("ABCDEFGHIJ"), codes)


def peers(graph, known):
    from graphlearning import ssl
    from sknetwork.classification import DiffusionClassifier, PageRankClassifier

    matrix, seeds = sparse.csr_matrix(graph.adjacency, copy=True), known.codes.astype(int)
    nodes = np.flatnonzero(seeds >= 0)
    return {
        "scikit-network's diffusion": lambda: DiffusionClassifier().fit_predict(matrix, seeds),
        "its PageRank": lambda: PageRankClassifier().fit_predict(matrix, seeds),
        "GraphLearning's Laplace": lambda: ssl.laplace(matrix).fit_predict(nodes, seeds[nodes]),
        "its random walk": lambda: ssl.randomwalk(matrix).fit_predict(nodes, seeds[nodes]),
    }


def beside_peers(title, graph, truth, rounds):
    known = hide_labels(graph, truth, 0.1)
    ours = {
        method: lambda method=method: graphtron.predict_labels(graph, known, method).codes
        for method in ("spreading", "auto")
    }
    theirs, accuracy, seconds, found = peers(graph, known), {}, {}, {}
    for name, work in (ours | theirs).items():
        once = timed(lambda work=work: found.update(codes=work()))
        seconds[name] = min(once() for _ in range(1 + rounds // 4))
        accuracy[name] = 100 * np.mean((found["codes"] == truth.codes)[known.codes < 0])
    every = "; ".join(f"{name} {accuracy[name]:.1f}% in {1000 * seconds[name]:,.0f} ms" for name in accuracy)
    gap = accuracy["spreading"] - max(map(accuracy.get, theirs))
    yield Result(f"{title}: spreading's accuracy over the best peer's", gap, 0, " points", f"{every}.", floor=True)
    fastest, spreading = min(theirs, key=seconds.get), timed(ours["spreading"])
    yield ratio(f"{title}: {fastest} / spreading", timed(theirs[fastest]), spreading, 2, floor=True, rounds=rounds)
    yield ratio(f"{title}: the default / spreading", timed(ours["auto"]), spreading, 25, rounds=rounds)


def refit_on_screen():
    folder = PUBLIC_GRAPHS / "classes" / "cora"
    with chromium() as browser, served() as address:
        page = LabelsPage(browser, f"{address}/labels")
        page.upload(folder / "edges.csv", folder / "nodes.csv.gz")
        page.expect_known(140)
        answer = repaint_after(page, "[data-part='undo']", page.choices.first.click)
        slider = slide(PlayerPage(browser, address), "[data-part='facts']")
        return ratio("An answer on cora, to repaint / a generator's slider", answer, slider, 2)


def measure():
    graph, truth = ten_communities(np.random.default_rng(0))
    graphtron.predict_labels(graph, hide_labels(graph, truth, 0.1)).to_check()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    yield Result("10⁶ nodes, 10⁷ edges, 10 classes: peak memory, building the graph included", peak / 1e9, 4, " GB")
    yield from beside_peers("10⁶ nodes", graph, truth, rounds=2)
    if not PUBLIC_GRAPHS.is_dir():
        return print("pubmed and cora: left out, for want of GRAPHTRON_TEST_DATA.")
    graph = read("labelled/pubmed")
    yield from beside_peers("pubmed", graph, read_labels(graph, "label"), rounds=21)
    yield refit_on_screen()
