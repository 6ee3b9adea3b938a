"""Estimated against true precision on the three real graphs, under each pattern, with and without the attributes of
the nodes that were not observed. Each case is the mean of 10 random splits that observe half.

Set QUALITY_SEED to try other seeds, and ESTIMATE_METHODS for other methods.
"""

import os
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from benchmarks.quality import FIRST_SEED
from benchmarks.timing import Result
from graphtron.completion import Options, complete, estimate_precision, known_pairs, split
from graphtron.completion.attributes import with_blanks
from graphtron.jobs import run_jobs
from graphtron.studies import read_network
from tests.support.data import PUBLIC_GRAPHS

GRAPHS = ("lazega_advice", "celegans", "us_airports")
PATTERNS = ("nodes", "rows", "pairs", "rows and 20 pairs")
METHODS = os.environ.get("ESTIMATE_METHODS", "logistic,dxg,boosted").split(",")
TRIALS, MOST_POINTS_OVER = 10, 10
RANKS = {"first 20": 20, "first 100": 100, "whole list": None}


def problem_of(network, pattern, lacking, seed):
    """As a user would give it. Scattered pairs leave no node unobserved, so there a random half lacks attributes."""
    rng = np.random.default_rng([seed, 9])
    problem, truth = split(network, 0.5, pattern.split()[0], seed)
    unobserved = rng.random(problem.size) < 0.5 if pattern == "pairs" else ~problem.observed
    if pattern.endswith("20 pairs"):
        listed = [*np.argwhere(problem.known), *rng.permutation(np.argwhere(problem.unknown))[:20]]
        problem, _ = known_pairs(network, {(network.nodes[j], network.nodes[k]): truth.edges[j, k] for j, k in listed})
    nodes = np.flatnonzero(unobserved & lacking)
    return replace(
        problem, attributes={name: with_blanks(each, nodes) for name, each in problem.attributes.items()}
    ), truth


def estimated_and_true(network, pattern, lacking, method, seed, progress):
    """In points, at each of `RANKS`. None where no estimate is given."""
    (problem, truth), options = problem_of(network, pattern, lacking, seed), Options(seed=seed)
    if (estimate := estimate_precision(problem, method, problem.unknown.sum(), options)) is None:
        return None
    real = truth.edges[complete(problem, method, options).ranked()]
    shares = estimate.precision[: len(real)]
    return 100 * np.array([(shares[:rank][-1], real[:rank].mean()) for rank in RANKS.values()])


def measure():
    if not PUBLIC_GRAPHS.is_dir():
        return print("estimates: left out, for want of GRAPHTRON_TEST_DATA.")
    for name, pattern, lacking, method in product(GRAPHS, PATTERNS, (False, True), METHODS):
        network = read_network(*(PUBLIC_GRAPHS / "completion" / name / file for file in ("edges.csv", "nodes.csv")))
        trial = partial(estimated_and_true, network, pattern, lacking, method)
        jobs = {seed: partial(trial, seed) for seed in range(FIRST_SEED, FIRST_SEED + TRIALS)}
        given = [each for _, each in run_jobs(jobs) if each is not None]
        case = f"{name}, {pattern}, {'without' if lacking else 'with'} attributes, {method}"
        if not given:
            print(f"| {case} | no estimate | | | |", flush=True)
            continue
        means = np.mean(given, axis=0)
        figures = ", ".join(f"{rank} {ours:.0f}/{true:.0f}" for rank, (ours, true) in zip(RANKS, means, strict=True))
        over = (means[:, 0] - means[:, 1]).max()
        yield Result(case, over, MOST_POINTS_OVER, " points", f"Estimated/true: {figures}; {len(given)} estimates.")
