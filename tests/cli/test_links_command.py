import csv
import io
import json
from pathlib import Path

import pytest

from graphtron.cli import main


@pytest.fixture(autouse=True)
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("edges.csv", "source,target\na,b\nb,c\nc,d\nd,a\nd,=x\nb,=x\n")


@pytest.fixture
def listed(capsys):
    def listed(*more, file="edges.csv"):
        assert main(["links", file, "--method", "common-neighbours", *more]) == 0
        rows = csv.DictReader(io.StringIO(capsys.readouterr().out))
        return [(row["source"], row["target"], float(row["score"])) for row in rows]

    return listed


def test_the_list_is_undirected_unless_the_flag_or_the_file_says_so(listed, write):
    assert listed("--top", "1") == [("b", "d", 3)]
    arcs = {("a", "c", 1), ("a", "'=x", 1), ("b", "d", 1), ("c", "a", 1), ("c", "'=x", 1), ("d", "b", 1)}
    assert set(listed("--top", "6", "--directed")) == arcs
    write("arcs.txt", "# Directed graph\na b\nb c\nc d\nd a\nd =x\nb =x\n")
    assert set(listed("--top", "6", file="arcs.txt")) == arcs
    assert listed("--top", "1", "--undirected", file="arcs.txt") == [("b", "d", 3)]


@pytest.mark.parametrize(
    "text",
    ["source,target\nc,a\nd,b", "c a\nd b", "\ufeffnote;To;From\r\nx;a;c\r\ny;b;d\r\n", "u,v,label\nc,a,0\nd,b,1"],
)
def test_candidates_keep_their_ends_and_come_best_first(listed, write, text):
    write("pairs.csv", text)
    assert listed("--candidates", "pairs.csv") == [("d", "b", 3), ("c", "a", 2)]


def test_the_written_list_can_be_filled_in_and_given_back(listed, write, capsys):
    assert main(["links", "edges.csv", "--out", "out.csv", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["weights"], figures["estimated_precision"]) == ({"resource-allocation": 1}, None)
    header, first, *others = Path("out.csv").read_text(encoding="utf-8").splitlines()
    write("checked.csv", "\n".join([header, first + "no", *others]))
    assert first.startswith("b,d,1.5,") and listed("--answers", "checked.csv", "--node", "b") == []


def test_trials_write_both_tables(capsys):
    command = ["--methods", "katz,jaccard", "--trials", "3", "--workers", "1", "--out", "t.csv", "--latex", "t.tex"]
    assert main(["links", "--graph", "karate", *command]) == 0
    printed = capsys.readouterr()
    assert "minus katz (95% interval)" in printed.out and "flatters" in printed.err
    assert Path("t.csv").read_text(encoding="utf-8").count("complete") == 2
    assert "Jaccard & 3 &" in Path("t.tex").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "more", "message"),
    [
        ("source,target\na,c\na,zed", [], 'row 3: "zed" is not a node'),
        ("zed,a\na,c", [], '"zed" is not a node'),
        ("7,8\na,c", [], '"7" is not a node'),
        ("a\nc", [], "one column"),
        ("source,target\n", [], "no pairs"),
        ("a,c", ["--top", "3"], "does not go with --top"),
        ("a,c", ["--out", "pairs.csv"], "would overwrite"),
    ],
)
def test_bad_candidates_get_a_message(write, capsys, text, more, message):
    write("pairs.csv", text)
    assert main(["links", "edges.csv", "--candidates", "pairs.csv", *more]) == 2
    assert message in capsys.readouterr().err
