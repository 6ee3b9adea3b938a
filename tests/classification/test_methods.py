import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression

from graphtron import Graph, generate, predict_labels
from graphtron.classification import logistic, spreading
from graphtron.classification.spreading import spread
from graphtron.graphs import Arcs
from graphtron.graphs.features import features_of


def solved(graph, nodes, classes, count, alpha):
    scale = np.where(graph.degrees > 0, graph.degrees, 1) ** -0.5
    s, y = scale[:, None] * graph.adjacency.toarray() * scale, np.zeros((graph.node_count, count))
    y[nodes, classes] = 1
    return np.linalg.solve(np.eye(graph.node_count) - alpha * s, (1 - alpha) * y)


def with_columns(size, /, **columns):
    return Graph(Arcs(range(size), np.arange(size - 1), np.arange(1, size), attributes=columns))


@pytest.mark.parametrize("nodes", [40, 400], ids=["solved directly", "by sweeps"])
@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from([0.6, 0.9]), st.integers(2, 9))
def test_spreading_equals_a_direct_solve(nodes, seed, alpha, count):
    graph, rng = (
        generate("erdos-renyi", nodes=nodes, degree=3, weights="random", seed=seed),
        np.random.default_rng(seed),
    )
    known = rng.choice(nodes, nodes // 10, replace=False)
    arguments = graph, known, rng.integers(count, size=len(known)), count, alpha
    expected, usual = solved(*arguments), spread(*arguments)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spreading, "_TOLERANCE", 0)
        exact = spread(*arguments)
    assert exact / exact.sum() == pytest.approx(expected / expected.sum(), abs=1e-6)
    assert abs(usual / usual.sum() - expected / expected.sum()).sum() < 0.03
    assert (usual.any(axis=1) == (expected.sum(axis=1) > 1e-200)).all()


def test_a_label_reaches_the_far_end_of_a_long_path():
    labels = predict_labels(generate("path", nodes=5001), {0: "left", 5000: "right"}).labels
    assert set(labels[:2500]) == {"left"} and set(labels[2501:]) == {"right"}


@pytest.mark.parametrize("scale", [1e-90, 1e90])
def test_the_unit_of_the_weights_changes_nothing(scale):
    graph = generate("communities", nodes=400)
    known = dict(list(enumerate(graph.attributes["label"]))[::8])
    assert predict_labels(graph.adjacency * scale, known).labels == predict_labels(graph.adjacency, known).labels


@pytest.mark.parametrize(("rows", "columns"), [(60, 4), (30, 200)])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_the_regression_equals_scikit_learn(rows, columns, form):
    rng = np.random.default_rng(0)
    x, y, chosen = rng.normal(size=(rows, columns)) / columns**0.5, np.arange(rows) % 3, np.arange(rows) % 5 > 0
    weights, intercepts = logistic.Logistic(form(x), y, 4).fit(chosen)
    ours = logistic.softmax((x @ weights + intercepts).T).T
    theirs = LogisticRegression(C=logistic.C, tol=1e-8).fit(x[chosen], y[chosen]).predict_proba(x)
    assert ours[:, :3] == pytest.approx(theirs, abs=0.01) and not ours[:, 3].any()


def test_word_counts_are_weighted_as_scikit_learn_does():
    counts = np.random.default_rng(0).poisson(0.08, (50, 30))
    graph = with_columns(50, **{f"word{at}": list(map(str, column)) for at, column in enumerate(counts.T)})
    expected = TfidfTransformer().fit_transform(counts).toarray()
    assert features_of(graph).matrix.toarray() == pytest.approx(expected, abs=1e-6)
    assert features_of(with_columns(50), extra=sparse.csr_array(counts)).matrix.toarray() == pytest.approx(
        expected, abs=1e-6
    )


def test_numbers_as_people_type_them_give_the_same_features():
    clean = with_columns(4, size=[1.5, 2, None, -4], kind=["Red", "red", "blue", "blue"])
    typed = with_columns(4, size=["1,5", " 2", "n/a", "−4"], kind=["RED.", "red", "Blue", "blue "])
    assert features_of(typed).matrix.toarray() == pytest.approx(features_of(clean).matrix.toarray())


def test_a_column_that_mixes_numbers_and_words_is_named_and_left_out():
    features = features_of(with_columns(30, age=[*range(29), "old"]))
    assert features.titles == () and '"age" holds numbers, but also "old". It is not used.' in features.notes[0]


@pytest.mark.parametrize(
    "value",
    [
        lambda side, node: f"paper {node} about {('cats', 'ships')[side]} and more",
        lambda side, node: [("cats", "ships")[side], f"tag{node}"],
        lambda side, node: [side + node % 7 / 100, 1.0],
        lambda side, node: ("cats", "ships")[side],
    ],
    ids=["text", "tags", "vector", "category"],
)
def test_attributes_of_every_kind_are_learned(value):
    sides = np.random.default_rng(0).integers(2, size=60).tolist()
    graph = with_columns(60, about=[value(side, node) for node, side in enumerate(sides)])
    truth = ["ab"[side] for side in sides]
    assert predict_labels(graph, truth[:20] + [None] * 40).labels == truth


def test_smoothing_compresses_columns_that_would_not_fit(monkeypatch):
    monkeypatch.setattr("graphtron.graphs.features._MOST_DENSE_CELLS", 1000)
    graph = generate("communities", nodes=200, classes=3, mixing=0.1)
    classes = np.unique(graph.attributes["label"], return_inverse=True)[1]
    words = np.random.default_rng(0).random((200, 90)) < 0.02 + 0.15 * (np.arange(90) % 3 == classes[:, None])
    result = predict_labels(graph, dict(list(enumerate(graph.attributes["label"]))[::5]), "smoothed", features=words)
    assert result.problem.features.smoothed.shape == (200, 32) and result.accuracy("label") > 0.9
