"""A missing value is no class, node or weight, and whatever a file holds is read or noted."""

import json

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from graphtron import InputError, run
from graphtron.cli import main
from graphtron.files import Ambiguous
from tests.support.graph_files import notes_of, reading_of, spelled, workbook, written

PATH = "source,target\na,b\nb,c\n"
WRITTEN_BY_TOOLS = ["nan", "NaN", "<NA>", "NaT", "\\N", "NULL", "#N/A", "#DIV/0!", "#REF!", "N/A", "#NV", "Err:502"]


def networkx_files(graph):
    return {
        **{
            write.__name__: written(lambda stream, write=write: write(graph, stream))
            for write in (nx.write_graphml_xml, nx.write_gexf, nx.write_gml)
        },
        "json": json.dumps(nx.node_link_data(graph)),
    }


@pytest.mark.parametrize("word", [*WRITTEN_BY_TOOLS, "NA"])
@pytest.mark.parametrize("classes", [("red", "blue"), ("0", "1"), ("TRUE", "FALSE")])
def test_a_missing_label_is_no_class(word, classes):
    parsed = reading_of(PATH, "id,label\na,{}\nb,{}\nc,{}\n".format(*classes, word))
    assert list(run(parsed.graph()).unlabelled) == ["c"] and f'"{word}" in 1 cell' in notes_of(parsed)


def test_na_stays_a_class_if_it_is_one_of_two_or_is_named_as_one(write, capsys):
    assert run(reading_of(PATH, "id,label\na,Europe\nb,NA\nc,NA").graph()).cut == 1
    files = [str(write("e.csv", PATH)), "--nodes", str(write("n.csv", "id,label\na,Asia\nb,NA\nc,Europe"))]
    assert main(["run", *files, "--positive", "NA", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["cut"] == 2


def test_a_doubtful_word_follows_its_column_and_the_user_decides():
    regions = "id,label\na,EU\nb,NA\nc,NA\n"
    assert reading_of(PATH, regions).arcs.attributes["label"] == ["EU", "NA", "NA"]
    assert reading_of(PATH, regions, missing="always").arcs.attributes["label"] == ["EU", None, None]
    assert reading_of(PATH, "id,label\na,Asia\nb,NA\nc,Europe", missing="never").arcs.attributes["label"][1] == "NA"
    assert spelled(reading_of(PATH + "c,nan\n", missing="never")) == "a-b b-c c-nan"
    assert "--missing always" in notes_of(reading_of(PATH + "c,NA\n"))


@pytest.mark.parametrize("word", WRITTEN_BY_TOOLS)
def test_a_missing_end_is_no_node(word):
    parsed = reading_of(f"{PATH}d,{word}\n")
    assert (spelled(parsed), parsed.arcs.nodes) == ("a-b b-c", list("abcd"))
    assert "Dropped its 1 edge" in notes_of(parsed)


def test_na_among_numbered_nodes_is_no_node():
    assert reading_of("from,to\n1,2\n2,NA\n").arcs.nodes == ["1", "2"]


def test_typed_nan_in_every_format_is_no_class_and_no_weight():
    graph = nx.Graph()
    graph.add_nodes_from([("a", {"club": 1.0}), ("b", {"club": 2.0}), ("c", {"club": np.nan})])
    graph.add_edge("a", "b", weight=2.0)
    for kind, data in networkx_files(graph).items():
        assert list(run(reading_of(data).graph(), "club").unlabelled) == ["c"], kind
    graph.add_edge("b", "c", weight=np.nan)
    others = {
        "pajek": "*Vertices 3\n1 a\n2 b\n3 c\n*Edges\n1 2 2\n2 3 NaN",
        "null": json.dumps(nx.node_link_data(graph)).replace("NaN", "null"),
        "value": "source,target,value\na,b,2\nb,c,NA",
        "dictionaries": "\n".join(nx.generate_edgelist(graph)),
    }
    for kind, data in (networkx_files(graph) | others).items():
        with pytest.raises(Ambiguous, match="--weight none"):
            reading_of(data)
        assert spelled(reading_of(data, weight="none")) == "a-b b-c", kind


def test_formulas_with_no_stored_value():
    edges = [("source", "target", "weight"), ("a", "b", "=1+1"), ("b", "c", "=C2")]
    with pytest.raises(InputError, match="row 2: the weight is a formula with no stored value"):
        reading_of(workbook({"edges": edges}))
    unused = reading_of(workbook({"edges": [("source", "target", "check"), *edges[1:]]}))
    assert spelled(unused) == "a-b b-c" and "2 formulas have no stored value (C2, C3)" in notes_of(unused)
    labels = reading_of(PATH, workbook({"nodes": [("id", "label"), ("a", "x"), ("b", "=B2"), ("c", "y")]}))
    assert labels.arcs.attributes["label"] == ["x", None, "y"] and "(B3)" in notes_of(labels)


def test_merged_cells_fill_their_range_but_a_merged_title_stays_a_title():
    rows = [("Our teams",), ("id", "label", "was"), ("a", "x", "p"), ("b", None, "q"), ("c", "y", None)]
    parsed = reading_of(PATH, workbook({"nodes": rows}, merged=["A1:C1", "B3:B4", "B5:C5"]))
    assert parsed.arcs.attributes == {"label": ["x", "x", "y"], "was": ["p", "q", "y"]}
    sources = workbook({"edges": [("source", "target"), ("a", "b"), (None, "c")]}, merged=["A2:A3"])
    assert spelled(reading_of(sources)) == "a-b a-c"


def test_a_visible_sheet_comes_before_a_hidden_one():
    book = workbook(
        {"edges": [("source", "target"), ("x", "y")], "New": [("from", "to"), ("a", "b")]}, hidden=["edges"]
    )
    assert (spelled(reading_of(book)), spelled(reading_of(book, sheet="edges"))) == ("a-b", "x-y")


def gexf(attribute, nodes):
    return f'<gexf><graph><attributes class="node">{attribute}</attributes><nodes>{nodes}</nodes></graph></gexf>'


def test_gexf_defaults_times_and_booleans():
    node = '<node id="{}" label="{}"><attvalues>{}</attvalues></node>'.format
    value = '<attvalue for="0" value="{}" {}/>'.format
    nodes = node("a", "Ana", value("spam", "")) + node("b", "Bo", "")
    for default, expected in (("<default>ham</default>", "ham"), ("", None)):
        parsed = reading_of(gexf(f'<attribute id="0" title="label">{default}</attribute>', nodes))
        assert parsed.arcs.attributes == {"label": ["spam", expected], "name": ["Ana", "Bo"]}
    for new, old in (
        ('start="10"', 'start="9" end="10"'),
        ('timestamp="2020-01-02"', 'timestamp="2019-12-31"'),
        ('start="1" end="12"', 'end="9"'),
    ):
        parsed = reading_of(gexf('<attribute id="0" title="p"/>', node("a", "", value("new", new) + value("old", old))))
        assert parsed.arcs.attributes["p"] == ["new"]
    truths = "".join(node(at, "", value(word, "")) for at, word in enumerate(["True", "1", "0", "false"]))
    parsed = reading_of(gexf('<attribute id="0" title="p" type="boolean"/>', truths))
    assert parsed.arcs.attributes["p"] == ["True", "True", "0", "0"]


def test_pajek_attributes_are_read_and_its_drawing_is_noted():
    text = '*Vertices 2\n1 a 0.1 0.2 ellipse club "Mr. Hi" ic Red\n2 b club x\n*Edges\n1 2 2 kind old w 3'
    parsed = reading_of(text)
    assert (parsed.arcs.attributes, spelled(parsed)) == ({"club": ["Mr. Hi", "x"]}, "a-b:2")
    assert 'Not used: "ic", "w"' in notes_of(parsed) and 'not used: "kind"' in notes_of(parsed)


def test_repeated_keys_and_nested_values_are_noted():
    parsed = reading_of('graph [ node [ id 0 tag "x" tag "y" more [ age 3 ] ] node [ id 1 tag "z" tag "z" ] ]')
    assert parsed.arcs.attributes["tag"] == ["(x, y)", "z"]
    assert 'its values: "tag"' in notes_of(parsed) and 'Not used: "more"' in notes_of(parsed)
    assert 'Not used: "more"' in notes_of(reading_of('{"nodes": [{"id": 1, "more": {"age": 3}}], "links": []}'))


def test_every_array_of_an_archive_is_read_or_noted():
    def parts(prefix, matrix):
        matrix = sparse.csr_array(matrix)
        return {prefix + name: getattr(matrix, name) for name in ("data", "indices", "indptr", "shape")}

    arrays = parts("adj_", np.eye(3, k=1)) | parts("attr_", [[0, 1], [2, 0], [0, 3]])
    arrays |= {"labels": np.eye(3)[[1, 0, 1]], "wide": np.ones((3, 999)), "year": 2020, "names": np.array([{}])}
    parsed = reading_of(written(np.savez, **arrays))
    assert parsed.arcs.attributes == {"label": list("101"), "attr 0": list("020"), "attr 1": list("103")}
    assert all(f'"{name}" is not used' in notes_of(parsed) for name in ("wide", "year", "names"))


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("source,target,sign\na,b,1\nb,c,-1", {}),
        ("source,target,relation\na,b,+\nb,c,-", {}),
        ("source,target,rating\na,b,4\nb,c,-2.5", {}),
        ("a b 2\nb c -0.5", {"weight": "none"}),
        (",a,b,c\na,0,1,0\nb,0,0,-1\nc,0,0,0", {"weight": "none"}),
        ('graph [ edge [ source "a" target "b" sign 1 ] edge [ source "b" target "c" sign -1 ] ]', {}),
        ("a 1 b\nb -1 c", {"layout": "sif"}),
    ],
)
def test_a_negative_edge_is_noted(text, choices):
    parsed = reading_of(text, **choices)
    assert spelled(parsed) == "a-b b-c" and "1 edge is negative" in notes_of(parsed)


@pytest.mark.parametrize(
    ("rows", "edges"),
    [("a b 2\nb a 3\nb c 1", "a-b:5 b-c"), ("a b 2\nb a 2\nb c 1", "a-b:4 b-c"), ("a b 2\nb a 2", "a-b:2")],
)
def test_in_an_undirected_file_repeats_add_up_unless_every_edge_is_listed_from_both_ends(rows, edges):
    pairs = [row.split() for row in rows.split("\n")]
    xml = "".join(f'<edge source="{one}" target="{other}" weight="{weight}"/>' for one, other, weight in pairs)
    for text in (f"% sym\n{rows}", f'<graphml><graph edgedefault="undirected">{xml}</graph></graphml>'):
        assert spelled(reading_of(text)) == edges
