"""Programs written against a release keep working. If one of these fails, mend the code and not the saved files."""

import io
import json
import sys
from pathlib import Path

import pytest

from graphtron.cli import main
from tests.compat.interface import describe, flags, resolve

RELEASES = [json.loads(path.read_text()) for path in sorted((Path(__file__).parent / "saved").glob("interface-*.json"))]
# Defaults that gave a wrong result. The released value, when passed, still does what it did.
CORRECTED = {f"graphtron.{module}:read_network": ["directed"] for module in ("studies", "studies.knowledge")}


def broken_calls(released, present):
    """A parameter may gain a default, and new ones may follow if they have one."""

    def by_name(parameters):
        parts = (each.split(" ", 1) for each in parameters)
        return {text.partition("=")[0]: (kind, text.partition("=")[2]) for kind, text in parts}

    old, new = by_name(released), by_name(present)
    faults = [name for name, (kind, default) in new.items() if name not in old and not default and "VAR" not in kind]
    for place, (name, (kind, default)) in enumerate(old.items()):
        moved = kind.startswith("POSITIONAL") and list(new)[place : place + 1] != [name]
        if name not in new or moved or new[name][0] != kind or default not in ("", new[name][1]):
            faults.append(name)
    return faults


@pytest.mark.parametrize("present", ["b a=1", "a b=2", "a", "a b", "a b=1 c", "a c=0 b=1"])
def test_the_check_sees_a_broken_call(present):
    def spelled(text):
        return [f"POSITIONAL_OR_KEYWORD {each}" for each in text.split()]

    assert broken_calls(spelled("a b=1"), spelled(present))
    assert not broken_calls(spelled("a b=1"), spelled("a=0 b=1 c=2"))


@pytest.mark.parametrize(
    ("path", "released"), [pytest.param(*pair, id=pair[0]) for each in RELEASES for pair in each["names"].items()]
)
def test_names_keep_their_parameters_and_members(path, released):
    present = describe(resolve(path))
    assert set(released.get("keys", ())) <= set(present.get("keys", ()))
    assert broken_calls(released.get("parameters", ()), present.get("parameters", ())) == CORRECTED.get(path, [])
    for name, parameters in released.get("members", {}).items():
        assert broken_calls(parameters or (), present["members"][name] or ()) == [], name


@pytest.mark.parametrize(
    ("command", "released"), [pytest.param(*pair, id=pair[0]) for each in RELEASES for pair in each["commands"].items()]
)
def test_commands_keep_their_flags(command, released):
    present = flags(command)
    for flag, was in released.items():
        assert (present[flag]["default"], present[flag]["values"]) == (was["default"], was["values"]), flag
        assert not present[flag]["choices"] or set(was["choices"]) <= set(present[flag]["choices"]), flag


RUN = "nodes edges cut bound degree_sum mistakes ties mistake_nodes"
METRICS = ("accuracy", "auc", "recall", "precision", "f1", "predicted_edges")
JSON_KEYS = {
    "inspect --graph karate": "nodes edges notes format directed taken label label_candidates names",
    "run --graph karate": RUN,
    "run --graph karate --learner perceptron": f"{RUN} learner remembered mistake_bound",
    "worst --graph path": "mistakes degree_sum order optimal upper_bound lower_bound",
    "stream": "node vote prediction outcome mistakes",
    "sweep --graph path --vary nodes=4,6 --workers 1": "varied "
    + " ".join(
        f"runs.{key}" for key in ("nodes", "order", "graph_seed", "order_seed", "cut", "mistakes", "ties", "degree_sum")
    )
    + " runs.bound runs.count_bound runs.tightness runs.optimal",
    "complete --graph cliques --trials 1 --iterations 2": " ".join(
        f"methods.{method}.{metric}.{part}"
        for method in ("logistic", "svm", "dxg", "boosted")
        for metric in METRICS
        for part in ("mean", "std")
    ),
}


def key_paths(value, prefix=""):
    if isinstance(value, list) and value:
        yield from key_paths(value[0], prefix)
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield prefix + key
        yield from key_paths(inner, f"{prefix}{key}.")


@pytest.mark.slow
@pytest.mark.parametrize("command", JSON_KEYS)
def test_commands_keep_their_json_keys(command, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a +1\n")))
    assert main([*command.split(), "--json"]) == 0
    assert set(JSON_KEYS[command].split()) <= set(key_paths(json.loads(capsys.readouterr().out)))


@pytest.mark.parametrize(
    ("command", "header"),
    [
        ("run --graph star", "step,node,vote,prediction,truth,outcome,degree_sum,predicted_class,true_class"),
        ("complete --graph cliques --trials 1 --methods svm", "method,trials,unconverged,accuracy_mean,accuracy_std"),
        ("complete e.csv --nodes n.csv --respondents asked --methods svm", "source,target,score"),
        ("sweep --graph path --vary nodes=4,6 --workers 1", "nodes,order,graph_seed,order_seed,cut,mistakes,ties"),
    ],
)
def test_written_tables_keep_their_columns_in_place(command, header, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("e.csv", "source,target\nb,a\nb,c\nc,d\n")
    write("n.csv", "id,x,asked\na,1,0\nb,2,1\nc,3,1\nd,4,0\n")
    assert main([*command.split(), "--out", "out.csv"]) == 0
    assert Path("out.csv").read_text().startswith(header)
