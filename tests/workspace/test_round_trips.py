"""Random graphs with awkward names, through every writer and back."""

import contextlib
import io
from urllib.parse import parse_qs, urlsplit

import networkx as nx
import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from graphtron import Graph, read_graph, read_workspace, run
from graphtron.files.links import player_link, unpack
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.graphs import Arcs, Labeling
from graphtron.online.what_if import WhatIf
from graphtron.workspace import scripts
from graphtron.workspace.graph_tables import run_tables
from graphtron.workspace.saved import Workspace
from tests.support.names import AWKWARD_NAMES

ANY_NAME = st.sampled_from(AWKWARD_NAMES) | st.text(
    st.characters(categories=["L", "N", "P", "S"], max_codepoint=0x24F), min_size=1, max_size=5
)
TABLE_NAME = ANY_NAME.filter(lambda name: name == name.strip() and "\r" not in name)  # A table's reader trims cells.
WEIGHT = st.sampled_from([1.0, 0.1 + 0.2, 1e-7, 1234.5, 1e22]) | st.floats(0.001, 1000)
few = settings(max_examples=40)


@st.composite
def traces(draw, name=ANY_NAME):
    nodes = draw(st.lists(name, min_size=2, max_size=7, unique=True))
    each_node = {"min_size": len(nodes), "max_size": len(nodes)}
    pairs = [(j, k) for k in range(len(nodes)) for j in range(k)]
    sources, targets = np.array(draw(st.lists(st.sampled_from(pairs), min_size=1, unique=True))).T
    weights = np.array(draw(st.lists(WEIGHT, min_size=len(sources), max_size=len(sources))))
    attributes = {draw(st.sampled_from(["=note", "step", "a & b"])): draw(st.lists(name | st.none(), **each_node))}
    graph = Graph(Arcs(nodes, sources, targets, weights, attributes))
    signs = draw(st.lists(st.sampled_from([1, -1, 0]), **each_node).filter(any))
    return run(graph, Labeling(signs, "<i>yes</i>", "=no"), draw(st.permutations(nodes)))


def weights_of(graph):
    return {frozenset((graph.nodes[j], graph.nodes[k])): weight for j, k, weight in zip(*graph.edges(), strict=True)}


def asked(trace):
    return [step.node for step in trace]


def same_graph(graph, trace):
    return list(graph.nodes) == list(trace.graph.nodes) and weights_of(graph) == weights_of(trace.graph)


@few
@given(traces(), st.data())
def test_workspace(trace, data):
    size = trace.graph.node_count
    positions = np.random.default_rng(size).normal(size=(size, 2))
    edits = WhatIf((data.draw(st.integers(0, size - 1)),), ((int(trace.order[-1]), 1),))
    saved = Scene(trace.graph, trace.labels, "</title>", positions)
    workspace = Workspace(saved, tuple(trace.order.tolist()), edits, settings={"step": "1"})
    back = read_workspace(File("w.json", workspace.to_json()))
    assert same_graph(back.graph, trace) and back.graph.attributes == trace.graph.attributes
    assert list(back.run()) == list(edits.run(trace.graph, trace.labels, asked(trace)))
    assert (back.saved.positions == positions).all() and back.to_json() == workspace.to_json()
    assert same_graph(read_graph(File("w.json", workspace.to_json())), trace)


@few
@given(traces())
def test_link(trace):
    keys = parse_qs(urlsplit(player_link(trace.graph, trace.labels, trace.order.tolist())).query)
    back = unpack(keys["drawing"][0])
    order = [back.graph.nodes[int(position)] for position in keys["sequence"][0].split(",")]
    assert same_graph(back.graph, trace) and list(run(back.graph, back.labels, order)) == list(trace)


@few
@given(traces())
def test_graphml(trace):
    data = run_tables(trace).graphml()
    back = nx.read_graphml(io.BytesIO(data))
    assert same_graph(Graph.from_networkx(back), trace) and same_graph(read_graph(File("g.graphml", data)), trace)
    for step in trace:
        found = back.nodes[step.node]
        assert (found["step"], found["vote"], found["outcome"]) == (step.number, step.vote, str(step.outcome))
    assert {node for node, in_m in back.nodes(data="in_M") if in_m} == set(trace.mistake_nodes)
    assert {node: back.nodes[node]["prediction"] for node in trace.unlabelled} == trace.unlabelled
    for flag, total in (("cut", trace.cut), ("in_M", trace.degree_sum / 2)):
        assert np.isclose(sum(edge["weight"] for *_, edge in back.edges(data=True) if edge[flag]), total, 1e-12, 0)
    [(name, values)] = trace.graph.attributes.items()
    assert tuple(value for _, value in back.nodes(data=name.replace("step", "original step"))) == values


@few
@given(traces())
def test_exact_csv_through_pandas_and_networkx(trace):
    tables = run_tables(trace)
    options = {
        "dtype": dict.fromkeys(("id", "source", "target"), str),
        "na_filter": False,
        "converters": {"weight": float},
    }
    nodes, edges = (
        pd.read_csv(io.BytesIO(table(guarded=False)), **options) for table in (tables.nodes_csv, tables.edges_csv)
    )
    back = nx.empty_graph(nodes["id"].tolist())
    back.update(nx.from_pandas_edgelist(edges, edge_attr=True))
    assert same_graph(Graph.from_networkx(back), trace)
    assert set(nodes["id"][nodes["in_M"]]) == set(trace.mistake_nodes)


@few
@given(traces(TABLE_NAME))
def test_guarded_csv_holds_no_formula_and_reads_back(trace):
    tables = run_tables(trace)
    edges, nodes = tables.edges_csv(), tables.nodes_csv()
    cells = pd.read_csv(io.BytesIO(nodes), dtype=str, header=None, na_filter=False).to_numpy().ravel()
    assert not any(cell.startswith(("=", "@", "-x")) for cell in cells)
    back = read_graph(File("edges.csv", edges), File("nodes.csv", nodes))
    assert same_graph(back, trace) and run(back, order=asked(trace)).mistake_nodes == trace.mistake_nodes


@few
@given(traces())
def test_script(trace):
    script = scripts.inline_graph(trace.graph, trace.labels) + scripts.a_run(asked(trace), 0, "graphtron")
    names = {}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(str(script + scripts.run_figures(1, True)), names)
    assert list(names["trace"]) == list(trace)
    assert f"{trace.mistakes} mistakes, {trace.ties} ties, degree sum {trace.degree_sum:.10g}" in output.getvalue()
