import csv
import json
from pathlib import Path

import pytest

from graphtron import generate, predict_labels, run
from graphtron.classification import hide_labels
from graphtron.cli import main


@pytest.fixture(autouse=True)
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("edges.csv", "source,target\na,b\nb,c\nc,d\nd,e\ne,f\n=x,y\n")
    write("nodes.csv", "id,label\na,red\nb,\nc,\nd,blue\ne,\nf,green\n=x,\ny,\n")


def rows_after(*more):
    assert main(["labels", "edges.csv", "--nodes", "nodes.csv", "--out", "out.csv", *more]) == 0
    with Path("out.csv").open(encoding="utf-8") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def test_the_table_has_every_node(capsys):
    rows = rows_after("--json")
    assert rows["a"] == {"id": "a", "label": "red", "confidence": "1", "known": "true"}
    assert rows["'=x"] == {"id": "'=x", "label": "", "confidence": "", "known": "false"}
    assert (rows["b"]["label"], rows["c"]["label"], len(rows)) == ("red", "blue", 8)
    assert 1 / 3 < float(rows["b"]["confidence"]) < 1
    figures = json.loads(capsys.readouterr().out)
    assert (figures["method"], figures["classes"], figures["estimated_accuracy"]) == (
        "auto",
        ["blue", "green", "red"],
        None,
    )


def test_the_figures_are_those_of_the_library(capsys):
    command = [
        "labels",
        "--graph",
        "communities",
        "--known",
        "0.3",
        "--method",
        "smoothed",
        "--ignore",
        "age",
        "--seed",
        "2",
    ]
    assert main([*command, "--json"]) == main(command) == 0
    figures, *table = capsys.readouterr().out.splitlines()
    graph = generate("communities", seed=2)
    result = predict_labels(graph, hide_labels(graph, known=0.3, seed=2), "smoothed", seed=2, ignore="age")
    assert json.loads(figures)["estimated_accuracy"] == result.estimated_accuracy._asdict()
    assert f"{result.accuracy('label'):.1%} on the hidden labels" in "".join(table)


@pytest.mark.parametrize(
    "text",
    [
        "id,label\ny,red\n",
        "\ufeffID;Label\r\ny;RED\r\nb;\r\n",
        "y\tred\n",
        "label,id\nred,y\n",
        "who,what\ny,red\n",
        "id,predicted,confidence,answer\nb,red,0.5,\n'=x,,,red\n",
    ],
)
def test_answers_as_people_save_them(write, text):
    write("answers.csv", text)
    rows = rows_after("--answers", "answers.csv")
    assert (rows["y"]["label"], rows["'=x"]["label"], rows["b"]["known"]) == ("red", "red", "false")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,label\nz,red\n", 'row 2: "z" is not a node'),
        ("id,label\ny,red\ny,blue\n", "two different answers"),
        ("id,label\ny,\n", "no answer"),
        ("y\nb\n", "two columns"),
        ("z,red\ny,red\n", '"z" is not a node'),
        ("id,label,confidence,known\nb,red,0.5,false\n", "holds predictions"),
    ],
)
def test_faulty_answers_name_the_cause(write, capsys, text, cause):
    write("answers.csv", text)
    assert main(["labels", "edges.csv", "--nodes", "nodes.csv", "--answers", "answers.csv"]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ("id,label\na,\nb,\nc,\nd,\n", "is blank"),
        ("id,label\na,red\nb,\nc,\nd,red\n", "another class"),
        ("id,label\na,A\nb,B\nc,C\nd,D\ne,E\nf,F\n=x,X\ny,Y\n", "holds names"),
    ],
)
def test_labels_that_teach_nothing_exit_2(write, capsys, nodes, cause):
    write("nodes.csv", nodes)
    assert main(["labels", "edges.csv", "--nodes", "nodes.csv"]) == 2
    message = capsys.readouterr().err
    assert cause in message and "--spectral" not in message


def test_run_takes_many_classes_with_the_same_keys(capsys):
    for name in ("karate", "communities"):
        assert main(["run", "--graph", name, "--json", "--out", "steps.csv"]) == 0
    two, many = map(json.loads, capsys.readouterr().out.splitlines())
    assert two.keys() == many.keys() and many["degree_sum"] == run(generate("communities")).degree_sum
    with Path("steps.csv").open(encoding="utf-8") as file:
        assert tuple(row["true_class"] for row in csv.DictReader(file)) == generate("communities").attributes["label"]
