import networkx as nx
import pytest
from playwright.sync_api import expect

from graphtron import Graph, generate, run
from tests.support.editor import EditorView, figures

GRID = generate("grid")


class GridEditor(EditorView):
    """The editor on the grid, and a networkx model in which a test makes the same edits."""

    def __init__(self, page):
        super().__init__(page)
        self.model = nx.from_scipy_sparse_array(GRID.adjacency)
        self.labels = dict(enumerate(run(GRID).labels.signs.tolist()))

    def expect_model(self):
        self.app.answer()
        expected = figures(run(Graph.from_networkx(self.model), self.labels))
        self.expect_figures(facts=f"{len(self.model)} nodes · {self.model.number_of_edges()} edges", **expected)
        return expected

    def paint(self, node):
        self.pick("Paint")
        self.click_node(node)
        self.labels[node] *= -1

    def weigh(self, one, other, text, weight):
        self.pick("Weigh")
        self.click_edge(one, other)
        self.type(text)
        self.model[one][other]["weight"] = weight

    def erase_edge(self, one, other):
        self.pick("Erase")
        self.click_edge(one, other)
        self.model.remove_edge(one, other)

    def erase_node(self, node):
        self.pick("Erase")
        self.click_node(node)
        self.model.remove_node(node)
        del self.labels[node]


@pytest.fixture
def editor(show):
    return GridEditor(show("graph=grid", "graphs"))


def test_paint_flips_a_label(editor):
    editor.paint(5)
    editor.expect_model()


def test_a_weight_may_have_a_decimal_comma(editor):
    editor.weigh(1, 2, "2,5", 2.5)
    editor.expect_model()


def test_a_negative_weight_is_refused_and_can_be_typed_again(editor):
    editor.weigh(1, 2, "-2", 3)
    expect(editor.part("hint")).to_contain_text("a number above 0")
    assert editor.app.sent == []
    editor.type("3")
    editor.expect_model()


def test_erase_takes_an_edge(editor):
    editor.erase_edge(9, 10)
    editor.expect_model()


def test_erase_takes_a_node_with_its_edges(editor):
    editor.erase_node(6)
    editor.expect_model()


def test_undo_and_redo_go_through_the_edits(editor):
    editor.paint(5)
    editor.expect_model()
    editor.weigh(1, 5, "2,5", 2.5)
    two_edits_ago = editor.expect_model()
    editor.erase_edge(9, 10)
    editor.expect_model()
    editor.erase_node(6)
    editor.expect_model()
    for _ in range(2):
        editor.app.page.keyboard.press("Control+z")
    editor.app.answer()
    editor.expect_figures(**two_edits_ago)
    for _ in range(2):
        editor.part("redo").click()
    editor.expect_model()


def test_move_takes_one_node_and_leaves_the_others(editor):
    editor.pick("Move")
    still, place = editor.node(3), editor.at(0.06, 0.5)
    editor.drag(editor.node(0), place)
    editor.expect_model()
    assert (*editor.node(0), *editor.node(3)) == pytest.approx((*place, *still), abs=1)


def test_a_node_cannot_take_the_name_of_another(editor):
    editor.pick("Move")
    editor.click_node(0)
    editor.type("1")
    expect(editor.part("hint")).to_have_text("Another node has that name.")
    editor.type("<b>x</b>")
    editor.expect_model()
