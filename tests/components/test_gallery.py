from playwright.sync_api import expect

from graphtron import generate, run
from graphtron.graphs import GENERATORS
from tests.support.editor import EditorView, figures


def test_every_built_in_graph_has_a_card(show):
    expect(EditorView(show(route="graphs")).cards).to_have_count(len(GENERATORS))


def test_a_card_opens_its_graph_in_the_editor(show):
    page = show(route="graphs")
    editor = EditorView(page)
    card = editor.cards.filter(has_text="Grid")
    card.click()
    assert page.sent == [{"kind": "trigger", "component": "gallery", "key": "pick", "value": "grid"}]
    page.answer()
    editor.expect_figures(title="Grid", **figures(run(generate("grid"))))
    expect(card).to_have_attribute("aria-current", "true")
