import re

import pytest
from playwright.sync_api import expect

from graphtron import generate, run

KARATE = run(generate("karate"))


def test_it_opens_on_two_cliques_that_reach_the_bound(show_player):
    player = show_player()
    assert player.step == 0
    expect(player.part("facts")).to_have_text("10 nodes · 21 edges · cut 1")
    player.press("End")
    expect(player.part("slackNote")).to_have_text("the bound is tight")
    expect(player.part("narration")).to_contain_text("+1 (from node 0) − 1 (from node 5) = 0")
    expect(player.part("narration")).to_contain_text("0 + 2 × 2 = 4")


def test_keys_work_without_a_click_and_none_is_lost(show_player):
    player = show_player("graph=path&nodes=200")
    player.press("ArrowRight", 120)
    player.press("ArrowLeft", 7)
    assert player.step == 113


def test_space_plays_and_pauses_even_after_a_button_was_clicked(show_player):
    player = show_player("graph=path&nodes=300")
    player.part("forward").click()
    player.press("Space")
    expect(player.root).to_have_attribute("data-step", re.compile(r"^([4-9]|\d\d+)$"))
    player.press("Space")
    paused = player.step
    player.page.wait_for_timeout(600)
    assert player.step == paused
    player.part("speed").select_option("1000")
    player.part("play").click()
    player.expect_step(300)
    expect(player.part("play")).to_have_text("Replay")


def test_next_mistake_stops_at_each_one_and_back_goes_one_step(show_player):
    player = show_player("graph=karate")
    for step in filter(lambda step: step.outcome, KARATE):
        player.part("nextMark").click()
        assert player.step == step.number
    player.part("back").click()
    assert player.step == step.number - 1


def test_a_click_on_the_timeline_goes_to_that_step(show_player):
    player = show_player("graph=karate")
    player.part("scrubber").click()
    assert player.step == len(KARATE) // 2


def test_a_row_of_the_table_describes_its_step_and_goes_to_it(show_player):
    player = show_player("graph=karate&step=17")
    player.press("Home")
    row = player.root.locator('[data-row="10"]')
    assert row.get_by_role("cell").all_inner_texts() == ["10", "9", "0", "none", "−1", "tie", "0"]
    row.click()
    player.expect_step(10)


def test_stepping_writes_the_address_and_sends_python_nothing(show_player):
    player = show_player("graph=karate")
    player.press("ArrowRight", 3)
    expect(player.page).to_have_url(re.compile("graph=karate&step=3$"))
    assert player.sent == []


def test_pointing_at_a_node_describes_its_step(show_player):
    player = show_player("graph=karate&step=12")
    player.page.mouse.move(*player.on_screen(9))
    expect(player.part("tooltip")).to_contain_text("Step 10: vote 0, tie, in M")


def zoom_in_on(player, node):
    place = player.on_screen(node)
    player.page.mouse.move(*place)
    player.page.mouse.wheel(0, -400)
    expect(player.part("surface")).to_have_class(re.compile("zoomed"))
    return place


def test_the_wheel_zooms_around_the_pointer(show_player):
    player = show_player("graph=karate&step=12")
    fitted = player.camera()
    place = zoom_in_on(player, 9)
    assert player.on_screen(9) == pytest.approx(place, abs=2)
    assert player.camera()["x"][0] - player.camera()["x"][9] < 2 * (fitted["x"][0] - fitted["x"][9]) < 0


def test_a_drag_pans_without_a_change_of_step_and_fit_undoes_it(show_player):
    player = show_player("graph=karate&step=12")
    mouse, fitted = player.page.mouse, player.camera()
    x, y = zoom_in_on(player, 9)
    mouse.down()
    mouse.move(x - 60, y + 30, steps=3)
    mouse.up()
    assert player.on_screen(9) == pytest.approx((x - 60, y + 30), abs=2)
    assert player.step == 12
    player.part("zoomFit").click()
    assert player.camera() == fitted


def test_what_if_asks_and_flips_and_keeps_the_step(show_player):
    player = show_player("step=2")
    player.click_node(9)
    player.root.get_by_text("flip its label", exact=True).click()
    for node in (3, 7, 4, 4):
        player.click_node(node)
    assert player.sent[-1]["value"]["items"] == [{"flips": [3, 7], "asks": [[9, 3]]}]
    player.answer()
    trace = run(generate("joined-cliques"), [1, 1, 1, -1, 1, -1, -1, 1, -1, -1], [0, 1, 9, 2, 3, 4, 5, 6, 7, 8])
    expect(player.part("facts")).to_contain_text(f"cut {trace.cut:g}")
    expect(player.part("slack")).to_have_text(f"{trace.bound:g}")
    player.press("ArrowRight")
    expect(player.part("narration")).to_contain_text("Node 9 gets the vote +1")
    player.press("End")
    expect(player.part("degreeSum")).to_have_text(f"{trace.degree_sum:g}")


def test_clearing_the_edits_brings_back_the_plain_run_at_the_same_step(show_player):
    player = show_player("flip=3,7&ask=9:3&step=10")
    expect(player.part("degreeSum")).not_to_have_text("4")
    player.part("clearEdits").click()
    player.answer()
    expect(player.part("degreeSum")).to_have_text("4")
    assert player.step == 10
