import csv

import numpy as np
import pytest
from playwright.sync_api import expect

from graphtron import read_graph, run

EDGES = "source,target\na,b\nb,c\nc,d\nd,d\n"
NODES = "id,label\na,x\nb,\nc,y\nd,\ne,\n"


@pytest.mark.parametrize(("name", "positive"), [("polblogs", None), ("cora", "2"), ("pubmed", "1")])
def test_public_graphs_upload_and_play(visit, public_graphs, name, positive):
    files = [public_graphs / "labelled" / name / file for file in ("edges.csv", "nodes.csv")]
    trace = run(read_graph(*files), positive=positive)
    player = visit()
    player.upload(*files)
    if positive:
        player.choose("Positive class", positive)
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


def test_unlabelled_nodes_get_a_prediction_on_the_graph_and_in_the_download(visit):
    player = visit()
    player.upload(EDGES, NODES)
    expect(player.notes).to_contain_text("Dropped 1 loop")
    expect(player.part("title")).to_have_text("edges.csv")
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


def test_a_bad_file_is_explained_and_the_graph_and_step_stay(visit):
    player = visit()
    player.upload(EDGES, NODES)
    expect(player.part("title")).to_have_text("edges.csv")
    player.press("ArrowRight")
    for content, message in [
        ("source,target,weight\na,b,1\nb,c,-1\n", 'row 3: the weight "-1" is negative'),
        ("source,weight\na,1\n", 'row 1: there is no column "target"'),
        ("", "the file is empty"),
    ]:
        player.upload(content)
        expect(player.alerts).to_contain_text(message)
        expect(player.part("facts")).to_have_text("5 nodes · 3 edges · cut 0")
        assert player.step == 1


def test_a_second_upload_starts_over_and_another_visitor_sees_neither(visit):
    player = visit()
    player.upload(EDGES)
    expect(player.notes).to_contain_text("No node has a label")
    player.upload(nodes=NODES)
    expect(player.part("position")).to_have_text("Step 0 of 2")
    player.press("End")
    player.upload(nodes="id,label\na,x\nb,x\nc,x\nd,x\n")
    expect(player.part("position")).to_have_text("Step 0 of 4")
    expect(visit("graph=upload").part("title")).to_have_text("Joined cliques")


def test_a_bad_order_is_explained_and_the_last_good_one_stays(visit):
    player = visit("order=own&own=9,0&step=1")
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


def test_names_stay_text(visit):
    name, other = "<img src=x onerror=alert(1)>", "*a* $x$ :red[b]"
    player = visit()
    player.upload(f"source,target\n{name},{other}\n", f"id,label\n{name},<b>x</b>\n")
    expect(player.notes).to_contain_text(other)
    expect(player.part("title")).to_have_text("edges.csv")
    player.press("ArrowRight")
    player.page.mouse.move(*player.on_screen(0))
    for part in ("narration", "tooltip", "tableRows"):
        expect(player.part(part)).to_contain_text(name)
    expect(player.part("legend")).to_contain_text("<b>x</b>")
    assert player.root.locator("img").count() == 0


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
