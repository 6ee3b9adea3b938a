import pytest

from tests.support.headless import HeadlessApp
from tests.support.links import BAD_VALUES, UNOPENABLE


def test_each_bad_value_is_named():
    alerts = HeadlessApp(BAD_VALUES).alerts
    for named in (
        'size is "<b>x</b>"',
        'noise is "7"',
        'order is "best"',
        'flip is "99"',
        'ask is "1"',
        'step is "500"',
    ):
        assert named in alerts
    assert '"flavour"' in alerts and 'the default, "5"' in alerts


def test_the_notice_goes_at_the_next_change():
    app = HeadlessApp(BAD_VALUES)
    app.choose("Order of questions", "Random")
    assert app.alerts == ""


def test_settings_that_make_no_graph_are_explained():
    assert "at least one node" in HeadlessApp("graph=clique&positives=0&negatives=0").alerts


@pytest.mark.parametrize(("query", "notice"), UNOPENABLE.items())
def test_a_link_that_cannot_be_opened_says_so(query, notice):
    assert notice in HeadlessApp(query).alerts


def test_impossible_moves_in_a_link_to_a_game_are_named():
    alerts = HeadlessApp("level=star&asked=1,1&guesses=maybe", "games").alerts
    assert alerts.index("different nodes from 0 to 5") < alerts.index("letters p")


def test_a_share_too_small_to_hold_an_edge_is_explained():
    assert "No known pair is an edge" in HeadlessApp("share=0.02", "completion").alerts
