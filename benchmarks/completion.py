"""Exact free inference beside OR-Tools on all pairs, and Table 1 on two cores beside one."""

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.inference import all_pairs_flow, learned_problem
from benchmarks.timing import ratio, timed
from graphtron.completion import compare, generate_network
from graphtron.completion.inference.flow import best_graph
from graphtron.completion.learners import METHODS
from tests.support.solvers import value_of


def beside_all_pairs(nodes):
    scores, gains, rivals = learned_problem(nodes)
    edges = np.zeros(scores.shape, dtype=bool)
    edges.flat[best_graph(scores, gains, rivals).pairs] = True
    assert np.isclose(value_of(edges, scores, gains), all_pairs_flow(scores, gains), rtol=1e-5), "The solvers disagree."
    with threadpool_limits(1):
        theirs, ours = timed(lambda: all_pairs_flow(scores, gains)), timed(lambda: best_graph(scores, gains, rivals))
        return ratio(f"Free inference, n = {nodes:,}: OR-Tools on all pairs / ours", theirs, ours, 2, True, rounds=5)


def measure():
    yield from map(beside_all_pairs, (200, 500, 1000))
    network = generate_network("clustered", nodes=60)  # As /results opens.
    one, two = (timed(lambda cores=cores: compare(network, list(METHODS), 10, workers=cores)) for cores in (1, 2))
    yield ratio("Table 1, ten trials: one core / two", one, two, 1.7, floor=True, rounds=3)
