import re
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.model_selection import GridSearchCV, cross_val_score

from graphtron import Graph, InputError, InputWarning, generate, predict_labels, read_graph, run
from graphtron.classification import METHODS, NodeClassifier, check_curve, hide_labels
from graphtron.classification.methods import FAR
from graphtron.classification.trust import wilson
from graphtron.graphs import Labels
from graphtron.graphs.classes import CLASS_COLOURS
from tests.classification.test_methods import solved
from ui import ASSETS

CLUBS = generate("communities")
TRUTH = CLUBS.attributes["label"]
KNOWN = hide_labels(CLUBS, known=0.3)


def with_attributes(graph, **columns):
    changed = graph.to_networkx()
    for name, values in columns.items():
        nx.set_node_attributes(changed, dict(zip(graph.nodes, values, strict=True)), name)
    return Graph.from_networkx(changed)


@pytest.fixture(scope="module")
def result():
    return predict_labels(CLUBS, KNOWN)


@pytest.mark.parametrize("method", ["auto", *METHODS])
def test_hidden_labels_change_no_prediction(method):
    others = [name or "Other" for name in KNOWN.names()]
    graphs = with_attributes(CLUBS, copy=TRUTH), with_attributes(CLUBS, label=others, copy=others)
    first, second = (predict_labels(graph, KNOWN, method) for graph in graphs)
    assert first.to_frame().equals(second.to_frame())


@pytest.mark.parametrize("method", METHODS)
def test_cross_validation_does_not_change_the_guesses_of_one_method(method):
    quick, whole = (predict_labels(CLUBS, KNOWN, method) for _ in range(2))
    assert whole.fit.weights.keys() == {method}
    assert quick.labels == whole.labels


def test_graphtron_alone_is_the_online_learner():
    alone = predict_labels(CLUBS, KNOWN, "graphtron")
    order = np.random.default_rng([0, 2]).permutation(np.flatnonzero(KNOWN.codes >= 0))
    expected = run(CLUBS, KNOWN, order).unlabelled
    assert alone.predictions == {node: KNOWN.name(guess) if guess else None for node, guess in expected.items()}


def test_shuffled_labels_give_an_estimate_and_a_confidence_near_chance():
    graph, figures = generate("communities", nodes=250, classes=4), []
    for seed in range(6):
        shuffled = np.random.default_rng(seed).permutation(graph.attributes["label"])
        guessed = predict_labels(graph, hide_labels(graph, shuffled, 0.5, seed), seed=seed)
        figures.append((guessed.estimated_accuracy.mean, np.nanmean(guessed.confidence[~guessed.known])))
    assert np.mean(figures, axis=0) == pytest.approx(0.25, abs=0.06)


def test_the_estimate_and_the_confidence_match_the_truth():
    graph = generate("communities", nodes=4000, degree=4, mixing=0.35)
    large = predict_labels(graph, hide_labels(graph, known=0.2))
    accuracy, blank = large.accuracy("label"), ~large.known
    assert large.estimated_accuracy.low < accuracy < large.estimated_accuracy.high
    right, confidence = (np.array(large.labels) == graph.attributes["label"])[blank], large.confidence[blank]
    for part in np.array_split(np.argsort(confidence), 4):
        assert confidence[part].mean() == pytest.approx(right[part].mean(), abs=0.06)


@pytest.mark.parametrize(("right", "size"), [(0, 20), (17, 23), (500, 500)])
def test_the_interval_is_wilsons(right, size):
    expected = binomtest(right, size).proportion_ci(method="wilson")
    assert wilson(np.arange(size) < right) == pytest.approx((right / size, *expected), abs=1e-4)


def test_the_tables_of_trust_agree_with_each_other(result):
    trust = result.trust
    assert trust.confusion.sum(axis=1).tolist() == np.bincount(KNOWN.codes[KNOWN.codes >= 0]).tolist()
    assert trust.accuracy.mean == pytest.approx(np.trace(trust.confusion) / 45)
    assert trust.baseline == trust.confusion.sum(axis=1).max() / 45 and sum(band.nodes for band in trust.bands) == 45
    assert result.probabilities.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert result.probabilities.max(axis=1) == pytest.approx(result.confidence)


def test_checked_nodes_teach_but_are_not_scored(result):
    answers = {node: TRUTH[node] for node in result.to_check(15)}
    after = result.with_answers(answers)
    assert after.trust.scored == after.trust.confusion.sum() == 45 and after.known.sum() == 60
    assert after.to_frame().equals(predict_labels(CLUBS, KNOWN, answers=answers).to_frame())
    assert any(after.predictions[node] != result.predictions[node] for node in after.predictions)
    few = predict_labels(CLUBS, hide_labels(CLUBS, known=0.1), answers=dict(list(enumerate(TRUTH))[::3]))
    assert few.estimated_accuracy is None and "Checked nodes do not count" in few.trust.reason


def test_an_answer_may_name_a_new_class_but_not_by_letter_case_alone(result):
    after = result.with_answers({0: "alder", 1: "Oak"})
    assert after.labels[:2] == ["Alder", "Oak"] and any('only from the answers: "Oak"' in note for note in after.notes)


def test_proposed_nodes_are_doubtful_and_apart(result):
    proposed, ranked = result.to_check(8), np.sort(result.probabilities, axis=1)
    assert proposed[0] == np.argmin(ranked[:, -1] - ranked[:, -2]) and not result.known[proposed].any()
    assert CLUBS.adjacency[proposed][:, proposed].nnz == 0


def test_a_part_that_nothing_reaches_is_undecided_and_checked_first():
    graph = nx.disjoint_union_all([nx.path_graph(6), nx.star_graph(5), nx.empty_graph(1)])
    apart = predict_labels(graph, {0: "a", 5: "b"})
    assert apart.labels == [*"aaabbb", *[None] * 7] and np.isnan(apart.confidence[6:]).all()
    assert apart.to_check(1) == [6] and "7 nodes" in apart.notes[-1]


def test_proposed_checks_beat_random_ones():
    graph, gains = generate("communities", nodes=120, classes=8, degree=10), []
    for seed in range(3):
        start = predict_labels(graph, hide_labels(graph, known=0.08, seed=seed), "spreading")
        chosen, drawn = (check_curve(start, "label", 18, by_choice=way, batch=4, seed=seed) for way in (True, False))
        assert list(chosen) == [0, 4, 8, 12, 16, 18] and chosen[0] == drawn[0] == start.accuracy("label")
        gains.append(chosen[18] - drawn[18])
    assert np.mean(gains) > 0.02


def test_a_wrong_known_label_is_disputed():
    graph = generate("communities", mixing=0.05, degree=10)
    truth = list(graph.attributes["label"])
    assert predict_labels(graph, truth).disputed == []
    assert predict_labels(graph, ["Elm", *truth[1:]]).disputed == [0]


def test_the_known_nodes_of_an_explanation_are_those_of_a_direct_solve():
    alone = predict_labels(CLUBS, KNOWN, "spreading")
    node, known = alone.to_check(1)[0], np.flatnonzero(alone.known)
    each = solved(CLUBS, known, np.arange(len(known)), len(known), FAR)[node]
    listed = alone.explain(node).known_nodes
    assert [one.node for one in listed] == known[np.argsort(-each)[:5]].tolist()
    assert [one.share for one in listed] == pytest.approx(np.sort(each)[::-1][:5] / each.sum())


def test_attributes_are_explained_by_their_own_values():
    alone = predict_labels(CLUBS, KNOWN, "attributes")
    node = max(alone.predictions, key=lambda node: alone.confidence[node])
    why = alone.explain(node)
    assert {each.name: each.value for each in why.attributes} == {
        name: str(CLUBS.attributes[name][node]) for name in ("hobby", "age")
    }
    assert sum(each.effect for each in why.attributes) > 0 and why.chances[0] == (
        alone.labels[node],
        alone.confidence[node],
    )


@pytest.mark.parametrize("code", [lambda name, _: name.lower() + " team", lambda name, node: ord(name[0]) + node / 999])
def test_a_column_that_gives_the_label_away_is_named(code, result):
    column = [code(name, node) for node, name in enumerate(TRUTH)]
    assert '"room" gives the label away' in predict_labels(with_attributes(CLUBS, room=column), KNOWN).notes[0]
    assert predict_labels(with_attributes(CLUBS, room=column), KNOWN, ignore="room").labels == result.labels
    only_known = with_attributes(
        CLUBS, room=[value if name else None for value, name in zip(column, KNOWN.names(), strict=True)]
    )
    without = predict_labels(only_known, KNOWN)
    assert without.labels == result.labels and "do not have it" in without.notes[0] and not result.notes


def test_known_nodes_that_are_hubs_bring_a_warning():
    graph = generate("communities", nodes=400)
    hubs = {node: graph.attributes["label"][node] for node in np.argsort(-graph.degrees)[:60].tolist()}
    assert "may be too high" in " ".join(predict_labels(graph, hubs).notes)


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [
        ([None] * 4, {}, "No node has a label"),
        (["a", "a", None, None], {}, 'All known labels are "a"'),
        (["a", "b", None, None], {"method": "attributes"}, "needs attributes"),
        (["a", "b", None, None], {"method": "magic"}, "no method called"),
        (["a", "b", None, None], {"answers": {9: "a"}}, "not a node"),
        (["a", "b", None, None], {"answers": {2: ""}}, "is blank"),
        (["a", "b", None, None], {"features": np.ones((3, 2))}, "must have 4 rows"),
        (["a", "b", None, None], {"seed": -1}, "seed"),
    ],
)
def test_what_cannot_be_learned_gets_a_message(labels, options, cause):
    with pytest.raises(InputError, match=cause):
        predict_labels(nx.path_graph(4), labels, **options)


@pytest.mark.parametrize("method", ["auto", "spreading", "structure", "graphtron"])
def test_without_edges_or_attributes_every_node_is_undecided(method):
    empty = predict_labels(nx.empty_graph(4), ["a", "b", None, None], method)
    assert empty.labels == ["a", "b", None, None] and empty.estimated_accuracy is None
    assert empty.explain(2).chances == [] and len(empty.to_check()) == 2


def test_without_edges_the_attributes_decide():
    graph = with_attributes(Graph.from_networkx(nx.empty_graph(6)), size=[1, 2, 9, 8, 1.5, 8.5])
    assert predict_labels(graph, [*"aabb", None, None]).labels == [*"aabbab"]


def test_classes_of_one_node_are_predicted_but_not_estimated():
    graph = nx.ring_of_cliques(25, 4)
    single = predict_labels(graph, {node: f"c{node}" for node in range(2, 100, 4)})
    assert single.labels == [f"c{node // 4 * 4 + 2}" for node in graph]
    assert single.estimated_accuracy is None and "only one known node" in single.trust.reason and not single.disputed


def test_labels_of_0_and_1_are_two_classes():
    assert predict_labels(nx.path_graph(4), [0, -1, -1, 1], unlabelled=-1).labels == [*"0011"]
    assert predict_labels(nx.path_graph(4), {0: 0, 3: 1}).labels == [*"0011"]


def test_a_mark_for_no_label_that_is_read_as_a_class_gives_a_warning():
    with pytest.warns(InputWarning, match='"-1" marks the nodes to predict'):
        predict_labels(nx.path_graph(5), [0, -1, 1, -1, 2])


def test_a_seed_gives_one_result_and_leaves_global_state_alone(result):
    before = np.random.get_state()[1].tolist()  # noqa: NPY002
    assert predict_labels(CLUBS, KNOWN).to_frame().equals(result.to_frame())
    assert np.random.get_state()[1].tolist() == before  # noqa: NPY002


def test_the_estimator_works_in_scikit_learn(result):
    nodes, y = np.flatnonzero(result.known), np.array(TRUTH)
    assert NodeClassifier(CLUBS).fit(nodes, y[nodes]).predict(CLUBS.nodes).tolist() == result.labels
    assert cross_val_score(NodeClassifier(CLUBS, "spreading"), np.arange(150), y, cv=3).mean() > 0.8
    search = GridSearchCV(NodeClassifier(CLUBS), {"method": ["structure", "spreading"]}, cv=2).fit(np.arange(150), y)
    assert search.best_params_ == {"method": "spreading"}


def test_a_notebook_gets_a_picture_in_which_names_stay_text():
    graph = nx.path_graph(["<b>", "x", "y", "&"])
    html = predict_labels(graph, Labels(("<i>", "b"), [0, -1, -1, 1]))._repr_html_()
    picture = ElementTree.fromstring(re.search("<svg.*</svg>", html)[0])
    assert [circle.get("fill") for circle in picture.iter("circle")] == [CLASS_COLOURS[code] for code in (0, 0, 1, 1)]
    assert "<b>" not in html and "<i>" not in html


def test_the_browser_has_the_same_class_colours():
    listing = re.search(r"CLASS_COLOURS = \[(.*?)\]", (ASSETS / "js/shared/classes.js").read_text("utf-8"), re.S)[1]
    assert tuple(re.findall(r"#\w+", listing)) == CLASS_COLOURS


@pytest.mark.slow
@pytest.mark.parametrize(("name", "least"), [("cora", 0.83), ("cornell", 0.74), ("brazil_airports", 0.7)])
def test_the_default_is_accurate_on_public_graphs(public_graphs, name, least):
    folder = public_graphs / "classes" / name
    truth = dict(line.split(",") for line in (folder / "test.csv").read_text().split()[1:])
    assert predict_labels(read_graph(folder / "edges.csv", folder / "nodes.csv.gz")).accuracy(truth) >= least
