"""Back, reload and other pages leave the visitor's work as it was."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from graphtron import read_workspace
from tests.browser.test_bound import click_at, played
from tests.support.editor import EditorView


def keys(app):
    return {key: text for key, (text,) in parse_qs(urlsplit(app.page.url).query).items()}


def test_a_first_visit_is_one_entry_of_the_history(visit):
    player = visit()
    expect(player.page).to_have_url(re.compile("graph=joined-cliques"))
    assert player.page.evaluate("navigation.entries().length") == 1


def test_playing_a_point_of_a_sweep_leaves_the_sweep(visit):
    app = visit("graph=erdos-renyi&section=sweep&x=nodes&x_from=10&x_to=20&points=2&graphs=3&orders=1", "bound")
    expect(app.page.get_by_text("6 of 6 graphs done")).to_be_visible()
    app.settle()
    before = keys(app)
    last = "plot => plot._fullData.filter(each => each.customdata).map(({x, y}) => [x.at(-1), y.at(-1)]).at(-1)"
    click_at(app, "sweep_mistakes", *app.chart("sweep_mistakes").evaluate(last))
    played(app)
    assert keys(app) == before


def test_going_back_through_a_drawing_adds_nothing_to_yours_and_its_order_stays(visit):
    app = visit("graph=path&nodes=4&order=own&own=3,1,0,2", "graphs")
    editor, yours = EditorView(app), app.page.locator("li.own")
    editor.pick("Move")
    for down in (0.2, 0.8, 0.3):
        editor.drag(editor.node(0), editor.at(0.1, down))
        editor.expect_figures(title="Path, edited")
        app.settle()
    assert keys(app)["own"] == "3,1,0,2" and app.alerts.count() == 0
    for _ in range(3):
        app.page.go_back()
        app.settle()
    editor.expect_figures(title="Path")
    expect(yours).to_have_count(1)


def test_a_new_drawing_cannot_be_played_and_the_last_card_opens_again(visit):
    editor = EditorView(visit("graph=star", "graphs"))
    editor.part("clear").click()
    expect(editor.part("play")).to_be_disabled()
    editor.cards.filter(has_text="Star").click()
    editor.expect_figures(title="Star")


def test_copy_link_and_save_take_the_step_reached_in_play_and_need_no_clipboard(visit):
    player = visit("graph=digits&speed=30")
    player.page.evaluate(
        """() => {
            Object.defineProperty(navigator, "clipboard", { value: undefined });
            addEventListener("copy", () => (window.copied = document.querySelector("body > textarea").value));
        }"""
    )
    player.part("play").click()
    expect(player.root).to_have_attribute("data-step", re.compile(r"\d\d"))
    player.page.get_by_role("button", name="Copy link").click()
    expect(player.page.get_by_role("button", name="Copied")).to_be_visible()
    first = player.step
    assert player.page.evaluate("copied").endswith(f"&step={first}&speed=30")
    player.part("play").click()
    expect(player.root).not_to_have_attribute("data-step", str(first))
    assert read_workspace(player.save("Workspace file")).settings["step"] == str(player.step)


def test_the_players_order_edits_step_and_speed_outlast_a_reload_on_another_page(visit):
    player = visit("graph=karate&order=random&order_seed=4&flip=2&step=9")
    player.part("speed").select_option("5")
    expect(player.page).to_have_url(re.compile("speed=5"))
    before = keys(player)
    player.go_to("graphs")
    EditorView(player).expect_figures(title="Karate club")
    player.page.reload()
    EditorView(player).expect_figures(title="Karate club")
    player.settle()
    player.go_to("player")
    player.expect_step(9)
    expect(player.page).to_have_url(re.compile("speed=5"))
    assert keys(player) == before


def test_a_cancelled_table_stays_cancelled(visit):
    app = visit("graph=clustered&nodes=200&methods=dxg&trials=50", "results")
    app.page.get_by_role("button", name="Cancel").click()
    expect(app.page).to_have_url(re.compile("stopped="))
    app.page.reload()
    expect(app.page.get_by_role("button", name="Resume")).to_be_visible()
    app.go_to("games")
    expect(app.page).to_have_url(re.compile("level="))
    app.go_to("results")
    app.page.get_by_role("button", name="Resume").click()
    app.page.get_by_role("button", name="Cancel").click()
