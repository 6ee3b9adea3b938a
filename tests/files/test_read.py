import contextlib
import csv
import io

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphtron import InputError, generate, read_graph, run
from graphtron.files import read_arcs, source
from graphtron.files.order_file import read_order
from graphtron.files.source import File
from graphtron.workspace.online_tables import steps_csv

CLEAN = "source,target,weight\nAna,Muñoz,1.5\nMuñoz,Chen Li,2\n007,7,0.25\nNA,7,3\n"
EDGES = {("Ana", "Muñoz"): 1.5, ("Muñoz", "Chen Li"): 2, ("007", "7"): 0.25, ("7", "NA"): 3}


def file(content, name="edges.csv"):
    return File(name, content.encode() if isinstance(content, str) else content)


def read(edges, nodes=None):
    return read_graph(file(edges), None if nodes is None else file(nodes, "nodes.csv"))


def edges_of(graph):
    return {(graph.nodes[i], graph.nodes[j]): weight for i, j, weight in zip(*graph.edges(), strict=True)}


SAVED_AS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "decomposed accents": CLEAN.replace("ñ", "n\u0303"),
    "decimal commas": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
    "title and empty rows": "Who knows whom, 2024,,\n,,\n" + CLEAN.replace("\n", "\n\n") + ",,\n",
    "padded": CLEAN.replace(",", " , "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "other headings": CLEAN.replace("source,target,weight", "FROM,To,Weight"),
    "other column order": "Weight,Id,Target,Source\n1.5,1,Muñoz,Ana\n2,2,Chen Li,Muñoz\n.25,3,7,007\n3e0,4,7,NA",
    "no header": CLEAN.partition("\n")[2],
    "two files joined": CLEAN.replace("007", "source,target,weight\n007"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(form):
    assert edges_of(read(SAVED_AS[form])) == EDGES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("source,target,weight\na,b,1\nb,c,-2\n", 'row 3: the weight "-2" is negative'),
        ("source,target,weight\na,b,1\n\nb,c,\n", "row 4: the weight is blank"),
        ("source,target,weight\na,b\n", "row 2: the weight is blank"),
        ("source,target,weight\na,b,heavy\n", 'row 2: the weight "heavy" is not a number'),
        ("source,target,weight\na,b,nan\n", 'row 2: the weight "nan" is not a number'),
        ("source,target,weight\na,b,1e999\n", "row 2: .* larger than the limit"),
        ('source,target,weight\na,b,"1,200"\n', "row 2: .* could mean 1200 or 1.200"),
        ("source;target;weight\na;b;1.200\nb;c;1,5\n", "row 2: .* mix a point and a comma"),
        ("source,target,weight\na,b,1,5\n", "row 2: it has 4 cells"),
        ("source,target\na,\n", "row 2: the target is blank"),
        ('source,target\na,b\n"c,d\ne,f\n', "row 3: a quotation mark"),
        ("source,weight\na,1\n", 'row 1: there is no column "target"'),
        ("giver,taker\na,b\n", "row 1: .* could be headings or the first edge"),
        ("source,target,Source\na,b,c\n", 'row 1: two columns are called "source"'),
        ("source,target\n", "no edges"),
        ("", "the file is empty"),
        (" \n,,\n", "the file is empty"),
        (bytes(range(256)) * 4, "not text"),
    ],
)
def test_a_bad_edge_list_names_the_cause_and_the_row(content, message):
    with pytest.raises(InputError, match=f"edges.csv.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("who,label\na,1\n", 'row 1: there is no column "id"'),
        ("id,label\na,1\n,2\n", "row 3: the id is blank"),
        ("id,label\na,1\nb,1\na,2\n", 'row 4: the id "a" is also in row 2'),
        ("id,label\nx,1\n", "shares only 0 ids"),
        ("", "the file is empty"),
    ],
)
def test_a_bad_node_table_names_the_cause_and_the_row(content, message):
    with pytest.raises(InputError, match=f"nodes.csv.*{message}"):
        read("source,target\na,b\n", content)


def test_loops_and_repeats_without_weights():
    graph = read("source,target\na,b\nb,a\na,b\nc,c\n")
    assert (edges_of(graph), graph.nodes) == ({("a", "b"): 1}, ("a", "b", "c"))
    assert "Dropped 1 loop" in graph.notes[0] and "Merged 2 repeats" in graph.notes[1]


def test_each_use_of_the_rule_for_weighted_repeats_is_noted():
    content = "source,target,weight\na,b,2\nb,a,2\nb,c,1\nb,c,3\nc,d,1\nd,c,5\nd,e,0\n"
    graph = read(content)
    assert edges_of(graph) == {("a", "b"): 2, ("b", "c"): 4, ("c", "d"): 5}
    for note in ("1 edge of weight 0", '"b"–"c" (2 rows make 4)', "1 edge listed in both", '"c"–"d" (5, not 1)'):
        assert note in " ".join(graph.notes)
    assert read_arcs(file(content)).weights.tolist() == [2, 2, 1, 3, 1, 5, 0]


def test_the_node_table_sets_the_order_and_gaps_are_unlabelled():
    graph = read("source,target\na,b\nb,c\nc,stray\n", "Label,ID\nred,c\n,b\nblue,a\nred,alone\n")
    trace = run(graph)
    assert graph.nodes == ("c", "b", "a", "alone", "stray")
    assert (trace.cut, trace.mistake_nodes) == (0, ("c", "a", "alone"))
    assert {node: trace.labels.name(sign) for node, sign in trace.unlabelled.items()} == {
        "b": "undecided",
        "stray": "red",
    }
    assert '"stray"' in graph.notes[0] and '"alone"' in graph.notes[1]


def test_one_node_and_no_edge_runs():
    assert run(read("source,target\n", "id,label\nonly,x\n")).ties == 1


def test_limits_and_unknown_formats(monkeypatch, write):
    with pytest.raises(InputError, match="GDF"):
        read_graph(write("edges.gdf", "nodedef>name VARCHAR"))
    monkeypatch.setattr(source, "MOST_BYTES", 10)
    with pytest.raises(InputError, match="larger than the limit"):
        read_graph(write("edges.csv", CLEAN))


awkward_names = st.sampled_from(
    ["<b>x</b>", "a,b", "a;b", 'say "hi"', "#1", "NA", "007", "7", "7.0", "a b", "to", "Zoë", "東京", "x|y", "=1+1"]
)


@given(st.lists(st.tuples(awkward_names, awkward_names), min_size=1), st.sampled_from(",;\t"))
def test_awkward_names_come_back_as_written(pairs, separator):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([("source", "target"), *pairs])
    graph = read(stream.getvalue())
    assert set(map(frozenset, edges_of(graph))) == {frozenset(pair) for pair in pairs if pair[0] != pair[1]}


@given(
    st.lists(st.sampled_from(["source", "target", "weight", "id", "1", "-", ".", ",", ";", '"', "\n", "\r", " ", "\0"]))
)
def test_any_text_is_read_or_refused_with_a_message(pieces):
    for edges, nodes in (("".join(pieces), None), ("source,target\n1,2", "".join(pieces))):
        with contextlib.suppress(InputError):
            assert read(edges, nodes).node_count > 0


@pytest.mark.parametrize("content", ["2\n0\n", "node\r\n 2 \r\n\r\n0", '"2",\n"0",', "2, 0"])
def test_an_order_as_people_type_it(content):
    assert read_order(file(content), generate("path")) == [2, 0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1\n\n44\n", 'row 3: "44" is not a node'),
        ("1\n2\n1", 'row 3: "1" is named twice, first in row 1'),
        ("\n", "empty"),
    ],
)
def test_a_bad_order_file_names_the_row(content, message):
    with pytest.raises(InputError, match=message):
        read_order(file(content), generate("path"))


def test_the_steps_csv_is_inert_in_a_spreadsheet_and_holds_the_predictions():
    graph = read("source,target,weight\n=1+1,-5,0.5\n-5,u,2\n", "id,label\n=1+1,@a\n-5,b\nu,\nv,\n")
    assert list(csv.reader(steps_csv(run(graph)).decode("utf-8-sig").splitlines()))[1:] == [
        ["1", "'=1+1", "0", "undecided", "1", "tie", "0", "undecided", "'@a"],
        ["2", "-5", "0.5", "1", "-1", "wrong vote", "1", "'@a", "b"],
        ["", "u", "-2", "-1", "", "unlabelled", "", "b", ""],
        ["", "v", "0", "undecided", "", "unlabelled", "", "undecided", ""],
    ]


@pytest.mark.parametrize(
    ("name", "positive", "nodes", "edges"),
    [
        ("dolphins", "1", 62, 159),
        ("polbooks", "1", 105, 441),
        ("football", "1", 115, 613),
        ("news_2cl1", "1", 400, 33_854),
        ("polblogs", "1", 1490, 16_715),
        ("cora", "2", 2708, 5278),
        ("pubmed", "1", 19_717, 44_324),
    ],
)
def test_public_graphs_have_their_published_counts_and_networkx_cut(public_graphs, name, positive, nodes, edges):
    folder = public_graphs / "labelled" / name
    graph = read_graph(folder / "edges.csv", folder / "nodes.csv")
    trace = run(graph, order="random", positive=positive)
    lines = (folder / "edges.csv").read_text().splitlines()[1:]
    reference = nx.parse_edgelist(lines, delimiter=",", data=[("weight", float)])
    reference.remove_edges_from(list(nx.selfloop_edges(reference)))
    side = [line.split(",")[0] for line in (folder / "nodes.csv").read_text().split() if line.endswith(f",{positive}")]

    assert (graph.node_count, graph.edge_count) == (nodes, edges)
    assert trace.cut == pytest.approx(nx.cut_size(reference, side, weight="weight"))
    assert trace.degree_sum == pytest.approx(2 * reference.subgraph(trace.mistake_nodes).size("weight"))
