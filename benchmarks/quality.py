"""Recall, precision and AUC over 10 trials, against the floors. Each trial of a preset draws a new graph.

Set QUALITY_SEED to try other seeds.
"""

import os
from functools import partial

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from benchmarks.timing import Result
from graphtron.completion import Comparison, generate_network, split
from graphtron.completion.features import PairFeatures
from graphtron.completion.inputs import read_network
from graphtron.completion.scores import Score
from graphtron.completion.trials import Trial
from graphtron.jobs import run_jobs
from graphtron.metrics import measure as metrics
from tests.support.data import PUBLIC_GRAPHS

FIRST_SEED = int(os.environ.get("QUALITY_SEED", 0))
FLOORS = {
    "clustered": {"dxg": 72, "perceptron": 70, "cutting-plane": 70, "boosted": 73, "dxg-oracle": 88},
    "hard": {"dxg": 52, "boosted": 55, "dxg-oracle": 77},
    "lazega_advice": {},
    "celegans": {},
    "us_airports": {},
}
PLAIN = "plain boosting"


def plain_boosting(network, seed, progress):
    """On the same features. Its rate and tree size are of the same order as those of `boosted`."""
    problem, truth = split(network, seed=seed)
    rows = PairFeatures.of(problem).matrix()
    trees = HistGradientBoostingClassifier(
        learning_rate=0.05,
        max_iter=150,
        max_leaf_nodes=15,
        l2_regularization=1,
        early_stopping=False,
        random_state=seed,
    ).fit(rows[problem.known.ravel()], problem.edges[problem.known])
    scores = trees.decision_function(rows[problem.unknown.ravel()])
    chosen = np.argsort(np.argsort(-scores)) < round(problem.density * len(scores))
    return Score(metrics(truth.edges[problem.unknown], chosen, scores))


def compared(name):
    generated, folder = bool(FLOORS[name]), PUBLIC_GRAPHS / "completion" / name
    methods = ["svm", "dxg-inductive", "perceptron", "dxg", "cutting-plane", "dxg-oracle"] if generated else ["dxg"]
    jobs = {}
    for seed in range(FIRST_SEED, FIRST_SEED + 10):
        network = (
            generate_network(name, seed=seed) if generated else read_network(folder / "edges.csv", folder / "nodes.csv")
        )
        jobs |= {(method, seed): Trial(network, method, seed) for method in ("logistic", *methods, "boosted")}
        jobs[PLAIN, seed] = partial(plain_boosting, network, seed)
    scores = {method: {} for method, _ in jobs}
    for (method, seed), score in run_jobs(jobs):
        scores[method][seed] = score
    return Comparison(scores)


def measure():
    for name, floors in FLOORS.items():
        if not floors and not PUBLIC_GRAPHS.is_dir():
            print(f"{name}: left out, for want of GRAPHTRON_TEST_DATA.")
            continue
        comparison = compared(name)
        mean = {
            method: {metric: comparison.summary(method, metric).mean for metric in ("recall", "precision", "auc")}
            for method in comparison.scores
        }
        print(
            name, *(f"{method} {100 * row['recall']:.1f} ({row['auc']:.3f})" for method, row in mean.items()), sep=" | "
        )
        for method, floor in floors.items():
            for metric, least in (("recall", floor), ("precision", floor - 10)):
                yield Result(f"{name}, {method}, {metric}", 100 * mean[method][metric], least, "%", floor=True)
        if name == "clustered":
            yield Result(
                f"{name}, dxg above svm",
                100 * comparison.difference("dxg", "svm", "recall").mean,
                14,
                " points",
                floor=True,
            )
        if name == "us_airports":
            yield Result(f"{name}, boosted, auc", mean["boosted"]["auc"], 0.8, "", floor=True)
        for metric in ("recall", "auc"):
            gap = comparison.difference("boosted", PLAIN, metric)
            noise = gap.interval[1] - gap.mean
            yield Result(
                f"{name}, boosted less plain, {metric}",
                gap.mean,
                -noise,
                "",
                "The target is the 95% margin.",
                floor=True,
            )
