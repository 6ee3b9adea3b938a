"""What the player shows for a link with a fault. The notices themselves are in tests/pages."""

import pytest
from playwright.sync_api import expect

from tests.support.links import BAD_VALUES, UNOPENABLE


def test_bad_values_get_their_defaults_and_good_ones_stay(show_player):
    player = show_player(BAD_VALUES)
    expect(player.part("facts")).to_have_text("10 nodes · 22 edges · cut 2")
    assert player.step == 0


def test_settings_that_make_no_graph_show_the_generators_default(show_player):
    expect(show_player("graph=clique&positives=0&negatives=0").part("title")).to_have_text("Clique")


@pytest.mark.parametrize("query", UNOPENABLE)
def test_a_link_that_cannot_be_opened_shows_the_opening_graph(show_player, query):
    player = show_player("graph=clique&positives=0&negatives=0")
    player.app.follow(query)
    player.render()
    expect(player.part("title")).to_have_text("Joined cliques")
