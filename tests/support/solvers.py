"""Degree-constrained inference written out for general solvers, sharing no code with the library."""

import networkx as nx
import numpy as np
from scipy import optimize, sparse


def value_of(edges, scores, gains):
    degrees = edges.sum(axis=1), edges.sum(axis=0)
    return scores[edges].sum() + sum(
        np.r_[0, np.cumsum(gain)][degree].sum() for gain, degree in zip(gains, degrees, strict=True)
    )


def balance(size, cap):
    """Each node's pairs less its degree units, over the variables: n² pairs, out-units, in-units."""
    each, units = sparse.eye_array(size), sparse.kron(sparse.eye_array(size), np.ones((1, cap)))
    ones = np.ones((1, size))
    return sparse.block_array(
        [[sparse.kron(each, ones), -units, None], [sparse.kron(ones, each), None, -units]]
    ).tocsc()


def linear_program(scores, gains, low, high, count=None):
    """Returns a function that solves it with HiGHS, and gives the best value."""
    size, cap = len(scores), len(gains[0])
    values = np.concatenate([scores.ravel(), *(np.tile(gain, size) for gain in gains)])
    bounds = np.column_stack(
        [np.r_[low.ravel(), np.zeros(2 * size * cap)], np.r_[high.ravel(), np.ones(2 * size * cap)]]
    )
    rows, sides = balance(size, cap), np.zeros(2 * size)
    if count is not None:
        rows = sparse.vstack([rows, sparse.csr_array([np.arange(len(values)) < size**2], dtype=float)])
        sides = np.r_[sides, count + low.sum()]
    return lambda: -optimize.linprog(-values, A_eq=rows, b_eq=sides, bounds=bounds, method="highs").fun


def networkx_flow(scores, gains, scale=10**6):
    """Returns a function that solves the free problem with networkx, and gives the best value."""
    size, supply = len(scores), len(scores) * len(gains[0])
    graph = nx.MultiDiGraph()
    graph.add_nodes_from([("source", {"demand": -supply}), ("sink", {"demand": supply})])
    graph.add_edge("source", "sink", capacity=supply, weight=0)
    for j in range(size):
        graph.add_edges_from(("source", j, {"capacity": 1, "weight": -round(scale * gain)}) for gain in gains[0])
        graph.add_edges_from((size + j, "sink", {"capacity": 1, "weight": -round(scale * gain)}) for gain in gains[1])
        graph.add_edges_from(
            (j, size + k, {"capacity": 1, "weight": -round(scale * scores[j, k])}) for k in range(size) if k != j
        )
    return lambda: -nx.min_cost_flow_cost(graph) / scale
