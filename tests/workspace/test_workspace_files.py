import base64
import gzip
import json
import os
import zlib
from pathlib import Path

import networkx as nx
import pytest

from graphtron import Graph, InputError, generate, read_workspace, run
from graphtron.cli import main
from graphtron.files.links import player_link, unpack
from graphtron.workspace.graph_tables import run_tables

FIXTURES = Path(__file__).parents[1] / "compat" / "saved" / "workspaces"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text(encoding="utf-8"))
DRAWING = FIXTURES / "1-drawing.graphtron.json"


@pytest.mark.parametrize("name", EXPECTED)
def test_stored_workspaces_give_their_run_in_the_library_and_on_the_command_line(name, capsys):
    assert list(map(str, read_workspace(FIXTURES / name).run().mistake_nodes)) == EXPECTED[name]["mistakes"]
    assert main(["run", str(FIXTURES / name), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mistake_nodes"] == EXPECTED[name]["mistakes"]


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="Pipes have no path here.")
def test_a_workspace_is_read_once_so_a_pipe_will_do(capsys):
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb"):
        with os.fdopen(writer, "wb") as stream:
            stream.write(DRAWING.read_bytes())
        assert main(["run", f"/dev/fd/{reader}", "--weight", "none", "--json"]) == 0
    out, notes = capsys.readouterr()
    assert json.loads(out)["mistake_nodes"] == EXPECTED[DRAWING.name]["mistakes"]
    assert "--weight does not apply" in notes


@pytest.mark.parametrize(
    "save", [lambda text: text.encode("utf-16"), lambda text: gzip.compress(text.encode("utf-8-sig"))]
)
def test_a_workspace_that_an_editor_has_saved_again(write, save):
    text = json.dumps(json.loads(DRAWING.read_bytes()), indent=2, sort_keys=True, ensure_ascii=False)
    assert json.loads(read_workspace(write("w.json", save(text))).to_json()) == json.loads(text)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 4, "graph": "anything"}, "made by a newer Graphtron Explorer"),
        ({"format": "other"}, "not a whole workspace"),
        ({"order": [0, 0]}, "names a node twice"),
        ({"flips": [99]}, "past the 7 nodes"),
        ({"known_pairs": [[0, 7, True]]}, "'known_pairs' names a position past the 7 nodes"),
        ({"asks": [[0, 0]]}, "step outside"),
        ({"ordr": []}, "ordr"),
        ({"labels": [1]}, "'labels' has 1 entry for 7 nodes"),
        ({"labels": [2] * 7}, "'labels' must hold whole numbers from -1 to 1"),
        ({"labels": [-2] * 7}, r"graph\.labels"),
        ({"nodes": ["a"] * 7}, "same name"),
        ({"sources": [7] * 8}, "past the 7 nodes"),
        ({"weights": [-1] * 8}, "Weights run from 0"),
    ],
)
def test_a_faulty_workspace_names_the_cause(write, change, cause):
    document = json.loads(DRAWING.read_bytes())
    (document["graph"] if change.keys() <= document["graph"].keys() else document).update(change)
    with pytest.raises(InputError, match=f"w.json: .*{cause}"):
        read_workspace(write("w.json", json.dumps(document)))


def test_a_link_cut_short_anywhere_or_made_to_swell_is_refused():
    graph = generate("path", nodes=3)
    packed = player_link(graph, run(graph).labels).split("drawing=")[1].split("&")[0]
    swollen = "1." + base64.urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode()
    for text in [*(packed[:length] for length in range(len(packed))), swollen, "1.é"]:
        with pytest.raises(InputError, match="damaged"):
            unpack(text)


def test_a_large_graph_gets_no_link():
    graph = generate("erdos-renyi", nodes=2000)
    with pytest.raises(InputError, match="workspace file"):
        player_link(graph, run(graph).labels)


def test_graphml_spells_out_what_xml_cannot_hold():
    trace = run(Graph.from_networkx(nx.Graph([("a\x07", "b")])), [1, -1])
    assert list(nx.parse_graphml(run_tables(trace).graphml().decode())) == ["a\\x07", "b"]
