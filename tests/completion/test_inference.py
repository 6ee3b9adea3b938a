from itertools import product

import clarabel
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from graphtron.completion.inference.family import Family, Gains
from graphtron.completion.inference.flow import best_graph
from graphtron.completion.inference.prices import node_prices
from graphtron.completion.inference.projection import Projector
from graphtron.completion.problem import Degrees
from tests.support.solvers import balance, linear_program, value_of

seeds = st.integers(0, 10**6)


def instance(seed, size, cap, free_share=0.6):
    rng = np.random.default_rng(seed)
    free = (rng.random((size, size)) < free_share) & ~np.eye(size, dtype=bool)
    fixed = np.roll(np.eye(size, dtype=bool), 1, axis=1) & (rng.random((size, size)) < 0.5)
    gains = Gains(*-np.sort(rng.normal(size=(2, cap))))
    return rng, rng.normal(size=(size, size)), gains, Family(free & ~fixed, fixed, cap)


def as_matrix(selection, size):
    matrix = np.zeros((size, size))
    matrix.flat[selection.pairs] = selection.amounts
    return matrix


def with_exact_degrees(rng, family):
    truth = family.fixed | (family.free & (rng.random(family.free.shape) < 0.4))
    return Family(family.free, family.fixed, family.size, Degrees.of(truth))


@given(seeds, st.sampled_from(["free", "count", "degrees"]))
@settings(max_examples=60)
def test_inference_equals_brute_force_and_its_prices_prove_it(seed, mode):
    rng, scores, gains, family = instance(seed, size=4, cap=2)
    count = min(2, int(family.free.any())) if mode == "count" else None
    if mode == "degrees":
        family, gains = with_exact_degrees(rng, family), Gains(np.zeros(4), np.zeros(4))
    values = []
    for choice in product([False, True], repeat=family.free.sum()):
        edges = family.fixed.copy()
        edges[family.free] = choice
        degrees = np.r_[edges.sum(axis=1), edges.sum(axis=0)]
        exact = mode != "degrees" or np.array_equal(degrees, np.r_[family.degrees.outgoing, family.degrees.incoming])
        if degrees.max() <= family.cap and exact and count in (None, sum(choice)):
            values.append(value_of(edges, scores, gains))

    chosen = as_matrix(best_graph(scores, gains, family, count), 4) > 0
    assert not (chosen & ~family.free).any()
    assert value_of(chosen | family.fixed, scores, gains) == pytest.approx(max(values), abs=1e-6)
    reduced = node_prices(scores, gains, family, chosen, counted=count is not None).reduced(scores)
    assert (reduced[chosen] > -1e-5).all() and (reduced[family.free & ~chosen] < 1e-5).all()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("count", [None, 60])
def test_inference_equals_a_linear_program(seed, count):
    _, scores, gains, family = instance(seed, size=40, cap=6)
    chosen = as_matrix(best_graph(scores - 1, gains, family, count), 40) > 0
    best = linear_program(scores - 1, gains, family.fixed, family.fixed | family.free, count)()
    assert value_of(chosen | family.fixed, scores - 1, gains) == pytest.approx(best, abs=1e-5)
    reduced = node_prices(scores - 1, gains, family, chosen, counted=count is not None).reduced(scores - 1)
    assert reduced[chosen].min() > -1e-5 and reduced[family.free & ~chosen].max() < 1e-5


def test_thin_pairs_equal_a_linear_program():
    rng, scores, gains, family = instance(0, size=25, cap=5)
    family = Family(family.free, np.zeros_like(family.fixed), 5, thin=rng.random((25, 25)) < 0.8, parts=7)
    amounts = as_matrix(best_graph(scores, gains, family), 25)
    by_degree = sum(
        np.interp(amounts.sum(axis), range(6), np.r_[0, np.cumsum(gain)]).sum()
        for axis, gain in zip((1, 0), gains, strict=True)
    )
    best = linear_program(scores, gains, family.fixed, family.capacities())()
    assert (amounts * scores).sum() + by_degree == pytest.approx(best, abs=1e-5)


def nearest_by_qp(targets, unit_targets, family):
    size, cap = family.size, unit_targets.shape[2]
    wanted = np.r_[targets.ravel(), unit_targets.ravel()]
    low = np.r_[family.fixed.ravel(), np.zeros(unit_targets.size)]
    high = np.r_[(family.fixed + family.capacities()).ravel(), np.ones(unit_targets.size)]
    sides = np.r_[family.degrees.outgoing, family.degrees.incoming] if family.degrees else np.zeros(2 * size)
    identity, options = sparse.eye_array(len(wanted), format="csc"), clarabel.DefaultSettings()
    options.verbose = False
    rows = sparse.vstack([balance(size, cap), identity, -identity], format="csc")
    cones = [clarabel.ZeroConeT(2 * size), clarabel.NonnegativeConeT(2 * len(wanted))]
    return np.array(clarabel.DefaultSolver(identity, -wanted, rows, np.r_[sides, high, -low], cones, options).solve().x)


@pytest.mark.parametrize("mode", ["units", "thin", "degrees"])
@pytest.mark.parametrize("seed", range(3))
def test_the_projection_equals_a_qp_solver_cold_and_warm(seed, mode):
    rng, targets, _, family = instance(seed, size=12, cap=4)
    if mode == "thin":
        family = Family(family.free, family.fixed, 4, thin=rng.random((12, 12)) < 0.7, parts=5)
    if mode == "degrees":
        family = with_exact_degrees(rng, family)
    project = Projector(family, tolerance=1e-8, sweeps=5000)
    for change in (0, 0.01, 3):
        targets = targets + change * rng.normal(size=targets.shape) - change
        unit_targets = rng.normal(size=(2, 12, 0 if family.degrees else 4))
        selection, units = project(targets, unit_targets)
        ours = np.r_[(as_matrix(selection, 12) + family.fixed).ravel(), units.ravel()]
        assert ours == pytest.approx(nearest_by_qp(targets, unit_targets, family), abs=2e-3)
