import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.editor import EditorView


def test_a_link_opens_the_same_picture_in_a_new_browser(visit, browser):
    player = visit()
    player.choose("Graph", "Small world")
    expect(player.part("title")).to_have_text("Small world")
    player.choose("Order of questions", "Random")
    expect(player.page).to_have_url(re.compile("order=random"))
    player.settle()
    player.press("ArrowRight", 9)
    player.page.keyboard.down("Shift")
    player.click_node(4)
    player.page.keyboard.up("Shift")
    expect(player.part("clearEdits")).to_have_text("Clear 1 edit")
    player.press("ArrowRight")
    expect(player.page).to_have_url(re.compile("flip=4&step=10"))

    other = visit(urlsplit(player.page.url).query, profile=browser)
    assert (other.step, other.alerts.count()) == (10, 0)
    assert other.camera() == player.camera()
    assert other.root.locator(".stage").inner_text() == player.root.locator(".stage").inner_text()
    assert other.download() == player.download()


def test_the_back_button_undoes_a_change(visit):
    player = visit()
    player.press("ArrowRight", 3)
    expect(player.page).to_have_url(re.compile("step=3"))
    player.choose("Graph", "Star")
    expect(player.page).to_have_url(re.compile("graph=star.*step=0"))
    player.page.go_back()
    expect(player.part("title")).to_have_text("Joined cliques")
    player.expect_step(3)
    expect(player.page.get_by_role("combobox", name="Graph")).to_have_value("Joined cliques")


def test_the_back_button_goes_through_the_pages(visit):
    player = visit()
    player.press("ArrowRight", 3)
    expect(player.page).to_have_url(re.compile("step=3"))
    player.go_to("graphs")
    EditorView(player).part("play").click()
    player.expect_step(0)
    player.settle()
    player.page.go_back()
    expect(player.page.get_by_test_id("editor")).to_be_visible()
    player.settle()
    player.page.go_back()
    player.expect_step(3)
