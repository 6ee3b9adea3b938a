"""Predicting labels on public graphs, with default settings: accuracy, its estimate, calibration and checks."""

import numpy as np
import pandas as pd

import graphtron
from benchmarks.timing import Result
from graphtron.classification import check_curve, hide_labels
from graphtron.classification.trust import bands
from graphtron.graphs.labels import read_labels
from tests.support.data import PUBLIC_GRAPHS

SPLITS = 10
FIXED = {"cora": 83, "cornell": 74, "brazil_airports": 70}
SAMPLED = [  # The folder, the column, the share that is known, and the target.
    ("labelled/cora", "label", 0.1, 74),
    ("labelled/pubmed", "label", 0.1, 80),
    ("completion/lazega_advice", "status", 0.3, 82),
    ("completion/lazega_advice", "office", 0.3, 85),
]


def read(name):
    folder = PUBLIC_GRAPHS / name
    return graphtron.read_graph(folder / "edges.csv", next(folder.glob("nodes.csv*")))


def judged(graph, known, truth, seed=0, ignore=()):
    """In points: the accuracy, each method's, the estimate and the calibration error."""
    result = graphtron.predict_labels(graph, known, seed=seed, ignore=ignore)
    alone = {
        method: graphtron.predict_labels(graph, known, method, seed=seed, ignore=ignore).accuracy(truth)
        for method in [*result.weights, "graphtron"]
    }
    actual = np.array(read_labels(graph, truth).names())
    scored = ~result.known & (result.codes >= 0) & actual.astype(bool)
    groups = bands(result.confidence[scored], (np.array(result.labels) == actual)[scored])
    error = np.average(
        [abs(each.confidence - each.accuracy.mean) for each in groups], weights=[g.nodes for g in groups]
    )
    estimate = result.estimated_accuracy.mean if result.estimated_accuracy else np.nan
    figures = {"default": result.accuracy(truth), **alone, "estimate": estimate, "calibration": error}
    return {name: 100 * value for name, value in figures.items()} | {"known": result.known.sum()}


def results(title, runs, target):
    runs = pd.DataFrame(runs)
    mean = runs.mean()
    alone = mean.drop(["default", "estimate", "calibration", "known"])
    methods = ", ".join(f"{name} {value:.1f}" for name, value in alone.items())
    yield Result(f"{title}: accuracy", mean["default"], target, "%", f"Alone: {methods}.", floor=True)
    yield Result(f"{title}: behind the best single method", alone.max() - mean["default"], 4, " points")
    detail = f"Estimated {mean['estimate']:.1f} from {mean['known']:.0f} labels; calibration {mean['calibration']:.1f}."
    if mean["known"] >= 100:
        yield Result(
            f"{title}: most that the estimate is too high", (runs.estimate - runs.default).max(), 5, " points", detail
        )
        yield Result(f"{title}: calibration error", runs.calibration.max(), 8, " points", "The worst split.")
    else:
        print(f"| {title} | | | | {detail} |")


def football():
    graph = read("labelled/football")
    curves = {True: [], False: []}
    for seed in range(SPLITS):
        start = graphtron.predict_labels(graph, hide_labels(graph, known=12 / graph.node_count, seed=seed), seed=seed)
        for by_choice, ends in curves.items():
            ends.append(100 * check_curve(start, "label", 20, by_choice=by_choice, seed=seed)[20])
    detail = f"Random checks: {np.mean(curves[False]):.1f}%."
    return Result("football, 12 labels and 20 proposed checks", np.mean(curves[True]), 93, "%", detail, floor=True)


def measure():
    if not PUBLIC_GRAPHS.is_dir():
        return print("labels: left out, for want of GRAPHTRON_TEST_DATA.")
    for name, target in FIXED.items():
        graph, test = read(f"classes/{name}"), pd.read_csv(PUBLIC_GRAPHS / "classes" / name / "test.csv", dtype=str)
        yield from results(f"classes/{name}", [judged(graph, "label", dict(test.to_numpy().tolist()))], target)
    for name, column, share, target in SAMPLED:
        graph = read(name)
        runs = [judged(graph, hide_labels(graph, column, share, seed), column, seed, column) for seed in range(SPLITS)]
        yield from results(f"{name}, {column}", runs, target)
    yield football()
