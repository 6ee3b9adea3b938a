import csv
import json
import time
from functools import partial

import numpy as np
import pytest
from scipy import stats

from graphtron.cli import main
from graphtron.completion import Comparison, Options, compare, complete, generate_network, known_rows, paper, split
from graphtron.completion.inputs import read_network
from graphtron.completion.scores import Score
from graphtron.jobs import Batch, run_jobs
from graphtron.workspace.completion_tables import comparison_csv, comparison_latex
from tests.jobs.cluster import wait_for

NETWORK = generate_network("clustered", nodes=40)


@pytest.mark.slow
def test_results_do_not_depend_on_the_number_of_workers():
    one, two = (
        compare(NETWORK, ["svm", "dxg", "boosted"], 3, options=Options(iterations=30), workers=n) for n in (1, 2)
    )
    assert comparison_csv(one) == comparison_csv(two)


@pytest.mark.slow
def test_summaries_and_paired_intervals_match_scipy():
    comparison = compare(NETWORK, ["empty", "svm", "logistic"], 5, seed=7)
    splits = [split(NETWORK, seed=seed) for seed in range(7, 12)]
    svm, logistic = ([complete(p, name).metrics(truth)["auc"] for p, truth in splits] for name in ("svm", "logistic"))
    assert comparison.summary("svm", "auc") == pytest.approx((np.mean(svm), np.std(svm, ddof=1), 5))
    assert comparison.difference("svm", "logistic", "auc").interval == pytest.approx(
        stats.ttest_rel(svm, logistic).confidence_interval()
    )
    assert comparison.summary("empty", "precision") == (None, None, 0)
    assert next(csv.DictReader(comparison_csv(comparison).decode().splitlines()))["precision_mean"] == "undefined"
    latex = comparison_latex(comparison)
    assert latex.count("%") == latex.count(r"\%") > 0 and latex.count("&") == 4 * 7 and latex.isascii()


@pytest.mark.parametrize(
    ("gaps", "verdict"),
    [
        ([0.3, 0.32, 0.31], "Reproduced"),
        ([0.01, 0.011, 0.012], "Same sign"),
        ([-0.1, 0.1, 0], "Too few"),
        ([-0.01, 0.01, 0], "Not reproduced"),
        ([-0.1, -0.11, -0.12], "Reversed"),
        ([0.3], "Needs two"),
    ],
)
def test_verdicts_on_the_papers_claims(gaps, verdict):
    recalls = {"dxg": 0.5 + np.array(gaps), "svm": [0.5] * len(gaps)}
    comparison = Comparison(
        {name: {seed: Score({"recall": r}) for seed, r in enumerate(each)} for name, each in recalls.items()}
    )
    assert paper.CLAIMS[0].verdict(comparison).startswith(verdict)


def test_cancel_reaches_a_running_job_and_keeps_what_is_done(tmp_path):
    def endless(folder, progress):
        (folder / "started").touch()
        try:
            for _ in range(6000):
                progress(0)
                time.sleep(0.01)
        except Exception:
            (folder / "stopped").touch()
            raise

    batch = Batch({"kept": None, "quick": lambda progress: 2, "endless": partial(endless, tmp_path)}, done={"kept": 1})
    wait_for(lambda: "quick" in batch.results and (tmp_path / "started").exists())
    batch.cancel()
    wait_for((tmp_path / "stopped").exists)
    assert (batch.results, batch.running, batch.error) == ({"kept": 1, "quick": 2}, False, None)


@pytest.mark.slow
def test_a_dead_worker_is_reported_and_the_next_batch_runs():
    batch = Batch({"fatal": lambda progress: __import__("os")._exit(1)}, done={})
    wait_for(lambda: batch.error)
    assert dict(run_jobs({"next": lambda progress: 1})) == {"next": 1}


@pytest.fixture
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arcs, x, y = np.argwhere(NETWORK.edges), NETWORK.attributes["x"], NETWORK.attributes["y"]
    write("edges.csv", "source,target\n" + "".join(f"n{j},n{k}\n" for j, k in arcs))
    write("survey.csv", "source,target\n" + "".join(f"n{j},n{k}\n" for j, k in arcs if j % 2))
    write("nodes.csv", "id,x,y,seen\n" + "".join(f"n{i},{x[i]},{y[i]},{i % 2}\n" for i in range(40)))
    write("short.csv", "id,x,y\n" + "".join(f"n{i},{x[i]},{y[i]}\n" for i in range(39)))
    known = "".join(f"n{j},n{k},{int(NETWORK.edges[j, k])}\n" for j in range(40) for k in range(j % 3, 40, 3))
    write("pairs.csv", "source,target,present\n" + known)
    write("bad-pairs.csv", "source,target,present\nn0,n1,maybe\n")

    def printed(command, capsys, status=0):
        assert main(["complete", *command.split()]) == status
        return capsys.readouterr()

    return printed


@pytest.mark.slow
def test_the_command_for_trials(files, capsys):
    out, progress = files("edges.csv --nodes nodes.csv --methods empty,svm --trials 3 --seed 2 --json", capsys)
    methods = json.loads(out)["methods"]
    expected = compare(read_network("edges.csv", "nodes.csv"), ["svm"], 3, seed=2)
    assert list(methods["svm"]) == ["accuracy", "auc", "recall", "precision", "f1", "predicted_edges"]
    assert tuple(methods["svm"]["recall"].values()) == expected.summary("svm", "recall")[:2]
    assert methods["empty"]["precision"] == {"mean": None, "std": None}
    assert "Trials" in progress and "%" in progress


@pytest.mark.parametrize(
    ("flag", "is_known"),
    [
        ("--observed seen", lambda j, k: j % 2 and k % 2),
        ("--respondents SEEN", lambda j, k: j % 2),
        ("--pairs pairs.csv", lambda j, k: j % 3 == k % 3),
    ],
)
def test_the_command_ranks_only_unknown_pairs(files, capsys, tmp_path, flag, is_known):
    out, _ = files(f"edges.csv --nodes nodes.csv {flag} --methods svm --out found.csv", capsys)
    rows = list(csv.DictReader((tmp_path / "found.csv").read_text().splitlines()))
    scores = [float(row["score"]) for row in rows]
    assert len(rows) > 20 and scores == sorted(scores, reverse=True)
    assert not any(is_known(int(row["source"][1:]), int(row["target"][1:])) for row in rows)
    assert "empty" in out and "undefined" in out


def test_edges_beyond_the_known_serve_only_for_scoring(files, capsys, tmp_path):
    files("edges.csv --nodes nodes.csv --respondents seen --methods logistic --out a.csv", capsys)
    out, _ = files("survey.csv --nodes nodes.csv --respondents seen --methods logistic --out b.csv", capsys)
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text()
    assert "Estimate from hold-outs" in out
    problem, _ = known_rows(
        read_network("survey.csv", "nodes.csv").without(["seen"]), [f"n{i}" for i in range(1, 40, 2)]
    )
    assert (
        (tmp_path / "b.csv")
        .read_text()
        .splitlines()[1]
        .startswith("{},{},".format(*complete(problem, "logistic").edges()[0]))
    )


def test_stray_edges_are_pointed_out_and_can_be_ignored(files, capsys):
    command = "survey.csv --nodes nodes.csv --observed seen --methods logistic"
    assert "outside the known pairs" in files(command, capsys).err
    assert "Estimate from hold-outs" in files(command + " --unscored", capsys).out


def test_a_list_of_pairs_serves_as_its_own_edge_list(files, capsys):
    assert "Estimate from hold-outs" in files("pairs.csv --nodes nodes.csv --pairs pairs.csv --methods svm", capsys).out


def test_a_node_missing_from_the_table_gets_blank_attributes(files, capsys):
    _, notes = files("edges.csv --nodes short.csv --methods logistic --trials 1 --undirected", capsys)
    assert 'lacks 1 node of the edge list, kept with blank values: "n39"' in notes and '"x" has 1 blank' in notes


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("edges.csv --methods best", 'no method called "best"'),
        ("edges.csv --trials 0", 'trials is "0"'),
        ("edges.csv --split nodes --share 0.02 --methods svm", "No known pair is an edge"),
        ("edges.csv --nodes nodes.csv --observed known", 'no column in the node table called "known"'),
        ("edges.csv --nodes nodes.csv --observed x", "Write 1 or 0"),
        ("edges.csv --nodes nodes.csv --pairs bad-pairs.csv", 'row 2: present is "maybe"'),
        ("survey.csv --nodes nodes.csv --respondents seen --methods dxg-oracle", "needs the true degrees"),
        ("edges.csv --nodes nodes.csv --observed seen --methods svm,dxg --out a.csv", "one method"),
    ],
)
def test_bad_input_exits_2_with_its_cause(files, capsys, command, cause):
    assert cause in files(command, capsys, status=2).err
