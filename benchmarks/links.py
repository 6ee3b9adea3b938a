"""Predicting links on five public graphs, with default settings: AUC, the top 100, and its estimated precision.

A tenth of the edges is hidden, in ten splits. It takes about 15 minutes on one core. Set QUALITY_SEED for other splits.
"""

import os

import numpy as np

from benchmarks.timing import Result
from graphtron.completion.ranking import LinkGraph, compare_links, fit_links
from graphtron.completion.ranking.baselines import BASELINES
from graphtron.completion.ranking.link_graph import among
from graphtron.completion.ranking.search import random_pairs
from graphtron.files import read
from graphtron.metrics import Summary, auc
from tests.support.data import PUBLIC_GRAPHS

SPLITS, SEED = 10, int(os.environ.get("QUALITY_SEED", "0"))
TARGETS = {"usair": (97.2, 68), "celegans": (92, 20), "ns": (98.4, 88), "pb": (95.3, 50), "power": (93, None)}


def default_on(graph, seed):
    """In points: the AUC, the hidden edges in the top 100, and their estimated number."""
    rest, hidden = graph.hide(0.1, seed)
    model = fit_links(rest, seed=seed)
    found = model.rank(rest)
    pairs = np.union1d(hidden, random_pairs(graph, len(hidden), np.random.default_rng([seed, 4])))
    area = auc(among(pairs, hidden), model.scorer(rest).score(*rest.ends(pairs)))
    return 100 * area, among(rest.codes(found.sources, found.targets), hidden).sum(), 100 * found.estimate.precision[-1]


def results(name, least_auc, least_found):
    folder, seeds = PUBLIC_GRAPHS / "links" / name, range(SEED, SEED + SPLITS)
    graph = LinkGraph.of(read(folder / "edges.csv", folder / "nodes.csv"))
    areas, found, estimated = np.transpose([default_on(graph, seed) for seed in seeds])
    table = compare_links(graph, list(BASELINES), SPLITS, seed=SEED, workers=1)
    tops, aucs = ({m: 100 * table.summary(m, key).mean for m in BASELINES} for key in ("precision_at_k", "auc"))
    best, widest = max(tops, key=tops.get), max(aucs, key=aucs.get)
    gap = Summary.of(found - [100 * table.scores[best][seed].metrics["precision_at_k"] for seed in seeds])

    detail = f"{areas.mean():.2f} ± {areas.std(ddof=1):.2f}. {widest}: {aucs[widest]:.1f}."
    yield Result(f"{name}: AUC", areas.mean(), least_auc, "", detail, floor=True)
    target, detail = least_found or tops[best], f"{best}: {tops[best]:.1f}."
    yield Result(f"{name}: hidden edges in the top 100", found.mean(), target, "", detail, floor=True)
    detail = "{:+.1f} ({:+.1f} to {:+.1f}).".format(gap.mean, *gap.interval)
    yield Result(f"{name}: minus the best baseline's, top of the interval", gap.interval[1], 0, "", detail, floor=True)
    detail = f"Estimated {estimated.mean():.1f}. The worst split is off by {np.abs(estimated - found).max():.1f}."
    yield Result(f"{name}: mean error of the estimate", np.abs(estimated - found).mean(), 10, " points", detail)


def measure():
    if not PUBLIC_GRAPHS.is_dir():
        return print("links: left out, for want of GRAPHTRON_TEST_DATA.")
    for name, targets in TARGETS.items():
        yield from results(name, *targets)
