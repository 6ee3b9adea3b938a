"""What the games need a server for. The play itself is in tests/components."""

import re

from playwright.sync_api import expect

from graphtron import run
from graphtron.views import games
from tests.support.games import GamesView


def test_hurried_moves_all_reach_the_address(app_at):
    view = GamesView(app_at("level=bridge", "games"))
    view.ask_in_a_hurry([0, 1, 7, 5, 4, 3])
    expect(view.page).to_have_url(re.compile("asked=0%2C1%2C7%2C5%2C4%2C3"))


def test_a_won_level_opens_in_the_player_and_back_returns_to_it(app_at):
    app, worst = app_at("level=bridge", "games"), games.puzzle("bridge").worst
    view = GamesView(app)
    expect(view.root).to_have_attribute("data-moves", "0")
    for _ in range(worst):
        view.press("h")
        view.tap_the_hinted_node()
    view.root.get_by_role("button", name="Open in the player").click()
    app.expect_step(0)
    assert app.root.evaluate("root => root.player.run.mistakeSteps") == list(range(1, worst + 1))
    app.settle()
    app.page.go_back()
    expect(view.story).to_contain_text("You forced the worst case")


def test_a_finished_round_opens_in_the_player_and_back_returns_to_it(app_at):
    app, scene = app_at("game=learner&board=groups&round=3", "games"), games.dealt("groups", 3)
    view = GamesView(app)
    expect(view.story).to_contain_text("What is node 1,")
    view.call_a_tie_and_then_guess_plus_one()
    expect(app.page).to_have_url(re.compile("guesses=tp{19}$"))
    view.root.get_by_role("button", name="Open in the player").click()
    expect(app.root).to_contain_text("Two groups")
    assert app.root.evaluate("root => root.player.run.outcomes") == run(scene.graph, scene.labels).outcomes.tolist()
    app.settle()
    app.page.go_back()
    expect(view.root).to_have_attribute("data-moves", "20")
