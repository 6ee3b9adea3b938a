import re
from urllib.parse import urlsplit

import networkx as nx
import pytest
from playwright.sync_api import expect

from graphtron import Graph, run
from tests.support.editor import EditorView, figures

CORNERS = [(0.15, 0.25), (0.15, 0.75), (0.38, 0.5), (0.62, 0.5), (0.85, 0.25), (0.85, 0.75)]
TRIANGLES = [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5), (2, 3)]


DRAWN = nx.empty_graph(6)
DRAWN.add_edges_from(TRIANGLES)
TRACE = run(Graph.from_networkx(DRAWN), [1, 1, 1, -1, -1, -1], "adversary")


@pytest.fixture
def editor(visit):
    """With two triangles drawn in it."""
    editor = EditorView(visit("order=adversary", path="graphs"))
    editor.part("clear").click()
    for node, corner in enumerate(CORNERS):  # With no wait for the server: no edit may be lost.
        editor.pick("+1" if node < 3 else "−1")
        editor.mouse.click(*editor.at(*corner))
    for one, other in TRIANGLES[:-1]:
        editor.drag(editor.node(one), editor.node(other))
    for end in TRIANGLES[-1]:
        editor.click_node(end)
    editor.expect_figures(facts="6 nodes · 7 edges", **figures(TRACE))
    return editor


def test_a_drawing_has_a_card_and_outlasts_a_broken_file(editor):
    expect(editor.cards.filter(has_text="Drawing")).to_have_text(["Drawing6 nodes, 7 edges"])
    editor.app.upload("source,target\na,\n", button=None)
    expect(editor.app.alerts).to_contain_text("The current graph stays")
    editor.app.dismiss()
    editor.expect_figures(facts="6 nodes · 7 edges", **figures(TRACE))


def test_a_drawing_comes_back_after_another_graph_and_a_reload(editor):
    editor.app.page.get_by_test_id("gallery").get_by_role("button", name="Star").click()
    editor.expect_figures(title="Star", cut=0)
    editor.part("undo").click()
    editor.expect_figures(title="Drawing", **figures(TRACE))
    editor.app.choose("Graph", "Path")
    editor.expect_figures(title="Path")
    editor.app.page.reload()
    editor.app.page.get_by_role("button", name="Back to your drawing").click()
    editor.expect_figures(title="Drawing", **figures(TRACE))


def test_a_drawing_travels_by_link(editor, visit, browser):
    app = editor.app
    editor.part("play").click()
    stage = app.page.get_by_test_id("player").locator(".stage")
    expect(stage).to_contain_text("Step 0 of 6")
    for _ in range(4):
        app.page.keyboard.press("ArrowRight")
    other = visit(urlsplit(app.copy_link()).query, profile=browser)
    assert (other.step, other.alerts.count()) == (4, 0)
    assert other.root.locator(".stage").inner_text() == stage.inner_text()
    assert other.download() == app.download()


def test_an_edited_graph_follows_to_other_pages(visit):
    app = visit("graph=grid", path="graphs")
    editor = EditorView(app)
    editor.pick("Move")
    editor.click_node(0)
    editor.type("<b>x</b>")
    editor.expect_figures(title="Grid, edited")
    for page in ("player", "bound", "compare", "completion"):
        app.go_to(page)
        expect(app.page).to_have_url(re.compile(f"/{page.replace('player', '')}\\?graph=drawn"))
        expect(app.page.get_by_role("heading", level=1)).to_contain_text("Grid, edited")
    app.go_to("player")
    expect(app.page.locator('[data-part="narration"]')).to_contain_text("ask node <b>x</b>")
