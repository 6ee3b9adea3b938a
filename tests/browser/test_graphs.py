import re
from urllib.parse import urlsplit

import networkx as nx
import pytest
from playwright.sync_api import expect

from graphtron import Graph, generate, run
from graphtron.graphs import GENERATORS
from tests.support.editor import EditorView

CORNERS = [(0.15, 0.25), (0.15, 0.75), (0.38, 0.5), (0.62, 0.5), (0.85, 0.25), (0.85, 0.75)]
TRIANGLES = [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5), (2, 3)]


def figures(trace):
    numbers = {"cut": trace.cut, "bound": trace.bound, "degreeSum": trace.degree_sum, "mistakes": trace.mistakes}
    return {name: f"{number:g}" for name, number in numbers.items()}


def test_a_drawing_travels_by_link_and_outlasts_a_broken_file_a_reload_and_another_graph(visit, browser):
    app = visit("order=adversary", path="graphs")
    editor = EditorView(app)
    editor.part("clear").click()
    for node, corner in enumerate(CORNERS):  # With no wait for the server: no edit may be lost.
        editor.pick("+1" if node < 3 else "−1")
        editor.mouse.click(*editor.at(*corner))
    for one, other in TRIANGLES[:-1]:
        editor.drag(editor.node(one), editor.node(other))
    for end in TRIANGLES[-1]:
        editor.click_node(end)
    drawn = nx.empty_graph(6)
    drawn.add_edges_from(TRIANGLES)
    trace = run(Graph.from_networkx(drawn), [1, 1, 1, -1, -1, -1], "adversary")
    editor.expect_figures(facts="6 nodes · 7 edges", **figures(trace))
    yours = app.page.get_by_test_id("gallery").get_by_role("button", name="Drawing")
    expect(yours).to_have_text(["Drawing6 nodes, 7 edges"])

    app.upload("source,target\na,\n", button=None)
    expect(app.alerts).to_contain_text("The current graph stays")
    app.dismiss()
    editor.expect_figures(facts="6 nodes · 7 edges", **figures(trace))

    app.page.get_by_test_id("gallery").get_by_role("button", name="Star").click()
    editor.expect_figures(title="Star", cut=0)
    editor.part("undo").click()
    editor.expect_figures(title="Drawing", **figures(trace))
    app.choose("Graph", "Path")
    editor.expect_figures(title="Path")
    app.page.reload()
    app.page.get_by_role("button", name="Back to your drawing").click()
    editor.expect_figures(title="Drawing", **figures(trace))

    editor.part("play").click()
    stage = app.page.get_by_test_id("player").locator(".stage")
    expect(stage).to_contain_text("Step 0 of 6")
    for _ in range(4):
        app.page.keyboard.press("ArrowRight")
    other = visit(urlsplit(app.copy_link()).query, profile=browser)
    assert (other.step, other.alerts.count()) == (4, 0)
    assert other.root.locator(".stage").inner_text() == stage.inner_text()
    assert other.download() == app.download()


def test_every_tool_on_a_built_in_graph_and_the_choice_follows_to_other_pages(visit):
    app = visit(path="graphs")
    editor = EditorView(app)
    cards = app.page.get_by_test_id("gallery").get_by_role("button")
    expect(cards).to_have_count(len(GENERATORS))
    cards.filter(has_text="Grid").click()
    grid = generate("grid")
    editor.expect_figures(title="Grid", **figures(run(grid)))
    model, labels = nx.from_scipy_sparse_array(grid.adjacency), dict(enumerate(run(grid).labels.signs.tolist()))
    history = []

    def expect_model():
        history.append(figures(run(Graph.from_networkx(model), labels)))
        editor.expect_figures(facts=f"{len(model)} nodes · {model.number_of_edges()} edges", **history[-1])

    editor.pick("Paint")
    editor.click_node(5)
    labels[5] *= -1
    expect_model()
    editor.pick("Weigh")
    editor.click_edge(1, 5)
    editor.type("-2")
    expect(editor.part("hint")).to_contain_text("a number above 0")
    editor.type("2,5")
    model[1][5]["weight"] = 2.5
    expect_model()
    editor.pick("Erase")
    editor.click_edge(9, 10)
    model.remove_edge(9, 10)
    expect_model()
    editor.click_node(6)
    model.remove_node(6)
    del labels[6]
    expect_model()
    app.page.keyboard.press("Control+z")
    app.page.keyboard.press("Control+z")
    editor.expect_figures(**history[1])
    editor.part("redo").click()
    editor.part("redo").click()
    expect_model()

    editor.pick("Move")
    still, place = editor.node(3), editor.at(0.06, 0.5)
    editor.drag(editor.node(0), place)
    editor.click_node(0)
    editor.type("1")
    expect(editor.part("hint")).to_have_text("Another node has that name.")
    editor.type("<b>x</b>")
    expect_model()
    assert (*editor.node(0), *editor.node(3)) == pytest.approx((*place, *still), abs=1)

    for page in ("player", "bound", "compare", "completion"):
        app.go_to(page)
        expect(app.page).to_have_url(re.compile(f"/{page.replace('player', '')}\\?graph=drawn"))
        expect(app.page.get_by_role("heading", level=1)).to_contain_text("Grid, edited")
    app.go_to("player")
    expect(app.page.locator('[data-part="narration"]')).to_contain_text("ask node <b>x</b>")
