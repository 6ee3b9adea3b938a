import io
import json
import sys

import networkx as nx
import numpy as np
import pytest

from graphtron import Graph
from graphtron.cli import main
from graphtron.graphs.columns import label_candidates, shown_names, usual_label
from graphtron.graphs.labels import cut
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
