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


def test_each_bad_value_is_named_and_gets_its_default(player_at):
    player = player_at("size=<b>x</b>&bridges=2&noise=7&order=best&flip=99&ask=1&step=500&colour=red")
    expect(player.part("facts")).to_have_text("10 nodes · 22 edges · cut 2")
    assert player.step == 0
    notices = " ".join(player.alerts.all_inner_texts())
    for named in (
        'size is "<b>x</b>"',
        'noise is "7"',
        'order is "best"',
        'flip is "99"',
        'ask is "1"',
        'step is "500"',
    ):
        assert named in notices
    assert '"colour"' in notices and 'the default, "5"' in notices
    player.choose("Order of questions", "Random")
    expect(player.alerts).to_have_count(0)


def test_a_link_that_cannot_be_opened_says_so(visit):
    player = visit("graph=clique&positives=0&negatives=0")
    expect(player.alerts).to_contain_text("at least one node")
    expect(player.part("title")).to_have_text("Clique")
    for query, notice in (
        ("graph=upload&kept=guessed&positive=2&step=40", "holds no files"),
        ("graph=torus", 'graph is "torus"'),
        ("graph=drawn&drawing=1.eNotjc0KwjAQhN9lr24hf63as28h", "cut short"),
        ("graph=drawn&drawing=2.abc", "made by a newer Graphtron Explorer"),
    ):
        player.follow(query)
        expect(player.alerts).to_contain_text(notice)
        expect(player.part("title")).to_have_text("Joined cliques")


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

    player.go_to("graphs")
    EditorView(player).part("play").click()
    player.expect_step(0)
    player.settle()
    player.page.go_back()
    expect(player.page.get_by_test_id("editor")).to_be_visible()
    player.settle()
    player.page.go_back()
    player.expect_step(3)
