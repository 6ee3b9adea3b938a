"""Edits, and predictions with the weights that were already learned."""

from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from graphtron.completion import Network, Options, complete, edit, estimate_precision, generate_network, split
from graphtron.completion.inference.family import Family, Gains
from graphtron.completion.inference.flow import best_graph
from graphtron.completion.inference.prices import node_prices
from graphtron.completion.problem import Degrees
from graphtron.errors import InputError

NETWORK = generate_network("clustered", nodes=40)
NETWORK = replace(NETWORK, attributes={**NETWORK.attributes, "office": ["abcd"[at] for at in NETWORK.clusters]})
PROBLEM, TRUTH = split(NETWORK)
QUICK = Options(iterations=30)


@cache
def learned(method):
    return complete(PROBLEM, method, QUICK)


def first(mask):
    return tuple(np.argwhere(mask)[0].tolist())


def features_total(result, pair):
    return sum(result.explain(*pair).features.values())


@pytest.mark.parametrize(("seed", "count"), list(product(range(6), (None, 5))))
def test_the_flow_with_pins_finds_the_best_of_all_graphs_that_meet_them(seed, count):
    rng, off_diagonal = np.random.default_rng(seed), ~np.eye(4, dtype=bool)
    scores, gains = rng.normal(size=(4, 4)), Gains(*-np.sort(rng.normal(size=(2, 2))))
    fixed = np.zeros((4, 4), dtype=bool)
    fixed[1, 2] = True
    pins = Degrees(np.array([3, -1, -1, -1]), np.array([-1, -1, -1, 1 + seed % 2]))  # The first is above the cap.
    family = Family(off_diagonal & ~fixed, fixed, 2, pins=pins)

    def value(pairs):
        graph = fixed.copy()
        graph.flat[list(pairs)] = True
        total = scores.flat[list(pairs)].sum()
        for degrees, pinned, steps in zip((graph.sum(1), graph.sum(0)), vars(pins).values(), gains, strict=True):
            if (degrees[pinned >= 0] != pinned[pinned >= 0]).any() or (degrees[pinned < 0] > 2).any():
                return -np.inf
            total += sum(steps[:degree].sum() for degree in degrees[pinned < 0])
        return total

    free = np.flatnonzero(family.free)
    best = max(value(pairs) for size in ([count] if count else range(12)) for pairs in combinations(free, size))
    found = best_graph(scores, gains, family, count).pairs
    assert np.isfinite(best) and value(found) == pytest.approx(best)
    chosen = np.isin(np.arange(16), found).reshape(4, 4)
    reduced = node_prices(scores, gains, family, chosen, counted=bool(count)).reduced(scores)
    assert reduced[chosen].min() > -1e-6 and reduced[family.free & ~chosen].max() < 1e-6


@pytest.mark.parametrize("method", ["empty", "logistic", "dxg", "boosted"])
def test_an_edit_that_changes_nothing_gives_the_same_result(method):
    same = edit(
        PROBLEM, attributes={(3, "x"): NETWORK.attributes["x"][3], (3, "office"): NETWORK.attributes["office"][3]}
    )
    assert np.allclose(learned(method).what_if(same).scores, learned(method).scores, equal_nan=True)


def test_a_ranking_method_takes_the_next_best_pairs_of_its_old_ranking():
    before = learned("logistic")
    ranking = list(zip(*(ends.tolist() for ends in before.ranked(PROBLEM.unknown)), strict=True))
    count = len(before.edges())
    after = before.what_if(edit(PROBLEM, {ranking[0]: True, ranking[1]: False, ranking[2]: False}))
    assert [edge[:2] for edge in after.edges()] == ranking[3 : count + 2]
    assert after.weights == before.weights


@pytest.mark.parametrize("method", ["svm", "dxg", "boosted"])
def test_a_revealed_pair_is_not_scored_and_a_hidden_one_is(method):
    revealed, hidden = first(PROBLEM.unknown & TRUTH.edges), first(PROBLEM.edges)
    after = learned(method).what_if(edit(PROBLEM, {revealed: True, hidden: None}))
    test = PROBLEM.unknown.copy()
    test[revealed], test[hidden] = False, True
    assert (np.isfinite(after.scores) == test).all()
    assert after.metrics(TRUTH)["recall"] == (after.predicted & TRUTH.edges).sum() / TRUTH.edges[test].sum()
    why = after.explain(*hidden)
    assert sum(why.features.values()) + sum(why[1:4]) == pytest.approx(why.score, abs=1e-4)


@pytest.mark.parametrize("wide", [False, True])
def test_a_node_given_anothers_attributes_gets_its_scores(wide):
    noise = {f"noise {at}": np.random.default_rng(at).normal(size=40) for at in range(15 * wide)}
    problem = replace(PROBLEM, attributes={**PROBLEM.attributes, **noise})
    before, (node, model, other) = complete(problem, "logistic"), np.flatnonzero(~problem.observed)[[0, -1, 5]].tolist()
    copied = {(node, name): values[model] for name, values in problem.attributes.items()}
    after = before.what_if(edit(problem, attributes=copied))
    assert features_total(after, (node, other)) == pytest.approx(features_total(before, (model, other)))
    assert features_total(after, (other, node)) == pytest.approx(features_total(before, (other, model)))
    assert features_total(after, (other, model)) == pytest.approx(features_total(before, (other, model)))


def test_the_trees_rescore_every_pair_whose_inputs_changed():
    node = int(np.flatnonzero(~PROBLEM.observed)[0])
    after = learned("boosted").what_if(edit(PROBLEM, {first(PROBLEM.edges): False}, attributes={(node, "x"): 0.5}))
    assert not np.allclose(after.scores[node], learned("boosted").scores[node], equal_nan=True)
    for pair in np.argwhere(PROBLEM.unknown)[::200].tolist():
        why = after.explain(*pair)  # It runs the trees afresh.
        assert sum(why.features.values()) + why.threshold == pytest.approx(why.score)


@pytest.mark.parametrize(
    ("method", "directed", "decoding"), list(product(["logistic", "dxg"], [True, False], ["count", "free"]))
)
def test_pins_hold_with_old_weights_as_in_a_new_fit(method, directed, decoding):
    network = (
        NETWORK if directed else Network(NETWORK.nodes, NETWORK.edges | NETWORK.edges.T, NETWORK.attributes, False)
    )
    problem, options = split(network)[0], replace(QUICK, decoding=decoding)
    hub, loner = np.flatnonzero(~problem.observed)[:2].tolist()
    pinned = edit(problem, degrees={hub: 30, loner: 0}, in_degrees={hub: 2} if directed else None)
    after = complete(problem, method, options).what_if(pinned)
    assert (after.predicted[hub].sum(), after.predicted[loner].sum()) == (30, 0)
    assert after.predicted[:, hub].sum() == (2 if directed else 30)
    assert (after.predicted == complete(pinned, method, options).predicted).all()


def test_a_pin_below_the_known_edges_gets_a_note():
    node = int(PROBLEM.edges.sum(axis=1).argmax())
    after = learned("dxg").what_if(edit(PROBLEM, degrees={node: 0}))
    assert not after.predicted[node].any()
    assert any("do not allow its pin of 0" in note for note in after.notes)


def test_more_revealed_edges_at_a_node_than_the_cap_allowed():
    node = int(np.flatnonzero(~PROBLEM.observed)[0])
    edited = edit(PROBLEM, {(node, other): True for other in range(30) if other != node})
    assert len(learned("dxg").what_if(edited).edges()) == len(learned("dxg").edges()) - edited.edges[node].sum()


def test_the_oracle_follows_a_flipped_pair():
    before = complete(PROBLEM, "dxg-oracle", QUICK, degrees=TRUTH.degrees)
    edited = edit(PROBLEM, {first(PROBLEM.known & ~PROBLEM.edges): True})
    degrees = TRUTH.given(edited).degrees
    assert ((before.what_if(edited, degrees=degrees).predicted | edited.edges).sum(axis=1) == degrees.outgoing).all()


@pytest.mark.parametrize("by", ["rows", "pairs"])
def test_checking_the_top_of_the_list_lowers_the_estimate_for_what_is_left(by):
    problem, truth = split(generate_network("clustered", nodes=120), by=by)
    checked = {edge[:2]: bool(truth.edges[edge[:2]]) for edge in complete(problem, "logistic").edges()[:150]}
    edited = edit(problem, checked)
    hits = estimate_precision(problem, "logistic", 250).precision * np.arange(1, 251)
    estimate = estimate_precision(edited, "logistic", 100).precision[-1]
    assert edited.density == problem.density
    assert estimate == pytest.approx((hits[249] - hits[149]) / 100) and estimate < hits[99] / 100
    assert estimate == pytest.approx(truth.edges[complete(edited, "logistic").ranked()][:100].mean(), abs=0.15)


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({"pairs": {(1, 1): True}}, "paired with itself"),
        ({"pairs": {(1, 99): True}}, "99.* is not a node"),
        ({"pairs": {(1, 2): "yes"}}, "Write True or False"),
        ({"degrees": {1: 40}}, "from 0 to 39"),
        ({"degrees": [1]}, "dictionary"),
        ({"attributes": {(1, "x"): "tall"}}, "holds numbers"),
        ({"attributes": {(1, "height"): 2}}, "height"),
        ({"attributes": {1: 2}}, "Give the attributes as"),
    ],
)
def test_a_bad_edit_names_its_fault(edits, cause):
    with pytest.raises(InputError, match=cause):
        edit(PROBLEM, **edits)
