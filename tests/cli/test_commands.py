import json
import subprocess
import sys

import pytest

from graphtron import generate, run
from graphtron.cli import main
from graphtron.graphs import GENERATORS
from graphtron.online import ORDERS


@pytest.fixture(autouse=True)
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("edges.csv", "source,target,weight\na,b,2\nb,c,1\nc,c,1\nc,d,1\n")
    write("nodes.csv", "id,label,team\na,x,1\nb,y,2\nc,y,3\nd,,3\n")
    write("order.txt", "c\nb\na\n")
    write("bad.csv", "source,target,weight\na,b,-1\n")


@pytest.fixture
def printed(capsys):
    def printed(command):
        assert main(command.split()) == 0
        return capsys.readouterr().out

    return printed


def test_inspect(printed):
    assert json.loads(printed("inspect edges.csv --json")) == {
        "nodes": 4,
        "edges": 3,
        "notes": ["Dropped 1 loop (an edge from a node to itself)."],
        "format": "Edge list",
        "directed": True,
        "taken": {"separator": "comma", "layout": "edges", "header": "yes"}
        | {column: column for column in ("source", "target", "weight")},
        "label": None,
        "label_candidates": [],
        "names": None,
    }
    assert "2 values: x, y" in printed("inspect edges.csv --nodes nodes.csv")


def test_run(printed):
    assert json.loads(printed("run edges.csv --nodes nodes.csv --learner graphtron --json")) == {
        "nodes": 4,
        "edges": 3,
        "cut": 2,
        "bound": 8,
        "degree_sum": 4,
        "mistakes": 2,
        "ties": 1,
        "mistake_nodes": ["a", "b"],
    }


def test_run_with_a_label_column_a_class_and_an_order_file(printed, tmp_path):
    command = "run edges.csv --nodes nodes.csv --label team --positive 3 --order-file order.txt --out steps.csv --json"
    result = json.loads(printed(command))
    assert (result["cut"], result["mistake_nodes"]) == (1, ["c", "b"])
    assert (tmp_path / "steps.csv").read_text(encoding="utf-8").splitlines()[2] == "2,b,1,1,-1,wrong vote,2,3,the rest"


def test_the_table_for_people_shows_the_slack_and_the_unlabelled(printed):
    table = printed("run edges.csv --nodes nodes.csv")
    assert "4 (slack 4)" in table and "d: undecided" in table


def test_a_built_in_graph_gives_what_the_library_gives(printed):
    result = json.loads(printed("run --graph two-moons --set nodes=50 --set seed=2 --order random --seed 7 --json"))
    trace = run(generate("two-moons", nodes=50, seed=2), order="random", seed=7)
    assert result["mistake_nodes"] == list(map(str, trace.mistake_nodes))


def test_list_names_everything(printed):
    listing = printed("list")
    assert all(name in listing for name in [*GENERATORS, *ORDERS])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("inspect absent.csv", "absent.csv: No such file"),
        ("inspect bad.csv --json", "row 2"),
        ("run edges.csv", "Give a node table"),
        ("worst edges.csv --nodes nodes.csv --label team", "--positive"),
        ("run edges.csv --nodes nodes.csv --label team --learner perceptron", "--positive"),
        ("run edges.csv --nodes nodes.csv --seed -1", '--seed is "-1"'),
        ("run edges.csv --nodes nodes.csv --out absent/steps.csv", "No such file"),
        ("run edges.csv --nodes nodes.csv --out ./edges.csv", "would overwrite"),
        ("run --graph path --order-file order.txt", 'row 1: "c" is not a node'),
        ("run --graph path --set nodes", "KEY=VALUE"),
        ("run --graph path --set name=x", 'no setting called "name"'),
        ("run edges.csv --set nodes=3", "--set goes with --graph"),
        ("sweep --graph path --vary nodes=2,3 --orders 0", '--orders is "0"'),
        ("app --port 99999", "from 1 to 65,535"),
    ],
)
def test_bad_input_exits_2_with_its_cause(command, cause, capsys):
    assert main(command.split()) == 2
    out, error = capsys.readouterr()
    assert out == "" and cause in error


@pytest.mark.slow
def test_a_small_run_imports_nothing_heavy():
    script = "import sys; from graphtron.cli import main; main(['run', 'edges.csv', '--spectral']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "graphtron.online" in loaded
    assert not {"streamlit", "numba", "sklearn", "ortools", "networkx", "pandas", "pyarrow", "openpyxl"} & set(loaded)
