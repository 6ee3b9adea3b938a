"""Exact inference and a DXG fit at n = 200 beside general solvers."""

import numpy as np
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow
from threadpoolctl import threadpool_limits

from benchmarks.timing import ratio, timed
from graphtron.completion import complete, generate_network, split
from graphtron.completion.inference.flow import best_graph
from graphtron.completion.model import MaxMarginModel
from tests.support.solvers import linear_program, networkx_flow, value_of


def all_pairs_flow(scores, gains, scale=10**6):
    """OR-Tools' vectorised interface, with no pair pruned."""
    size, cap = len(scores), len(gains[0])
    rows, columns = np.nonzero(~np.eye(size, dtype=bool))
    units, source, sink = np.repeat(np.arange(size), cap), 2 * size, 2 * size + 1
    tails = np.r_[rows, np.full(size * cap, source), size + units, source]
    heads = np.r_[size + columns, units, np.full(size * cap, sink), sink]
    costs = np.rint(-scale * np.r_[scores[rows, columns], np.tile(gains[0], size), np.tile(gains[1], size), 0])
    solver = SimpleMinCostFlow()
    solver.add_arcs_with_capacity_and_unit_cost(
        tails, heads, np.r_[np.ones(len(tails) - 1, int), size * cap], costs.astype(int)
    )
    solver.set_nodes_supplies([source, sink], [size * cap, -size * cap])
    solver.solve()
    return -solver.optimal_cost() / scale


def learned_problem(nodes):
    """The pair scores and degree gains that DXG learns on the clustered graph, and the pairs to choose from."""
    problem, _ = split(generate_network("clustered", nodes=nodes))
    model = MaxMarginModel(problem, transductive=True)
    weights = np.array(list(complete(problem, "dxg").weights.values()))
    return model.scores(weights), model.gains(weights), model.candidates


def measure():
    problem, _ = split(generate_network("clustered"))
    scores, gains, pairs = learned_problem(problem.size)
    rivals = {
        "networkx": (networkx_flow(scores, gains), 200),
        "HiGHS": (linear_program(scores, gains, pairs.fixed, pairs.free), 20),
    }
    edges = np.zeros_like(problem.edges)
    edges.flat[best_graph(scores, gains, pairs).pairs] = True
    values = [value_of(edges, scores, gains), all_pairs_flow(scores, gains), *(solve() for solve, _ in rivals.values())]
    assert np.ptp(values) < 0.01, f"The solvers disagree: {values}"

    with threadpool_limits(1):
        ours = timed(lambda: best_graph(scores, gains, pairs))
        for name, (solve, target) in rivals.items():
            yield ratio(f"{name} / our free inference", timed(solve), ours, target, floor=True, rounds=7)
        fit, flow = timed(lambda: complete(problem, "dxg")), timed(lambda: all_pairs_flow(scores, gains))
        yield ratio("A dxg fit / one all-pairs OR-Tools solve", fit, flow, 200, rounds=7)
