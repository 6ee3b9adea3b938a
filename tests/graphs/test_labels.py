import io
import json
import sys

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphtron import Graph, InputError, run
from graphtron.cli import main
from graphtron.graphs.columns import label_candidates, shown_names, usual_label
from graphtron.graphs.labels import Labeling, Labels, cut, read_labels
from graphtron.graphs.spectral import spectral_split


def path_with(**columns):
    graph = nx.path_graph(4)
    for name, values in columns.items():
        nx.set_node_attributes(graph, dict(enumerate(values)), name)
    return Graph.from_networkx(graph)


def test_names_are_told_from_classes():
    graph = path_with(Label="abcd", size="1122", group=["x", "y", "x", None], planet="eeee")
    assert (usual_label(graph), label_candidates(graph)) == ("group", ["group", "size"])
    assert shown_names(graph) == list("abcd")
    assert usual_label(path_with(Label="abcd", score=[0.5, 0.5, 1.5, 1.5])) is None
    assert shown_names(path_with(label="xxyy", name=["a", "a", None, "b"])) == ["a (0)", "a (1)", "2", "b"]


@pytest.mark.parametrize(
    ("graph", "least_cut"),
    [
        (nx.barbell_graph(6, 0), 1),
        (nx.path_graph(5000), 1),
        (nx.cycle_graph(10), 2),
        (nx.disjoint_union(nx.complete_graph(5), nx.complete_graph(5)), 0),
        (nx.disjoint_union(nx.barbell_graph(6, 0), nx.empty_graph(20)), 1),
        (nx.empty_graph(4), 0),
    ],
)
def test_the_spectral_split_finds_the_evident_halves(graph, least_cut):
    graph = Graph.from_networkx(graph)
    signs = spectral_split(graph).signs
    assert cut(graph, signs) == least_cut and abs(signs.sum()) <= 0.01 * graph.node_count
    assert np.array_equal(signs, spectral_split(graph).signs)


def test_the_command_line_offers_the_split_and_takes_an_evident_column(write, capsys):
    edges = str(write("edges.csv", "from,to,calls\na,b,5\nb,c,2\nc,d,5\n"))
    named = str(write("named.csv", "Id,Label\na,A\nb,B\nc,C\nd,D\n"))
    teams = str(write("teams.csv", "Id,Label,team\na,A,x\nb,B,x\nc,C,y\nd,D,y\n"))
    assert main(["run", edges, "--nodes", named]) == 2
    assert all(words in error for error in [capsys.readouterr().err] for words in ("holds names", "--spectral"))
    for flags, note in ((["--spectral"], "spectral split"), (["--nodes", teams], 'come from "team"')):
        assert main(["run", edges, "--weight", "calls", "--json", *flags]) == 0
        out, error = capsys.readouterr()
        assert json.loads(out)["cut"] == 2 and note in error


def test_inspect_previews_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a,b,c\nx,y,2\ny,z,3\n")))
    assert main(["inspect", "-", "--weight", "c", "--json"]) == 0
    taken = json.loads(capsys.readouterr().out)["taken"]
    assert (taken["source"], taken["target"], taken["weight"]) == ("a", "b", "c")


@given(st.lists(st.sampled_from(["red", "blue", "green", 2, 10, None]), min_size=4, max_size=4))
def test_labels_hold_any_number_of_classes_and_each_has_a_two_class_view(values):
    graph = path_with(label=values)
    for labels in (read_labels(graph, form, as_signs=False) for form in ("label", values, dict(enumerate(values)))):
        assert labels.classes == tuple(str(each) for each in (2, 10, "blue", "green", "red") if each in values)
        assert [labels.classes[code] if code >= 0 else None for code in labels.codes] == [v and str(v) for v in values]
        for positive in set(values) - {None}:
            signs = [0 if value is None else 1 if value == positive else -1 for value in values]
            assert labels.two_classes(positive).signs.tolist() == signs
            assert run(graph, labels, positive=positive).labels.signs.tolist() == signs


@pytest.mark.parametrize(
    ("values", "options", "names", "codes"),
    [
        ([1, -1, None, 1], {}, ("-1", "+1"), [1, 0, -1, 1]),
        ([1, 0, 0, 1], {"as_signs": False}, ("0", "1"), [1, 0, 0, 1]),
        ([0, 1, 2, -1], {"unlabelled": -1}, ("0", "1", "2"), [0, 1, 2, -1]),
        ([1, "1.0", "+1", "x"], {}, ("1", "x"), [0, 0, 0, 1]),
        (Labeling([1, 0, -1, 1], "yes", "no"), {}, ("no", "yes"), [1, -1, 0, 1]),
    ],
)
def test_how_values_become_classes(values, options, names, codes):
    labels = read_labels(path_with(), values, **options)
    assert (labels.classes, labels.codes.tolist()) == (names, codes)


def test_a_doubtful_class_is_no_longer_doubted_once_it_is_named_positive():
    labels = read_labels(path_with(), ["a", "b", "unknown", "a"])
    assert '"unknown" is read as a class' in labels.two_classes("a").notes[0]
    assert labels.two_classes("unknown").notes == ()


@pytest.mark.parametrize(
    ("names", "codes", "cause"),
    [
        ("ab", [0, 1, 2, 0], "from 0 to 1"),
        ("ab", [0, 1, -2, 0], "from 0 to 1"),
        ("ab", [0, 0.5, 1, 0], "whole number"),
        ("aa", [0, 1, 1, 0], "same name"),
        ("ab", [0, 1], "each of 4 nodes"),
    ],
)
def test_unusable_labels_are_refused(names, codes, cause):
    with pytest.raises(InputError, match=cause):
        run(path_with(), Labels(tuple(names), codes))


@pytest.mark.parametrize("count", [127, 128, 129, 300])
def test_codes_have_room_for_every_class(count):
    labels = read_labels(Graph.from_networkx(nx.empty_graph(count + 1)), [*range(count), None])
    assert labels.codes.tolist() == [*range(count), -1]
    assert labels.two_classes(count - 1).signs.tolist() == [-1] * (count - 1) + [1, 0]
