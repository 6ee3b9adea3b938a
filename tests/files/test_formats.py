import bz2
import contextlib
import csv
import gzip
import json

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import io as scipy_io
from scipy import sparse

from graphtron import InputError, read_graph
from graphtron.files import read
from graphtron.files.source import File
from graphtron.graphs.columns import shown_names, usual_label
from tests.support.graph_files import written


def edges_of(graph):
    return {frozenset((graph.nodes[i], graph.nodes[j])): w for i, j, w in zip(*graph.edges(), strict=True)}


WRITERS = {
    "graphml": lambda graph: written(lambda stream: nx.write_graphml_xml(graph, stream)),
    "gexf": lambda graph: written(lambda stream: nx.write_gexf(graph, stream)),
    "gml": lambda graph: written(lambda stream: nx.write_gml(graph, stream)),
    "links": lambda graph: json.dumps(nx.node_link_data(graph, edges="links")).encode(),
    "edges": lambda graph: json.dumps(nx.node_link_data(graph), ensure_ascii=False).encode(),
    "adjacency": lambda graph: json.dumps(nx.adjacency_data(graph)).encode(),
    "cytoscape": lambda graph: json.dumps(nx.cytoscape_data(graph)).encode(),
}
names = st.sampled_from(
    ["<b>x</b>", " a ", "a\nb", '"it\'s"', "007", "7", "NA", "#1", "[x]", "&amp;", "Zoë", "東京", "\\"]
)


@settings(max_examples=20)
@given(st.dictionaries(st.frozensets(names, min_size=2, max_size=2), st.floats(0.1, 9), min_size=1), st.booleans())
def test_what_networkx_writes_comes_back_whole_without_a_suffix(edges, directed):
    graph = nx.DiGraph() if directed else nx.Graph()
    graph.add_weighted_edges_from((*sorted(pair), weight) for pair, weight in edges.items())
    nx.set_node_attributes(graph, {node: node * 2 for node in graph}, "team")
    for kind, write in WRITERS.items():
        parsed = read(File("Pasted text", gzip.compress(write(graph))))
        assert (edges_of(parsed.graph()), parsed.directed) == (edges, directed), kind
        assert list(parsed.arcs.attributes["team"]) == [node * 2 for node in graph], kind


MATRIX = np.array([[0, 2, 0, 0], [2, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0.0]])
MATRICES = {
    "npy": written(np.save, MATRIX),
    "npy with NaN for no edge": written(np.save, np.where(MATRIX, MATRIX, np.nan)),
    "npy through bzip2 -1": bz2.compress(written(np.save, MATRIX), 1),
    "npz with features first": written(lambda stream: np.savez(stream, x=np.eye(4, 2), edge_weight=[1], A=MATRIX)),
    "npz": written(np.savez, MATRIX),
    "dense mtx": written(scipy_io.mmwrite, MATRIX),
    "sparse mtx": written(scipy_io.mmwrite, sparse.coo_array(MATRIX)),
    "loose mtx": b"%MatrixMarket matrix coordinate real symmetric\n% 4 4 2\n2 1 2\n3 2 1\n",
    "pajek": b"*Vertices 4\n*Matrix\n0 2 0 0\n2 0 1 0\n0 1 0 0\n0 0 0 0",
    **{kind: written(sparse.save_npz, sparse.csr_array(MATRIX).asformat(kind)) for kind in ("csr", "coo", "dia")},
}


@pytest.mark.parametrize("kind", MATRICES)
def test_matrices_keep_their_isolated_nodes(kind):
    parsed = read(File("matrix", MATRICES[kind]))
    assert np.array_equal(parsed.graph().adjacency.toarray(), MATRIX) and not parsed.directed


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([1, 1, 0, np.nan], ("1.0", "1.0", "0.0", None)),
        ([[1], [1], [0], [0]], ("1", "1", "0", "0")),
        ([b"a", b"a", b"b", b"b"], ("a", "a", "b", "b")),
        ([1, 0], None),
        (np.eye(4, 2), None),
    ],
)
def test_an_array_of_labels_is_used_or_noted(labels, expected):
    graph = read_graph(File("f.npz", written(lambda stream: np.savez(stream, adj=MATRIX, y=labels))))
    assert graph.attributes.get("label") == expected
    assert ('"y" is not used' in " ".join(graph.notes)) == (expected is None)


DIALECTS = {
    "gml with text ids": 'Creator Gephi graph [ node [ id "x" label a ] node [ id "y" label b ] node [ id 3 label c ]'
    ' edge [ source "x" target "y" value 2 ] edge [ source "y" target 3 ] ]',
    "pajek": '% note\n*Vertices 3\n1 "a" 0.1 0.2\n2 b\n3 "c"\n*Arcs :1 "likes"\n1 2 2 c Blue\n*Edgeslist\n2 3',
    "d3": '{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}],'
    ' "links": [{"source": 0, "target": 1, "value": 2}, {"source": 1, "target": 2, "value": 1}]}',
    "networkx 1": '{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}],'
    ' "links": [{"source": 0, "target": 1, "weight": 2}, {"source": 1, "target": 2}]}',
    "cytoscape list": '[{"data": {"id": "a"}}, {"data": {"id": "e", "source": "a", "target": "b", "weight": 2}},'
    ' {"data": {"id": "e", "source": "b", "target": "c"}}]',
    "graphml default": '\n<?xml version="1.0"?><graphml><key id="k" for="edge" attr.name="weight"><default>2</default>'
    '</key><graph><edge source="a" target="b"/><edge source="b" target="c"><data key="k">1</data></edge>'
    "</graph></graphml>",
    "old gexf": '<gexf><graph><nodes><node id="a"><viz:position x="1" y="2"/></node></nodes><edges>'
    '<edge id="0" source="a" target="b" weight="2"/><edge id="0" source="b" target="c"/></edges></graph></gexf>',
}


@pytest.mark.parametrize("kind", DIALECTS)
def test_dialects(kind):
    assert edges_of(read_graph(File("f", DIALECTS[kind].encode("utf-16")))) == {frozenset("ab"): 2, frozenset("bc"): 1}


@settings(max_examples=200)
@given(st.sampled_from([*map(str.encode, DIALECTS.values()), *MATRICES.values()]), st.randoms(use_true_random=False))
def test_a_damaged_file_is_read_or_refused_with_a_message(data, rng):
    at = rng.randrange(len(data))
    with contextlib.suppress(InputError):
        assert read_graph(File("f", data[:at] + data[at + rng.choice([1, 3, 9, 999]) :])).node_count > 0


def test_repeated_names_merge_no_nodes_and_a_partition_holds_classes():
    text = b'*Vertices 3\n1 "Ann"\n2 "Ann"\n3 "Bo"\n*Edges\n1 2\n*Partition party.clu\n*Vertices 3\n1\n1\n2'
    graph = read_graph(File("f.paj", text))
    assert (graph.nodes, graph.edge_count, graph.attributes["party"]) == (("1", "2", "3"), 1, ("1", "1", "2"))


@pytest.mark.parametrize("table", [b"id,side\n3,z\n1,x\n2,y", b"name,side\nc,z\na,x\nb,y"])
def test_a_node_table_may_use_a_files_numbers_or_its_names(table):
    graph = read_graph(File("f.net", DIALECTS["pajek"].encode()), File("nodes.csv", table))
    assert (graph.nodes, graph.attributes["side"]) == (("c", "a", "b"), ("z", "x", "y"))


@pytest.mark.slow
def test_published_files_have_their_true_counts(public_graphs):
    folder, graphs = public_graphs / "formats", {}
    for row in csv.DictReader((folder / "expected.csv").read_text(encoding="utf-8").splitlines()):
        graph = graphs[row["file"]] = read_graph(folder / row["file"])
        assert (graph.node_count, graph.edge_count) == (int(row["nodes"]), int(row["edges"])), row["file"]
    assert [usual_label(graphs[name]) for name in ("polblogs.gml", "polBooks.paj")] == ["value", "position"]
    assert shown_names(graphs["LesMiserables_1.1.gexf"])[0] == "Myriel"
    assert usual_label(read_graph(folder / "marsden-edges.csv", folder / "marsden-nodes.csv")) is None
