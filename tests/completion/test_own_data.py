"""Surveys, codes and vectors; estimates that are honest or absent; and tables that say how they were made."""

import csv
from dataclasses import replace

import numpy as np
import pytest

from graphtron.cli import main
from graphtron.completion import (
    Comparison,
    Options,
    complete,
    estimate_precision,
    generate_network,
    known_nodes,
    known_pairs,
    known_rows,
    split,
)
from graphtron.completion.estimate import why_no_estimate
from graphtron.completion.features import PairFeatures
from graphtron.completion.inputs import from_edges, guess_known
from graphtron.completion.splits import hold_out
from graphtron.completion.trials import plan
from graphtron.studies import read_network
from graphtron.workspace.completion_tables import comparison_csv, comparison_latex
from graphtron.workspace.graph_tables import completion_tables
from tests.support.graph_files import file

NETWORK = generate_network("clustered", nodes=60)
ODD = range(1, 60, 2)


def answers(mask):
    return {(j, k): NETWORK.edges[j, k] for j, k in np.argwhere(mask & ~np.eye(60, dtype=bool)).tolist()}


def rows_of(data):
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize(("knowing", "pattern"), [(known_rows, "rows"), (known_nodes, "nodes")])
def test_a_pattern_with_some_checked_pairs_is_recognised_and_held_out_whole(knowing, pattern):
    checked = answers(np.random.default_rng(0).random((60, 60)) < 0.005)
    together, _ = knowing(NETWORK, ODD, checked)
    listed, _ = known_pairs(NETWORK, answers(together.known))
    assert listed.pattern == pattern and np.flatnonzero(listed.observed).tolist() == list(ODD)
    inner, held = hold_out(listed, np.random.default_rng(0))
    gone = listed.observed & ~inner.observed
    assert gone.sum() == 9 and not inner.known[np.ix_(gone, listed.observed)].any()
    assert not held[~listed.observed].any()


@pytest.mark.parametrize("share", [0.05, 0.5, 0.99])
def test_random_pairs_stay_pairs(share):
    assert known_pairs(NETWORK, answers(split(NETWORK, share, "pairs")[0].known))[0].pattern == "pairs"


def test_known_pairs_that_cannot_stand_for_the_rest_get_a_reason_and_no_estimate():
    x, rng = np.array(NETWORK.attributes["x"]), np.random.default_rng(0)
    ring = np.argsort(np.argsort(x))
    problems = {
        'differ from the others in "x"': known_rows(NETWORK, np.flatnonzero(x > 0.5))[0],
        "seem to be picked": known_pairs(NETWORK, answers(NETWORK.edges | (rng.random((60, 60)) < 0.07)))[0],
        "are concentrated": known_pairs(NETWORK, answers(np.isin(np.arange(60), ODD) & np.ones((60, 1), bool)))[0],
        'known pairs differ from the others in "x"': known_pairs(
            NETWORK, answers((ring[:, None] - ring + 9) % 60 < 19)
        )[0],
        "too few edges": split(NETWORK, 0.1)[0],
    }
    for reason, problem in problems.items():
        assert estimate_precision(problem, "logistic", 20) is None, reason
        assert reason in why_no_estimate(problem, "logistic")


@pytest.mark.slow
@pytest.mark.parametrize("table", ["survey_respondents_only.csv", "survey_people.csv"])
@pytest.mark.parametrize("method", ["dxg", "boosted"])
def test_a_real_surveys_estimate_is_near_the_truth_or_absent(public_graphs, table, method):
    network = read_network(public_graphs / "inputs/survey_edges.csv", public_graphs / "inputs" / table)
    problem, _ = from_edges(network.without("responded"), whole_rows=True)
    lines = (public_graphs / "completion/lazega_advice/edges.csv").read_text().split()
    real = [f"{j},{k}" in lines for j, k, _ in complete(problem, method).edges()]
    estimate = estimate_precision(problem, method, len(real))
    if (table, method) == ("survey_respondents_only.csv", "dxg"):
        assert estimate is None and "no attributes" in why_no_estimate(problem, method)
    else:
        assert estimate.precision[-1] == pytest.approx(np.mean(real), abs=0.1)


@pytest.mark.parametrize(("edges", "others"), [(0.95, 0.4), (0.9, 0.6)])
def test_most_edges_with_sampled_non_edges_get_no_estimate(public_graphs, edges, others):
    network = read_network(*(public_graphs / "completion/lazega_advice" / name for name in ("edges.csv", "nodes.csv")))
    known = np.random.default_rng(0).random(network.edges.shape) < np.where(network.edges, edges, others)
    pairs = [(network.nodes[j], network.nodes[k], network.edges[j, k]) for j, k in np.argwhere(known)]
    assert estimate_precision(known_pairs(network, pairs)[0], "logistic", 20) is None


def test_an_explanation_has_the_pairs_own_values():
    office = ["Boston", "Boston", "Hartford"] * 20
    problem, _ = known_rows(replace(NETWORK, attributes={"office": office, "age": range(30, 90)}), ODD)
    result = complete(problem, "logistic")
    same, apart = result.describe(0, 1), result.describe(0, 2)
    assert result.explain(0, 1).features.keys() - same.keys() == {"bias"}
    assert (same["different office"], apart["different office"]) == (
        "same office (Boston)",
        "different office (Boston, Hartford)",
    )
    assert (apart["target’s office = Boston"], apart["difference in age"]) == (
        "target’s office is not Boston",
        "gap in age (30, 32)",
    )


@pytest.mark.parametrize("method", ["boosted", "perceptron"])
def test_a_usual_fit_gives_no_warning(method):
    result = complete(split(generate_network("clustered", nodes=30))[0], method)
    assert result.converged and result.notes == ()


@pytest.mark.parametrize("spelled", [np.array, list, tuple, str])
def test_a_vector_gives_a_column_for_each_coordinate(spelled):
    x, y = (np.array(NETWORK.attributes[name]).tolist() for name in "xy")
    apart, together = ({"x": x, "y": y}, {"at": [spelled(list(point)) for point in zip(x, y, strict=True)]})
    expected, features = (PairFeatures.of(split(replace(NETWORK, attributes=each))[0]) for each in (apart, together))
    assert np.array_equal(features.matrix(), expected.matrix()) and features.names[1] == "difference in at 2"


def test_codes_as_a_category_are_as_good_as_words():
    codes = NETWORK.clusters.tolist()
    numbers, words = (replace(NETWORK, attributes={"group": each}) for each in (codes, [f"g{code}" for code in codes]))
    assert "--category group" in PairFeatures.of(split(numbers)[0]).notes[0]
    ours, expected = (PairFeatures.of(split(each)[0]).matrix() for each in (numbers.with_categories("GROUP"), words))
    assert np.array_equal(ours, expected)


@pytest.fixture
def survey(write, tmp_path, monkeypatch, capsys):
    """Runs `complete` beside a survey of the odd nodes, with one stray edge from another."""
    monkeypatch.chdir(tmp_path)
    x, y = NETWORK.attributes["x"], NETWORK.attributes["y"]
    arcs = [*((j, k) for j, k in np.argwhere(NETWORK.edges) if j % 2), (0, 2)]
    write("e.csv", "source,target\n" + "".join(f"n{j},n{k}\n" for j, k in arcs))
    write("n.csv", "id,x,y,surveyed\n" + "".join(f"n{i},{x[i]},{y[i]},{('no', 'yes')[i % 2]}\n" for i in range(60)))
    write("checked.csv", "source,target,present\nn0,n2,yes\nn0,n4,no\n")

    def printed(flags):
        assert main(["complete", *flags.split(), "--methods", "logistic"]) == 0
        return capsys.readouterr()

    return printed


def test_a_survey_is_recognised(survey):
    assert guess_known(read_network("e.csv", "n.csv"))[:2] == ("rows", "surveyed")
    assert guess_known(read_network("e.csv"))[:2] == ("rows", None)
    assert guess_known(NETWORK) is None
    assert "(--respondents surveyed)" in survey("e.csv --nodes n.csv --trials 1").err


def test_one_stray_edge_gives_no_scoreboard(survey, tmp_path):
    out, notes = survey("e.csv --nodes n.csv --respondents surveyed --out found.csv")
    assert "Estimate from hold-outs" in out and "1 edge outside" in notes
    rows = rows_of((tmp_path / "found.csv").read_bytes())
    assert [int(row["rank"]) for row in rows] == list(range(1, len(rows) + 1))
    assert f"about {float(rows[-1]['estimated_precision']):.0%} of the first {len(rows)}" in out
    assert "Recall" in survey("e.csv --nodes n.csv --respondents surveyed --scored").out


def test_rows_and_pairs_together(survey, tmp_path):
    assert (
        "outside"
        not in survey("e.csv --nodes n.csv --respondents surveyed --pairs checked.csv --out a.csv --count 2000").err
    )
    pairs = {(row["source"], row["target"]) for row in rows_of((tmp_path / "a.csv").read_bytes())}
    assert len(pairs) == 30 * 59 - 2 and not pairs & {("n0", "n2"), ("n0", "n4")}


@pytest.mark.parametrize(("heading", "words"), [("present", "01"), ("exists", ("no", "yes"))])
def test_a_list_of_pairs_as_its_own_edge_list_needs_no_note_on_weights(survey, write, heading, words):
    rows = answers(split(NETWORK, 0.5, "pairs")[0].known).items()
    write("p.csv", f"source,target,{heading}\n" + "".join(f"n{j},n{k},{words[int(edge)]}\n" for (j, k), edge in rows))
    out, notes = survey("p.csv --nodes n.csv --pairs p.csv")
    assert "Estimate from hold-outs" in out and "weigh" not in notes


def test_an_edge_list_alone_gets_a_split_that_can_be_learned(survey, write, tmp_path):
    edges = np.argwhere(generate_network("cliques").edges)
    write("c.csv", "source,target\n" + "".join(f"{j},{k}\n" for j, k in edges))
    assert "To rank missing links" in survey("c.csv --count 100 --out t.csv --trials 1").err
    row = rows_of((tmp_path / "t.csv").read_bytes())[1]
    assert row["split"] == "pairs" and float(row["auc_mean"]) > 0.8


def test_an_undirected_surveys_respondents_are_its_sources_and_its_export_says_so():
    problem, _ = from_edges(read_network(file("from,to\na,b\na,c\nb,d\nb,e"), directed=False), whole_rows=True)
    assert problem.once(problem.unknown).sum() == 3
    assert completion_tables(complete(problem, "empty")).nodes["observed"] == [True, True, False, False, False]


def test_a_table_of_trials_says_how_it_was_made_and_whether_it_is_whole():
    jobs = plan(NETWORK, ["svm"], 3, 0.4, "rows", 7, Options(iterations=2))
    comparison = Comparison.of(["svm"], {trial: trial() for trial in list(jobs)[:2]}, jobs)
    (row,) = rows_of(comparison_csv(comparison))
    assert [row[key] for key in ("status", "share", "split", "seed", "iterations")] == [
        "partial: 2 of 3 trials",
        "0.4",
        "rows",
        "7",
        "2",
    ]
    assert row["graph"].startswith("clustered nodes=60 ")
    assert r"SVM$^\dagger$ & 2 of 3 &" in comparison_latex(comparison)
