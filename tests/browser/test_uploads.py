import csv

import numpy as np
from playwright.sync_api import expect

from graphtron import read_graph, read_workspace, run
from graphtron.graphs.spectral import spectral_split
from tests.support.editor import EditorView

EDGES = "source,target\na,b\nb,c\nc,d\nd,d\n"
NODES = "id,label\na,x\nb,\nc,y\nd,\ne,\n"


def play_to_the_end(player, trace):
    expect(player.part("facts")).to_have_text(
        f"{trace.graph.node_count:,} nodes · {trace.graph.edge_count:,} edges · cut {trace.cut:,.0f}"
    )
    player.part("speed").select_option("5000")
    player.part("play").click()
    player.expect_step(len(trace))
    expect(player.part("mistakes")).to_have_text(f"{trace.mistakes:,}")
    expect(player.part("degreeSum")).to_have_text(f"{trace.degree_sum:,.0f}")
    red, _, blue = np.asarray(player.picture(), dtype=int).T
    assert min((blue > red + 80).sum(), (red > blue + 80).sum()) > 500  # Both classes can be seen.


def test_public_graphs_upload_and_play(visit, public_graphs):
    player, formats = visit(), public_graphs / "formats"
    player.upload(formats / "polblogs.gml", button=None)
    expect(player.dialog).to_contain_text("16,715")
    player.choose("Classes from", "value", within=player.dialog)
    player.confirm("Use this graph")
    play_to_the_end(player, run(read_graph(formats / "polblogs.gml"), "value"))

    tables = formats / "marsden-edges.csv", formats / "marsden-nodes.csv"
    player.upload(*tables, button=None)
    expect(player.dialog).to_contain_text("holds no classes")
    player.confirm("spectral split")
    expect(player.page.get_by_role("combobox", name="Graph")).to_have_value("Uploaded: marsden-edges.csv")
    play_to_the_end(player, run(read_graph(*tables), spectral_split(read_graph(*tables))))

    for name, positive in (("cora", "2"), ("pubmed", "1")):
        files = [public_graphs / "labelled" / name / file for file in ("edges.csv", "nodes.csv")]
        player.upload(*files)
        player.choose("Positive class", positive)
        play_to_the_end(player, run(read_graph(*files), positive=positive))

    player.page.get_by_role("button", name="Copy link").click()
    expect(player.dialog).to_contain_text("too large for a link")
    assert (
        read_workspace(player.save("Workspace file")).run().mistakes == run(read_graph(*files), positive="1").mistakes
    )


def test_an_upload_predicts_outlasts_bad_files_and_a_reload_and_is_private(visit):
    player = visit()
    player.upload(EDGES)
    expect(player.notes).to_contain_text("No node has a label")
    player.upload(EDGES, NODES)
    expect(player.notes).to_contain_text("Dropped 1 loop")
    expect(player.part("position")).to_have_text("Step 0 of 2")
    player.press("End")
    camera = player.camera()
    corners = [
        (camera["x"][node] - 0.6 * camera["radius"], camera["y"][node] + 0.6 * camera["radius"]) for node in (1, 3)
    ]
    undecided, negative = player.pixels("nodeLayer", corners)
    assert undecided == [255] * 4 and negative[0] > negative[2] + 80
    player.page.mouse.move(*player.on_screen(3))
    expect(player.part("tooltip")).to_contain_text("Final prediction: −1 (y)")
    rows = csv.DictReader(player.download().splitlines())
    predictions = {row["node"]: row["predicted_class"] for row in rows if row["outcome"] == "unlabelled"}
    assert predictions == {"b": "undecided", "d": "y", "e": "undecided"}

    for content, message in [
        ("source,target,weight\na,b,1\nb,c,-1\n", 'row 3: the weight "-1" is negative'),
        ("source,weight\na,1\n", 'row 1: there is no column "target"'),
        ("", "the file is empty"),
    ]:
        player.upload(content, button=None)
        expect(player.alerts).to_contain_text(message)
    player.dismiss()
    player.page.reload()
    expect(player.part("facts")).to_have_text("5 nodes · 3 edges · cut 0")
    assert player.step == 2
    other = visit("graph=upload")
    expect(other.part("title")).to_have_text("Joined cliques")
    other.page.get_by_role("combobox", name="Graph").click()
    expect(other.page.get_by_role("option").first).to_have_text("Joined cliques")


def test_pasted_columns_can_be_changed_in_the_preview(visit):
    player = visit()
    player.page.get_by_role("button", name="Open a file").click()
    player.dialog.get_by_role("radio", name="Pasted text").click()
    player.dialog.get_by_role("textbox").first.fill("from;to;boss;km\na;b;x;1,5\nb;c;x;2\nc;a;y;4")
    player.dialog.get_by_role("button", name="Preview").click()
    expect(player.dialog.locator(".figures")).to_contain_text("Nodes3")
    player.choose("Target", "boss", within=player.dialog)
    expect(player.dialog.locator(".figures")).to_contain_text("Nodes5")
    player.choose("Weight", "km", within=player.dialog)
    player.settle()
    player.confirm("Paint the labels")
    editor = EditorView(player)
    expect(editor.part("facts")).to_have_text("5 nodes · 3 edges")
    editor.click_node(0)
    editor.pick("−1")
    editor.click_node(1)
    editor.expect_figures(cut="1.5", bound="6")


def test_a_bad_order_is_explained_and_the_last_good_one_stays(player_at):
    player = player_at("order=own&own=9,0&step=1")
    box = player.page.get_by_role("textbox", name="Your order")
    for text, message in [
        ("9\n0\n77", 'row 3: "77" is not a node'),
        ("9\n9", 'row 2: "9" is named twice, first in row 1'),
    ]:
        box.fill(text)
        box.press("Control+Enter")
        expect(player.alerts).to_contain_text(message)
        expect(player.part("position")).to_have_text("Step 1 of 2")
        expect(player.part("narration")).to_contain_text("Node 9 ")


def test_past_what_can_be_drawn_the_figures_remain(visit):
    size = 30_002
    edges = "source,target\n" + "".join(f"{i},{i + 1}\n" for i in range(size - 1))
    player = visit()
    player.upload(edges, "id,label\n" + "".join(f"{i},{int(i < 5)}\n" for i in range(size)))
    expect(player.part("tooLarge")).to_contain_text("30,002 nodes")
    expect(player.part("chart")).to_be_visible()
    player.press("ArrowRight", 6)
    expect(player.part("narration")).to_contain_text("Node 5 gets the vote +1")
    player.press("End")
    expect(player.part("mistakes")).to_have_text("15,002")
    player.choose("Graph", "Star")
    expect(player.part("surface")).to_be_visible()
    assert player.camera()["radius"] > 15
