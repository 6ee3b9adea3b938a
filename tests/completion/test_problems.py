import tracemalloc
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from graphtron import InputError
from graphtron.completion import (
    Network,
    Problem,
    complete,
    generate_network,
    known_nodes,
    known_pairs,
    known_rows,
    split,
)
from graphtron.completion.features import PairFeatures
from graphtron.completion.generators import NETWORKS
from graphtron.completion.splits import hold_out
from graphtron.graphs import Arcs
from graphtron.metrics import curves, measure
from graphtron.settings import Number

DIRECTED, UNDIRECTED = generate_network("clustered", nodes=40), generate_network("cliques", groups=5)


@pytest.mark.parametrize(
    ("network", "by", "known"),
    [
        (DIRECTED, "nodes", 10 * 9),
        (DIRECTED, "rows", 10 * 39),
        (DIRECTED, "pairs", 390),
        (UNDIRECTED, "nodes", 10 * 9),
        (UNDIRECTED, "rows", 40 * 39 - 30 * 29),
        (UNDIRECTED, "pairs", 390),
    ],
)
def test_splits_and_their_hold_outs(network, by, known):
    problem, truth = split(network, 0.25, by, seed=1)
    assert problem.known.sum() == known
    assert np.array_equal(problem.edges, truth.edges & problem.known)
    assert np.array_equal(problem.known, split(network, 0.25, by, seed=1)[0].known)
    assert not np.array_equal(problem.known, split(network, 0.25, by, seed=2)[0].known)
    inner, held = hold_out(problem, np.random.default_rng(0))
    assert np.array_equal(inner.known ^ held, problem.known) and held.any() and inner.known.any()


def test_a_problem_cannot_hold_a_hidden_edge_or_half_an_undirected_pair():
    problem, truth = split(DIRECTED)
    with pytest.raises(ValueError, match="only at known pairs"):
        replace(problem, edges=truth.edges.copy())
    with pytest.raises(ValueError, match="hidden together"):
        Problem("ab", {}, np.array([[0, 1], [0, 0]], bool), np.zeros((2, 2), bool), False, "pairs")


def test_the_users_own_knowledge():
    network = Network.from_networkx(nx.DiGraph(["ab", "ac", "ba", "cd"]))
    problem, truth = known_nodes(network, "ab")
    assert (problem.known.sum(), problem.edges.sum(), truth.edges.sum()) == (2, 2, 4)
    problem, truth = known_rows(network, "abc")
    assert (problem.known.sum(), problem.edges.sum(), truth) == (9, 4, None)
    problem, _ = known_pairs(network, {("d", "a"): True, ("b", "c"): False})
    assert (np.argwhere(problem.known).tolist(), np.argwhere(problem.edges).tolist()) == ([[1, 2], [3, 0]], [[3, 0]])
    with pytest.raises(InputError, match="both as an edge and as absent"):
        known_pairs(network, {("a", "b"): False})
    with pytest.raises(InputError, match='"z" is not a node'):
        known_nodes(network, "az")


def test_too_large_a_graph_is_refused_before_any_square_is_allocated():
    arcs = Arcs(range(50_000), np.array([0]), np.array([1]))
    tracemalloc.start()
    with pytest.raises(InputError, match="up to 2,000"):
        Network.from_arcs(arcs)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1e6


@pytest.mark.parametrize("name", NETWORKS)
def test_generators_are_seeded_and_work_at_both_ends_of_every_slider(name):
    first, again, other = (generate_network(name, seed=seed).attributes["x"].tolist() for seed in (1, 1, 2))
    assert first == again != other
    for setting in NETWORKS[name].settings:
        assert isinstance(setting, Number)
        for value in (setting.low, min(setting.high, 60)):
            network = generate_network(name, **{setting.key: value})
            assert network.edges.any() and not network.edges.diagonal().any()
            assert network.directed or np.array_equal(network.edges, network.edges.T)


def test_without_noise_a_clustered_node_links_to_its_nearest():
    network = generate_network("clustered", nodes=50, shown=0, hidden=0, jitter=0)
    points = np.column_stack([network.attributes["x"], network.attributes["y"]])
    assert np.array_equal(
        np.sort(metrics.pairwise_distances(points).argsort()[:, 1:5]), np.argwhere(network.edges)[:, 1].reshape(50, 4)
    )


def with_attributes(**attributes):
    return split(replace(DIRECTED, attributes=attributes))[0]


def test_features_are_the_stated_ones_standardised_over_the_observed_edges():
    x = np.array(DIRECTED.attributes["x"])
    problem = with_attributes(x=x)
    features = PairFeatures.of(problem)
    j, k = np.divmod(np.arange(1600), 40)
    raw = np.column_stack([abs(x[j] - x[k]), x[j], x[k]])
    on_edges = raw[problem.edges.ravel()]
    assert features.matrix() == pytest.approx(
        np.column_stack([(raw - on_edges.mean(0)) / on_edges.std(0), np.ones(1600)])
    )
    rng = np.random.default_rng(0)
    weights, amounts = rng.random(4), rng.random(1600)
    assert features.scores(weights) == pytest.approx(features.matrix() @ weights)
    assert features.total(amounts) == pytest.approx(amounts @ features.matrix())


def test_words_blanks_names_and_constants():
    age = [None, "NA", *(f"{number},5" for number in range(38))]
    features = PairFeatures.of(
        with_attributes(age=age, team=["a", "b", "B.", None] * 10, name=[f"n{i}" for i in range(40)], one=[1] * 40)
    )
    assert {"difference in age", "different team", "source’s team = b", "target’s age is blank"} <= set(features.names)
    assert np.isfinite(features.matrix()).all() and "source’s team = B." not in features.names
    assert '"age" has 2 blanks' in features.notes[0] and '"name", "one"' in features.notes[1]


@pytest.mark.parametrize(("odd", "cause"), [("about 7", 'holds numbers, but also "about 7"'), ("1,200", "ambiguous")])
def test_a_dirty_number_is_refused_and_not_read_as_a_word(odd, cause):
    with pytest.raises(InputError, match=cause):
        PairFeatures.of(with_attributes(size=[odd, *range(39)]))


def test_wide_attributes_are_reduced():
    columns = np.random.default_rng(0).normal(size=(100, 40))
    features = PairFeatures.of(with_attributes(**{f"a{i}": column for i, column in enumerate(columns)}))
    assert len(features.names) == 3 * 16 + 1 and "principal components" in features.notes[0]


def test_a_constant_attribute_is_as_good_as_none():
    none, constant = (
        PairFeatures.of(split(replace(UNDIRECTED, attributes=attributes), 0.6, "pairs")[0])
        for attributes in ({}, {"constant": [3] * 40})
    )
    assert constant.structural and np.array_equal(constant.matrix(), none.matrix())


@pytest.mark.slow
@pytest.mark.parametrize("method", ["logistic", "dxg", "boosted"])
def test_without_attributes_structure_is_learned_where_it_can_be(method):
    network = replace(UNDIRECTED, attributes={})
    problem, truth = split(network, 0.6, "pairs")
    assert complete(problem, method).metrics(truth)["auc"] > 0.9
    assert "Nothing tells apart the 20 nodes" in " ".join(complete(split(network)[0], method).notes)


@pytest.mark.slow
@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.integers(-3, 3)), min_size=1))
def test_metrics_equal_scikit_learns_and_are_none_where_undefined(rows):
    actual, predicted, scores = map(np.array, zip(*rows, strict=True))
    both = len(set(actual)) == 2
    expected = {
        "accuracy": metrics.accuracy_score(actual, predicted),
        "auc": metrics.roc_auc_score(actual, scores) if both else np.nan,
        "recall": metrics.recall_score(actual, predicted, zero_division=np.nan),
        "precision": metrics.precision_score(actual, predicted, zero_division=np.nan),
        "f1": metrics.f1_score(actual, predicted, zero_division=np.nan),
        "predicted_edges": predicted.sum(),
    }
    assert measure(actual, predicted, scores) == {
        name: None if np.isnan(value) else pytest.approx(value) for name, value in expected.items()
    }
    if both:
        precision, recall, _ = metrics.precision_recall_curve(actual, scores)
        ours = curves(actual, scores)
        assert np.r_[ours.precision, ours.recall] == pytest.approx(np.r_[precision[-2::-1], recall[-2::-1]])
