import csv
import io
import json
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from graphtron import read_workspace
from graphtron.completion import complete, generate_network, split
from tests.support.names import AWKWARD_NAMES
from tests.support.player import PlayerPage
from tests.support.scripts import printed_by

WORKSPACES = Path(__file__).parents[1] / "compat" / "saved" / "workspaces"


class OfflinePlayer(PlayerPage):
    def settle(self):
        """There is no server to wait for."""


def as_csv(*rows):
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


def expect_script_agrees(player):
    shown = {name: player.part(name).inner_text().split()[0] for name in ("mistakes", "ties", "degreeSum")}
    line = "step {step}: {mistakes} mistakes, {ties} ties, degree sum {degreeSum}".format(step=player.step, **shown)
    assert line in printed_by(player.save("Python script")).splitlines()


def stage_text(player):
    return [player.part(name).inner_text() for name in ("title", "facts", "position", "narration", "tableRows")]


def test_awkward_names_stay_text_on_screen_and_in_everything_saved(visit, warm_profile):
    names = [name for name in AWKWARD_NAMES if name == name.strip() and "\r" not in name]
    ring = list(zip(names, names[1:] + names[:1], strict=True))
    classes = [(name, ("<i>a</i>", "=b")[at % 3 == 0]) for at, name in enumerate(names[:-1])]
    player = visit("order=random&order_seed=2")
    player.upload(as_csv(("source", "target"), *ring), as_csv(("id", "label"), *classes))
    expect(player.notes).to_contain_text(names[-1])
    expect(player.part("legend")).to_contain_text("<i>a</i>")
    player.press("End")
    for node in range(7):
        player.page.mouse.move(*player.on_screen(node))
        expect(player.part("tooltip")).to_contain_text(f"Node {names[node]}")
    player.press("ArrowLeft", 2)
    on_screen, link = stage_text(player), player.copy_link()
    assert "kept=" not in link

    expect_script_agrees(player)
    graph = nx.read_graphml(player.save("GraphML"))
    assert list(graph) == names and set(map(frozenset, graph.edges)) == set(map(frozenset, ring))
    assert "\n'=1+1," in player.save("Nodes as CSV").read_text(encoding="utf-8-sig")
    player.dialog.get_by_text("Put an apostrophe").click()
    player.settle()
    assert "\n=1+1," in player.save("Nodes as CSV").read_text(encoding="utf-8-sig")
    words = list(ElementTree.parse(player.save("Graph as SVG")).getroot().itertext())
    assert {"<b>x</b>", "</script>", "a_b & c"} <= set(words)
    assert any("<i>a</i>" in word for word in words)
    page, workspace = player.save("Player as HTML"), player.save("Workspace file")
    player.dismiss()

    offline = OfflinePlayer(warm_profile, page.as_uri())
    assert stage_text(offline)[:4] == on_screen[:4]
    offline.press("Home")
    offline.expect_step(0)
    assert offline.errors == [] and [url for url in offline.requests if not url.startswith("blob:")] == [page.as_uri()]
    assert offline.root.locator("img, b:has-text('x')").count() == 0
    offline.close()

    for reopen in (lambda: player.follow(urlsplit(link).query), lambda: player.upload(workspace)):
        player.choose("Graph", "Star")
        expect(player.part("title")).to_have_text("Star")
        player.settle()
        reopen()
        expect(player.part("title")).to_have_text("edges.csv")
        assert stage_text(player) == on_screen and player.alerts.count() == 0


def test_workspaces_of_every_version_open_the_same_run(visit):
    """These are promises to users. If one fails, mend the code and not the fixture."""
    player = visit()
    for name, expected in json.loads((WORKSPACES / "expected.json").read_text(encoding="utf-8")).items():
        player.upload(WORKSPACES / name)
        expect(player.part("facts")).to_have_text(expected["facts"])
        player.expect_step(expected["step"])
        assert player.alerts.count() == 0 and expected["address"] in player.page.url
        steps = csv.DictReader(player.download().splitlines())
        assert [row["node"] for row in steps if row["outcome"] in ("tie", "wrong vote")] == expected["mistakes"]
        again = read_workspace(player.save("Workspace file"))
        assert list(map(str, again.run().mistake_nodes)) == expected["mistakes"]
        expect_script_agrees(player)
        player.dismiss()

    player.page.get_by_test_id("stMain").evaluate("main => main.scrollTop = 0")  # Out from under the navigation.
    on_screen = np.asarray(player.picture(), dtype=int)
    saved = np.asarray(Image.open(player.save("Graph as PNG")).convert("RGB").reduce(3), dtype=int)
    height, width, _ = on_screen.shape
    # The saved picture has a margin of a few pixels, and the key below.
    crops = (saved[top : top + height, left : left + width] for top in range(6) for left in range(2))
    unlike = min((np.abs(crop - on_screen).max(axis=2) > 80).sum() for crop in crops if crop.shape == on_screen.shape)
    assert unlike < 0.1 * (on_screen.min(axis=2) < 175).sum()

    player.dismiss()
    player.upload('{"format": "graphtron", "version": 99, "graph": []}', button=None)
    expect(player.alerts).to_contain_text("made by a newer Graphtron Explorer")


def test_a_completion_leaves_as_a_graph_a_script_a_picture_and_a_workspace(visit):
    problem, truth = split(generate_network("clustered", nodes=30), share=0.6, seed=3)
    result = complete(problem, "logistic")
    app = visit("nodes=30&share=0.6&split_seed=3&method=logistic", path="completion")
    expect(app.page.locator(".st-key-drawing .js-plotly-plot")).to_be_visible()
    graph = nx.read_graphml(app.save("GraphML"), node_type=int)
    predicted = {(j, k): data["score"] for j, k, data in graph.edges(data=True) if data["predicted"]}
    # The server sums on one thread and this process on several, which moves the last digit.
    assert predicted == pytest.approx({(j, k): score for j, k, score in result.edges()}, rel=1e-9)
    assert graph.number_of_edges() == len(predicted) + problem.edges.sum()
    assert printed_by(app.save("Python script")) == f"{result.metrics(truth)}\n"
    assert "Completed" in ElementTree.parse(app.save("Completed as SVG")).getroot().itertext()
    assert len(Image.open(app.save("Completed as PNG")).getcolors(10**6)) > 5
    workspace, address, figures = app.save("Workspace file"), app.page.url, app.page.locator(".figures").inner_text()
    app.dismiss()

    app.go_to("player")
    app.upload(workspace)
    expect(app.page).to_have_url(address)
    # A generator that no longer gives the saved graph: the saved one wins.
    workspace.write_text(workspace.read_text().replace('"nodes":"30"', '"nodes":"40"'))
    app.upload(workspace)
    expect(app.page.get_by_role("combobox", name="Graph")).to_have_value("Uploaded: Clustered")
    app.settle()
    assert (app.page.locator(".figures").inner_text(), app.alerts.count()) == (figures, 0)
    app.save("Workspace file")
    assert printed_by(app.save("Python script")) == f"{result.metrics(truth)}\n"
