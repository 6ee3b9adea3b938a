from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from graphtron import InputError
from graphtron.completion import Options, Truth, complete, estimate_precision, generate_network, split
from graphtron.completion.features import PairFeatures
from graphtron.completion.learners import METHODS
from graphtron.completion.learners.structured import cutting_plane, signal_is_weak
from graphtron.completion.model import MaxMarginModel
from graphtron.completion.result import degrees_for
from graphtron.jobs import unwatched

DIRECTED, UNDIRECTED = generate_network("clustered", nodes=50), generate_network("joined-cliques", groups=5, size=7)
LEARNERS = [name for name in METHODS if name != "empty"]
QUICK = Options(iterations=60)


def completed(problem, truth, method, options=QUICK, **more):
    return complete(problem, method, options, degrees=degrees_for(method, truth), **more)


@pytest.mark.slow
@pytest.mark.parametrize("method", LEARNERS)
@pytest.mark.parametrize(("network", "by"), [(DIRECTED, "nodes"), (DIRECTED, "rows"), (UNDIRECTED, "pairs")])
def test_the_contract(method, network, by):
    problem, truth = split(network, by=by)
    reports = []
    result = completed(problem, truth, method, progress=reports.append)
    predicted, scores = result.predicted, result.scores

    assert reports == sorted(reports) and reports[0] >= 0 and reports[-1] == 1 and len(reports) > 3
    assert len(result.objective) > 1 and result.weights
    assert result.converged != any("unconverged" in note for note in result.notes)
    assert not (predicted & ~problem.unknown).any() and np.array_equal(np.isnan(scores), ~problem.unknown)
    assert scores[predicted].min() >= 0 >= scores[problem.unknown & ~predicted].max()
    assert network.directed or np.array_equal(predicted, predicted.T)
    assert [score for _, _, score in result.edges()] == sorted(scores[problem.once(predicted)], reverse=True)
    assert result.metrics(truth)["auc"] > 0.88
    if method != "dxg-oracle":
        expected = round(problem.density * problem.once(problem.unknown).sum())
        assert expected - 2 * (not network.directed) <= len(result.edges()) <= expected
    for j, k in (np.argwhere(predicted)[0], np.argwhere(problem.unknown & ~predicted)[-1]):
        why = result.explain(j, k)
        total = sum(why.features.values()) + why.source_degree + why.target_degree + why.threshold
        assert (total, why.chosen) == (pytest.approx(scores[j, k], abs=1e-3), predicted[j, k])


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_changing_the_hidden_edges_changes_no_prediction_but_the_oracles(method):
    problem, truth = split(DIRECTED)
    other_edges = problem.edges | (problem.unknown & (np.random.default_rng(0).random((50, 50)) < 0.1))
    other = split(replace(DIRECTED, edges=other_edges, clusters=None))
    before, after = completed(problem, truth, method), completed(*other, method)
    same = np.array_equal(before.scores, after.scores, equal_nan=True) and np.array_equal(
        before.predicted, after.predicted
    )
    assert same != (method == "dxg-oracle")


def test_only_the_oracle_takes_degrees_and_it_keeps_them():
    problem, truth = split(DIRECTED)
    edges = completed(problem, truth, "dxg-oracle").predicted | problem.edges
    assert all(np.array_equal(edges.sum(axis), truth.edges.sum(axis)) for axis in (0, 1))
    with pytest.raises(InputError, match="may not see"):
        complete(problem, "dxg", degrees=truth.degrees)
    with pytest.raises(InputError, match="needs the true degrees"):
        complete(problem, "dxg-oracle")


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "c"), [(0, 1.0), (1, 0.1)])
def test_inductive_dxg_and_the_cutting_plane_reach_the_same_objective(seed, c):
    problem, _ = split(generate_network("clustered", nodes=60, seed=seed))
    by_dxg = complete(problem, "dxg-inductive", Options(c=c, iterations=3000))
    by_cuts = cutting_plane(MaxMarginModel(problem, transductive=False), Options(c=c, iterations=1000), unwatched)
    assert by_dxg.converged and not by_cuts.unconverged
    assert by_dxg.objective[3000] == pytest.approx(min(by_cuts.objective.values()), rel=0.01)


def test_the_svm_and_logistic_regression_match_scikit_learn():
    problem, _ = split(DIRECTED)
    rows, is_edge = PairFeatures.of(problem).matrix()[problem.known.ravel()], problem.edges[problem.known]
    expected = LogisticRegression(fit_intercept=False, tol=1e-9, max_iter=1000).fit(rows, is_edge).coef_[0]
    assert list(complete(problem, "logistic").weights.values()) == pytest.approx(expected, abs=0.01)

    svm = LinearSVC(
        loss="hinge", fit_intercept=False, class_weight={False: 0.2, True: 1}, max_iter=10**6, random_state=0
    )
    weights = svm.fit(rows, is_edge).coef_[0]
    hinge = np.maximum(0, 1 - np.where(is_edge, 1, -1) * (rows @ weights)) @ np.where(is_edge, 1, 0.2)
    assert min(complete(problem, "svm").objective.values()) == pytest.approx(weights @ weights / 2 + hinge, rel=0.003)


@pytest.mark.parametrize("method", LEARNERS)
def test_a_learner_cut_short_says_so(method):
    assert not completed(*split(DIRECTED), method, Options(iterations=4)).converged


@pytest.mark.slow
def test_decoding_freely_transduction_repairs_the_count_and_the_literal_loss_shrinks_it():
    problem, _ = split(generate_network("clustered", nodes=100))
    inductive, transductive, literal = (
        len(complete(problem, method, Options(decoding="free", loss=loss)).edges())
        for method, loss in (("dxg-inductive", "observed"), ("dxg", "observed"), ("dxg", "all"))
    )
    assert max(inductive, literal) < 0.8 * transductive


def test_the_number_of_edges_can_be_set():
    assert [len(complete(split(DIRECTED)[0], name, replace(QUICK, count=7)).edges()) for name in ("svm", "dxg")] == [
        7,
        7,
    ]


def test_weak_signal_is_recognised_and_noted():
    noise, _ = split(generate_network("erdos-renyi", nodes=100, distractors=0))
    assert signal_is_weak(noise) and not signal_is_weak(split(generate_network("hard"))[0])
    assert "signal is weak" in " ".join(complete(noise, "dxg", QUICK).notes)


def test_no_observed_edge_is_a_message_and_no_test_edge_is_undefined():
    problem, _ = split(DIRECTED)
    with pytest.raises(InputError, match="No known pair is an edge"):
        complete(replace(problem, edges=np.zeros_like(problem.edges)), "dxg")
    metrics = complete(problem, "svm").metrics(Truth(problem.edges))
    assert (metrics["recall"], metrics["auc"], metrics["precision"]) == (None, None, 0)
    assert complete(problem, "empty").metrics(Truth(DIRECTED.edges))["precision"] is None


@pytest.mark.parametrize("method", LEARNERS)
@pytest.mark.parametrize("directed", [True, False])
def test_the_smallest_problems_give_a_result(method, directed):
    edges = np.zeros((4, 4), dtype=bool)
    edges[0, 1] = edges[1, 0] = edges[2, 3] = edges[3, 2] = True
    network = replace(DIRECTED, nodes="abcd", edges=edges, attributes={}, directed=directed)
    problem, truth = split(network, 0.75)
    assert np.isfinite(completed(problem, truth, method).scores[problem.unknown]).all()


def test_the_estimate_of_precision_is_near_the_truth():
    problem, truth = split(generate_network("hard"), by="rows")
    result = complete(problem, "logistic")
    real = truth.edges[result.ranked()]
    estimate = estimate_precision(problem, "logistic", len(real))
    assert estimate.precision[-1] == pytest.approx(real.mean(), abs=0.1)
    assert estimate.precision[50] > estimate.precision[-1]
