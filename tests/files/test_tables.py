import contextlib
import csv
import io

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphtron import InputError
from graphtron.files import Ambiguous, read
from graphtron.files.source import File
from graphtron.files.spreadsheet import spreadsheet_csv
from graphtron.files.tables import delimited
from tests.support.graph_files import spelled


def pasted(text, nodes=None, **choices):
    return read(File("Pasted text", text.encode()), nodes and File("nodes.csv", nodes.encode()), **choices)


def taken(settings):
    return {setting.key: setting.format(setting.default) for setting in settings}


TABLES = {
    "# Undirected graph\n# FromNodeId\tToNodeId\n1\t20\n20\t300\n": "1-20 20-300",
    "% sym posweighted\n% 2 3 3\n1 2 5 100\n2  3 1 200\n": "1-2:5 2-3",
    "% bip unweighted\n1 1\n1 2\n": "left 1-right 1 left 1-right 2",
    "1 2 # first\n# between\n2 3": "1-2 2-3",
    "1 2 1082040961\n2 3 1082155839": "1-2 2-3",
    "1 2 0,5\n2 3 1,5": "1-2:0.5 2-3:1.5",
    "My little graph\n1 2\n2 3\n3 4": "1-2 2-3 3-4",
    "source,target\n#a,http://x/#b\n# a remark\n": "#a-http://x/#b",
    "source;target;weight\na;b;1.234,5\nb;c;2\nTotal;;1.236,5": "a-b:1234.5 b-c:2",
    'source,target\n"a" , "b, c" ': "a-b, c",
    '"from" "to"\n"1" "a" "b"\n"2" "b" "c"': "a-b b-c",
    ",0,1\n0,a,b\n1,b,c\n2,c,d": "a-b b-c c-d",
    "Type,Neuron 1,Neuron 2\nx,a,b": "a-b",
    "the,to\nto,be": "be-to the-to",
    "a b {'weight': 3}\nb c {}": "a-b:3 b-c",
    "```\nAna Li -> Bo\nBo -> Cy\n```": "Ana Li-Bo Bo-Cy",
    "[(1, 2), (2, 3)]": "1-2 2-3",
    "1: 2 3\n2: 3": "1-2 1-3 2-3",
    "1 2 1\n2 3 1\n3 1 1": "1-2 1-3 2-3",
    "0 1 1\n1 0 0\n1 0 0": "0-1 0-2",
    "a,b,c\n0,1,1\n1,0,0\n1,0,0": "a-b a-c",
    ",c,a,b\na,1,0,2\nb,0,2,0\nc,0,1,0": "a-b:2 a-c",
    ",a,b,c\na,\nb,1\nc,2,3": "a-b a-c:2 b-c:3",
    '"a" "b" "c"\n"a" 0 2 0\n"b" 0 0 3\n"c" 0 0 9': "a-b:2 b-c:3",
    ",a,b,c,Total\na,0,1,1,2\nb,1,0,0,1\nc,1,0,0,1\nTotal,2,1,1,4": "a-b a-c",
    ",a,b,c,Remark\na,0,.5,1,ok\nb,.5,0,0,\nc,1,0,0,new": "a-b:0.5 a-c",
}


@pytest.mark.parametrize("text", TABLES)
def test_tables_read_as_meant_and_alike_when_their_settings_are_passed_back(text):
    parsed = pasted(text)
    assert spelled(parsed) == spelled(pasted(text, **taken(parsed.settings))) == TABLES[text]


@pytest.mark.parametrize(
    ("text", "choices", "edges"),
    [
        ("a,b\nc,d", {"header": "no"}, "a-b c-d"),
        ("5 6\n1 2\n2 3\n3 4\n4 5\n5 1\n1 3", {"header": "yes"}, "1-2 1-3 1-5 2-3 3-4 4-5"),
        ("a pp b\nb pp c\nc pd a", {"target": "3"}, "a-b a-c b-c"),
        ("who,paper,year\na,p,2001\nb,p,2002", {"source": "WHO", "target": "2"}, "a-p b-p"),
        ('source,target,weight\na,b,"1,200"', {"decimal": "point"}, "a-b:1200"),
        ("source,target,weight\na,b,-1", {"weight": "none"}, "a-b"),
        ("0 1 5\n2 0 1\n1 2 0", {"layout": "matrix"}, "0-1:2 0-2:5 1-2:2"),
        (",e,f,g\nA,1,0,1\nB,0,1,0", {"layout": "matrix"}, "A-e A-g B-f"),
    ],
)
def test_an_ambiguous_table_names_the_flag_that_settles_it(text, choices, edges):
    with pytest.raises(Ambiguous, match=f"--{next(iter(choices))}") as asked:
        pasted(text)
    assert spelled(pasted(text, **choices)) == edges
    assert choices.keys() <= taken(asked.value.settings).keys()
    assert pasted(text, **taken(asked.value.settings)).graph().edge_count > 0


def test_direction_is_what_the_file_says():
    assert not pasted("Source,Target,Type\na,b,Undirected").directed
    assert not pasted("0 1 1\n1 0 0\n1 0 0").directed
    assert "Made undirected: 1 edge" in " ".join(pasted("% asym\n1 2\n2 1\n2 3").graph().notes)


@pytest.mark.parametrize("size", [40, 1600])
def test_points_are_joined_to_their_nearest_and_not_by_their_classes(size):
    rng = np.random.default_rng(0)
    points, labels = rng.random((size, 2)), rng.integers(2, size=size)
    text = "a,b,kind\n" + "".join(f"{x},{y},{100 * label}\n" for (x, y), label in zip(points, labels, strict=True))
    graph = pasted(text, neighbours="3").graph()
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(axis=1)[:, 1:4]
    expected = {(min(i, j), max(i, j)) for i, row in enumerate(nearest) for j in row}
    assert set(zip(*graph.edges()[:2], strict=True)) == expected
    assert np.array_equal(graph.positions, points)


def test_a_workbook_with_a_cover_and_a_sheet_of_nodes():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["About this survey"])
    sheets = {"Ties": [[], [None, "From", "To"], [None, 7.0, "007"]], "Nodes": [["Id", "Label"], ["007", 1], [7, 2]]}
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    parsed = read(File("survey.xlsx", stream.getvalue()))
    assert (spelled(parsed), parsed.arcs.attributes) == ("007-7", {"Label": ["1", "2"]})
    assert taken(parsed.settings)["sheet"] == "Ties"


@pytest.mark.parametrize("nodes", ["a x\nb y", ",label\na,x\nb,y", "Id,who,label\n1,a,x\n2,b,y"])
def test_a_node_table_is_matched_by_the_column_that_names_the_nodes(nodes):
    assert pasted("a b", nodes).arcs.attributes["label"] == ["x", "y"]


def test_guarded_cells_come_back_with_a_note():
    names = ["=1+1", "'=1+1", "-a", "-5", "'tis", "@b"]
    arcs = read(File("edges.csv", spreadsheet_csv(["source", "target"], [names[:2], names[2:4], names[4:]]))).arcs
    assert arcs.nodes == names and "apostrophe" in arcs.notes[0]


cells = st.sampled_from(["a", "b c", " a", "", "007", "7", "x,y", 'q"', "two\nlines", "NA", "é"])


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=6), st.sampled_from(",\t "), st.sampled_from(["", '"']))
def test_the_quick_parser_agrees_with_the_careful_one(rows, separator, damage):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(rows)
    text, results = stream.getvalue().replace("7", damage + "7", 1), []
    for large in (0, 10**9):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(delimited, "_LARGE", large)
            try:
                grid = delimited.split(File("f", b""), text, separator)
                results.append((grid.opening, grid.numbers.tolist()))
            except InputError as error:
                results.append(str(error))
    assert results[0] == results[1]


def test_a_large_file_still_names_the_row():
    with pytest.raises(InputError, match='row 70002: the weight "x"'):
        pasted("source,target,weight\n" + "aaa,bbb,1\n" * 70_000 + "a,b,x\n")


@given(
    st.lists(st.lists(st.sampled_from(["", "0", "1", "2.5", "a", "b", "id", "to", "#"]), max_size=4), max_size=5),
    st.sampled_from([None, "edges", "matrix", "points", "lists"]),
)
def test_any_table_in_any_layout_is_read_or_refused_with_a_message(rows, layout):
    with contextlib.suppress(InputError):
        assert pasted("\n".join(map(",".join, rows)), layout=layout).graph().node_count > 0


def test_lists_of_neighbours_are_not_taken_for_an_edge_list():
    assert pasted("A: B, C\nB: C, D\nC: D").graph().edge_count == 5
    with pytest.raises(InputError, match="--layout lists"):
        pasted("a b c d\nb c\nd e f")
