"""MATLAB, SIF, DOT and zip archives; and the formats that are refused by name."""

import contextlib
import gzip
import lzma

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import savemat

from graphtron import InputError, run
from graphtron.files import Ambiguous
from tests.support.graph_files import notes_of, reading_of, spelled, workbook, written, zipped

MATRIX = np.array([[0, 2, 0, 0], [2, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0.0]])
EDGES, NODES = "source,target\na,b\nb,c\n", "id,label\na,x\nb,x\nc,y\n"


@pytest.mark.slow
@pytest.mark.parametrize("compressed", [False, True])
@pytest.mark.parametrize(
    "variables",
    [
        {"A": MATRIX, "labels": [1, 1, 2, 2]},
        {"D": np.diag(MATRIX.sum(0)), "L": np.diag(MATRIX.sum(0)) - MATRIX, "W": MATRIX, "y": [1, 1, 2, 2]},
        {"info": np.ones((4, 2)), "W": sparse.csc_array(MATRIX), "gnd": [[1], [1], [2], [2]]},
        {"network": sparse.csc_array(MATRIX), "group": sparse.csc_array(np.eye(2)[[0, 0, 1, 1]])},
        {"Problem": {"title": "x", "A": sparse.csc_array(MATRIX)}, "Label": np.array(list("1122"), dtype=object)},
    ],
)
def test_matlab(variables, compressed):
    parsed = reading_of(written(savemat, variables, do_compression=compressed))
    assert (spelled(parsed), parsed.arcs.nodes, parsed.directed) == ("1-2:2 2-3", list("1234"), False)
    assert parsed.arcs.attributes["label"] == list("1122")


@pytest.mark.slow
@pytest.mark.parametrize("compressed", [False, True])
def test_a_matlab_file_that_is_damaged_is_read_or_refused(compressed):
    data = written(savemat, {"A": sparse.csc_array(MATRIX), "y": [1, 1, 2, 2]}, do_compression=compressed)
    for at in (144, 184, 200):
        for damaged in (data[:at], data[:at] + b"\xee" + data[at + 1 :]):
            with contextlib.suppress(InputError):
                assert reading_of(damaged).graph().node_count


@pytest.mark.parametrize(
    ("text", "edges", "count"),
    [
        ("g9\ng1 pd g2 g3\ng2 pp g4", "g1-g2 g1-g3 g2-g4", 5),
        ("cell wall\tpp\tb c\nb c\tpp\td", "b c-cell wall b c-d", 3),
        ("a pp b", "a-b", 2),
        ("a pp 7\nb pp 8", "7-a 8-b", 4),
        ("a b 0.9\nb c 0.5", "a-b:0.9 b-c:0.5", 3),
        ("PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\tSOURCE_DB\na\tpp\tb\tKEGG", "a-b", 2),
        ("source target weight\na b 2", "a-b:2", 2),
    ],
)
def test_sif(text, edges, count):
    parsed = reading_of(text, name="net.sif")
    assert (spelled(parsed), len(parsed.arcs.nodes)) == (edges, count)


def test_scores_in_sif_are_not_taken_for_nodes():
    with pytest.raises(Ambiguous, match="--source"):
        reading_of("a pp b 0.9\nb pp c 0.5", name="net.sif")


def test_pasted_sif_is_offered_as_sif():
    with pytest.raises(Ambiguous, match="--layout sif"):
        reading_of("g1 pd g2 g3\ng2 pp g4\ng3 pd g4 g5 g6\ng9")


def test_dot_with_defaults_sets_chains_ports_and_clusters():
    text = """/* A remark */ digraph "G 1" { charset=latin1; node [team=red]
        a -> {b "é x"} [weight=2]; node [team=blue]
        subgraph cluster_1 { d:port -> e -> f }  // a -> z
        lone }"""
    parsed = reading_of(text)
    assert (spelled(parsed), parsed.directed) == ("a-b:2 a-é x:2 d-e e-f", True)
    assert parsed.arcs.attributes["team"] == ["red"] * 3 + ["blue"] * 4
    assert parsed.arcs.attributes["cluster"] == [None] * 3 + ["cluster_1"] * 3 + [None]
    assert "Only the first" in notes_of(reading_of("graph { a -- b }\ngraph { c -- d }"))


def test_dot_as_networkx_writes_it():
    club = nx.karate_club_graph()
    parsed = reading_of(nx.nx_agraph.to_agraph(club).string())
    assert not parsed.directed and run(parsed.graph(), "club").cut == run(club, "club").cut == 25


@pytest.mark.parametrize(
    ("text", "cause"),
    [("graph {\na -- b\nc -- }", "syntax error in line 3"), ("graph { 1a -- b }", "badly delimited number")],
)
def test_broken_dot_names_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        reading_of(text)


@pytest.mark.parametrize(
    "members",
    [
        {"net/edges.csv": EDGES, "net/nodes.csv": NODES, "__MACOSX/net/._edges.csv": "\0", "README.txt": "Hello"},
        {"x.cites": "a b\nb c", "x.content": "a x\nb x\nc y"},
        {
            "edges.csv.gz": gzip.compress(EDGES.encode()),
            "vertices.xlsx": workbook({"S": [row.split(",") for row in NODES.split()]}),
        },
        {"./links.csv": EDGES, "./nodes.csv": NODES},
        {"one.csv": NODES, "two.csv": EDGES},
        {
            "x.txt": "Some words",
            "x.gml": "graph [ node [ id a label x ] node [ id b label x ] node [ id c label y ] "
            "edge [ source a target b ] edge [ source b target c ] ]",
        },
    ],
)
def test_a_zip_archive(members):
    parsed = reading_of(zipped(members), name="net.zip")
    assert (spelled(parsed), list(parsed.arcs.attributes["label"])) == ("a-b b-c", list("xxy"))


def test_a_zip_archive_of_several_graphs_asks():
    archive = zipped({"2019.csv": EDGES, "2020.csv": "source,target\nx,y"})
    with pytest.raises(Ambiguous, match="--member"):
        reading_of(archive)
    assert spelled(reading_of(archive, member="2020.csv")) == "x-y"


@pytest.mark.parametrize(
    ("name", "data", "called"),
    [
        ("f", "4 3\n2\n1 3\n2 4\n3\n", "METIS"),
        ("f.graph", "% ring\n3 3 1\n2 5 3 5\n1 5 3 5\n1 5 2 5\n", "METIS"),
        ("f", "c a remark\np edge 3 2\ne 1 2\ne 2 3\n", "DIMACS"),
        ("f", "1 Ana\n2 Bo\n#\n1 2\n", "TGF"),
        ("f", ">>graph6<<Bg\n", "graph6"),
        ("f.lgl", "# a\nb\nc 2\n", "LGL"),
        ("f", "LEDA.GRAPH\nstring\nint\n", "LEDA"),
        ("f", "*node data\nID name\n", "VNA"),
        ("f", "graph TD\n  a --> b\n", "Mermaid"),
        ("f", "DL NR=2, NC=3\n", "UCINET"),
        ("f", written(pd.DataFrame({"a": [1]}).to_parquet), "Parquet"),
        ("f", written(pd.DataFrame({"a": [1]}).to_feather), "Feather"),
        ("f", b"MATLAB 7.3 MAT-file", "-v7"),
        ("f", lzma.compress(b"a b"), "xz"),
        ("f", zipped({"content.xml": ""}), "OpenDocument"),
        ("f", zipped({"a.zip": zipped({"e.csv": EDGES})}), "inside an archive"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_other_formats_are_refused_by_name(name, data, called):
    with pytest.raises(InputError, match=called):
        reading_of(data, name=name)
