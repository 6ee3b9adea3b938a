"""Names come back as they were written, in any script, encoding and format."""

import json
import unicodedata

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphtron import Graph, InputError, read_graph, run
from graphtron.files.links import pack, unpack
from graphtron.files.order_file import read_order
from graphtron.files.saved_graph import Scene
from graphtron.graphs import Arcs
from graphtron.workspace.graph_tables import run_tables
from graphtron.workspace.online_tables import steps_csv
from graphtron.workspace.saved import Workspace
from tests.support.graph_files import file, notes_of, reading_of, spelled, workbook, written, zipped

SCRIPTS = (
    "αβγδΩ",
    "éñüçøßÅ",
    "Łřőșţ",
    "Дмитрий",
    "שלום",
    "مرحبا",
    "हिन्दी",
    "ไทย",
    "東京ひカ",
    "한국어",
    "Việtễ",
    "😀🧬",
    "±°µ€’",
)
NAME = st.builds(
    "{}{}".format,
    st.sampled_from(["", "IFN-", "x "]),
    st.sampled_from(SCRIPTS).flatmap(lambda letters: st.text(letters, min_size=1, max_size=3)),
).map(lambda name: unicodedata.normalize("NFC", name))


def files_of(names):
    """A path through these names, from our writers and from other programs'. Each is (graph, node table)."""
    path, ends = nx.path_graph(names), np.arange(len(names))
    trace = run(Graph(Arcs(names, ends[:-1], ends[1:])), {name: (-1) ** at for at, name in enumerate(names)})
    tables, rows = run_tables(trace), [("source", "target"), *path.edges]
    text = "".join(f"{source},{target}\n" for source, target in rows)
    return trace, {
        "our csv": (tables.edges_csv(), tables.nodes_csv()),
        "our graphml": (tables.graphml(), None),
        "our workspace": (Workspace(Scene(trace.graph, trace.labels)).to_json(), None),
        **{encoding: (text.encode(encoding), None) for encoding in ("utf-8", "utf-8-sig", "utf-16")},
        "xlsx": (workbook({"edges": rows}), None),
        "zip": (zipped({"edges.csv": text}), None),
        "npy": (written(np.save, np.array(rows)), None),
        "json with escapes": (json.dumps(nx.node_link_data(path)), None),
        **{
            write.__name__: (written(lambda stream, write=write: write(path, stream)), None)
            for write in (nx.write_gml, nx.write_gexf, nx.write_pajek)
        },
    }


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(NAME, min_size=3, max_size=4, unique=True), st.sampled_from(["NFC", "NFD"]))
def test_names_from_many_scripts_pass_through_every_writer(names, form):
    stored = [unicodedata.normalize(form, name) for name in names]
    trace, files = files_of(stored)
    table = "id,side\n" + "".join(f"{name},{at}\n" for at, name in enumerate(names))
    for kind, (edges, nodes) in files.items():
        assert list(reading_of(edges, nodes).arcs.nodes) == names, kind
        assert list(reading_of(edges, table).arcs.nodes) == names, kind
    assert list(unpack(pack(Scene(trace.graph, trace.labels))).graph.nodes) == stored
    assert read_order(file("\n".join(names)), trace.graph) == stored
    assert list(reading_of(steps_csv(trace), source="node", target="step").arcs.nodes[::2]) == names


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("ISO-8859-2", "Łukasz"), ("windows-1251", "Иван"), ("Shift_JIS", "東京"), ("GBK", "北京"), ("UTF-16", "Δ")],
)
@pytest.mark.parametrize("root", ["graphml", "gexf"])
def test_xml_is_read_in_the_encoding_that_it_declares(root, encoding, name):
    text = (
        f'<?xml version="1.0" encoding="{encoding}"?><{root}><graph><edge source="a" target="{name}"/></graph></{root}>'
    )
    for saved_as in (encoding, "utf-8-sig"):  # Pasted text has a byte-order mark, which overrules the declaration.
        assert reading_of(text.encode(saved_as)).arcs.nodes == ["a", name]


def test_xml_that_declares_utf_16_and_is_not():
    text = '<?xml version="1.0" encoding="utf-16"?><graphml><graph><edge source="a" target="é"/></graph></graphml>'
    assert spelled(reading_of(text)) == "a-é"


def test_text_that_is_not_unicode_is_noted_or_refused():
    assert 'Windows-1252, as in "Muñoz"' in notes_of(reading_of("source,target\nAna,Muñoz".encode("cp1252")))
    assert notes_of(reading_of("source,target\nAna,Muñoz")) == ""
    with pytest.raises(InputError, match="Save it as CSV UTF-8"):
        reading_of("source,target\n東京都、港区,大阪府、北区\n".encode("shift_jis"))


def test_a_class_and_a_column_are_found_in_either_form_of_an_accent():
    graph = read_graph(file("a b\nb c"), file("id,a\u0301rea\na,Mu\u00f1oz\nb,x\nc,y"))
    assert run(graph, "a\u0301rea", positive="Mun\u0303oz").labels.signs.tolist() == [1, -1, -1]


def test_a_very_long_cell_is_read():
    assert spelled(reading_of(f'source,target,outline\na,b,"{"1 2," * 50_000}"\nb,c,x\n')) == "a-b b-c"
