"""The perceptron against arithmetic of hundreds of digits, where weights span many orders of magnitude."""

import mpmath
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphtron import InputError, run
from graphtron.online.learners import precise_kernel
from graphtron.online.learners.perceptron import Perceptron
from graphtron.studies import compare_learners


def exact_predictions(weights, labels, order):
    """K = L⁺ + 11ᵀ, with L⁺ = (L + 11ᵀ/n)⁻¹ − 11ᵀ/n on a connected graph."""
    size = len(weights)
    with mpmath.workdps(800):
        a, ones = mpmath.matrix(weights.tolist()), mpmath.ones(size)
        kernel = (mpmath.diag(list(a * mpmath.ones(size, 1))) - a + ones / size) ** -1 - ones / size + ones
        mistakes, predictions = [], []
        for i in order:
            vote = mpmath.fsum(kernel[i, j] * int(labels[j]) for j in mistakes)
            predictions.append(0 if abs(vote) < mpmath.mpf(10) ** -150 else int(mpmath.sign(vote)))
            if predictions[-1] != labels[i]:
                mistakes.append(i)
    return predictions


def check(weights, labels, seed):
    trace = run(weights, labels, "random", seed=seed, learner="perceptron")
    assert trace.predictions.tolist() == exact_predictions(weights, labels, trace.order.tolist())
    assert trace.mistakes <= trace.mistake_bound[0]
    stepped = run(trace.graph, labels, "random", seed=seed, learner=Perceptron)
    assert stepped.predictions.tolist() == trace.predictions.tolist()


@pytest.mark.slow
@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from([0.03, 0.06, 0.1, 0.3]))
def test_gaussian_kernels(seed, width):
    rng = np.random.default_rng(seed)
    points = rng.random((3, 2))[rng.integers(3, size=12)] + 0.05 * rng.standard_normal((12, 2))
    weights = np.exp(-(((points[:, None] - points) / width) ** 2).sum(axis=2) / 2).clip(1e-300) * (1 - np.eye(12))
    check(weights, rng.choice([1, -1], 12), seed)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from([(-30, 0), (-8, 8), (0, 40), (-3, 3)]))
def test_sparse_graphs_with_any_weights(seed, exponents):
    rng = np.random.default_rng(seed)
    edges = np.triu(nx.to_numpy_array(nx.connected_watts_strogatz_graph(10, 3, 0.5, seed=seed)))
    weights = edges * 10.0 ** rng.integers(*exponents, edges.shape)
    check(weights + weights.T, rng.choice([1, -1], 10), seed)


def barbell(bridge):
    weights = nx.to_numpy_array(nx.barbell_graph(5, 0))
    weights[4, 5] = weights[5, 4] = bridge
    return weights


@pytest.mark.slow
@pytest.mark.parametrize("bridge", [1e-7, 1e-12, 1e-20, 1e-300, 5e-324])
def test_a_faint_bridge_keeps_true_ties(bridge):
    for seed in range(4):
        check(barbell(bridge), np.array([1, -1, 1, 1, 1, -1, -1, 1, -1, -1]), seed)


def test_past_the_limit_it_names_the_faint_edge_and_the_other_learners_go_on(monkeypatch):
    monkeypatch.setattr(precise_kernel, "MOST_WORK", 0)
    labels = [1, -1] * 5
    with pytest.raises(InputError, match='faint edge "4"–"5" weighs 1e-20'):
        run(barbell(1e-20), labels, learner="perceptron")
    comparison = compare_learners(barbell(1e-20), labels, orders=3)
    assert list(comparison.left_out) == ["perceptron"] and len(comparison.records) == 3 and comparison.whole_runs_done
