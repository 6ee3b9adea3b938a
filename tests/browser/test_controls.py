import csv
import re

import pytest
from playwright.sync_api import expect

from graphtron import generate, run

KARATE = run(generate("karate"))


def test_it_opens_on_two_cliques_that_reach_the_bound(visit):
    player = visit()
    assert player.step == 0
    expect(player.part("facts")).to_have_text("10 nodes · 21 edges · cut 1")
    player.press("End")
    expect(player.part("slackNote")).to_have_text("the bound is tight")
    expect(player.part("narration")).to_contain_text("+1 (from node 0) − 1 (from node 5) = 0")
    expect(player.part("narration")).to_contain_text("0 + 2 × 2 = 4")


def test_keys_work_without_a_click_and_none_is_lost(player_at):
    player = player_at("graph=path&nodes=200")
    player.press("ArrowRight", 120)
    player.press("ArrowLeft", 7)
    assert player.step == 113


def test_keys_still_drive_the_player_while_a_setting_is_applied(player_at):
    player = player_at("graph=karate")
    player.choose("Order of questions", "Greedy adversary")
    expect(player.page.get_by_role("listbox")).to_have_count(0)
    player.press("ArrowRight", 25)
    expect(player.part("mistakes")).to_have_text("22")
    assert player.step == 25


def test_presses_made_while_another_graph_loads_count_for_it(player_at):
    player = player_at("step=5")
    player.choose("Graph", "Breast cancer (real)")
    player.press("ArrowRight", 3)
    expect(player.part("position")).to_have_text("Step 3 of 569")


def test_enter_hands_the_keys_back_and_edits_outlive_a_change_of_weight(player_at):
    player = player_at("order=random&flip=7")
    player.page.get_by_role("slider", name="Bridge weight").press("PageUp")
    seed = player.page.get_by_role("spinbutton", name="Order seed")
    seed.click()
    seed.fill("3")
    seed.press("Enter")
    player.press("ArrowRight", 2)
    expect(player.page).to_have_url(re.compile(r"bridge_weight=(?!1\.0).*order_seed=3&.*flip=7&step=2"))
    player.page.get_by_role("slider", name="Clique size").press("PageUp")
    expect(player.part("clearEdits")).to_be_hidden()
    assert player.alerts.count() == 0


def test_keys_are_left_to_a_text_box(player_at):
    player = player_at("order=own&step=3")
    box = player.page.get_by_role("textbox", name="Your order")
    box.click()
    for key in ("1", "Space", "ArrowLeft", "m"):
        player.press(key)
    assert (box.input_value(), player.step) == ("1m ", 3)


def test_space_plays_and_pauses_even_after_a_button_was_clicked(player_at):
    player = player_at("graph=path&nodes=300")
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


def test_next_mistake_back_scrub_and_the_table(player_at):
    player = player_at("graph=karate")
    for step in filter(lambda step: step.outcome, KARATE):
        player.part("nextMistake").click()
        assert player.step == step.number
    player.part("back").click()
    assert player.step == step.number - 1
    player.part("scrubber").click()
    assert player.step == len(KARATE) // 2

    player.press("Home")
    row = player.root.locator('[data-row="10"]')
    assert row.get_by_role("cell").all_inner_texts() == ["10", "9", "0", "none", "−1", "tie", "0"]
    row.click()
    player.expect_step(10)
    rows = list(csv.DictReader(player.download().splitlines()))
    assert [(row["node"], float(row["vote"]), row["outcome"]) for row in rows] == [
        (str(step.node), step.vote, str(step.outcome)) for step in KARATE
    ]


def test_hover_zoom_and_pan(player_at):
    player = player_at("graph=karate&step=12")
    mouse, fitted = player.page.mouse, player.camera()
    x, y = player.on_screen(9)
    mouse.move(x, y)
    expect(player.part("tooltip")).to_contain_text("Step 10: vote 0, tie, in M")
    mouse.wheel(0, -400)
    expect(player.part("surface")).to_have_class(re.compile("zoomed"))
    assert player.on_screen(9) == pytest.approx((x, y), abs=2)
    assert player.camera()["x"][0] - player.camera()["x"][9] < 2 * (fitted["x"][0] - fitted["x"][9]) < 0
    mouse.down()
    mouse.move(x - 60, y + 30, steps=3)
    mouse.up()
    assert player.on_screen(9) == pytest.approx((x - 60, y + 30), abs=2)
    assert player.step == 12
    player.part("zoomFit").click()
    assert player.camera() == fitted


def test_nodes_and_zoom_stay_when_the_order_noise_or_weights_change(player_at):
    player = player_at("graph=planted-partition&step=9")
    player.part("zoomIn").click()
    before = player.camera()
    player.choose("Order of questions", "Depth first")
    expect(player.page).to_have_url(re.compile("order=depth-first"))
    player.page.get_by_text("Noise, weights and more").click()
    player.page.get_by_role("combobox", name="Edge weights").hover()  # Once the expander has stopped moving.
    player.settle()
    player.choose("Edge weights", "Random")
    player.page.get_by_role("slider", name="Label noise").press("PageUp")
    expect(player.page).to_have_url(re.compile(r"noise=0\.0*[1-9].*weights=random.*order=depth-first&.*step=9"))
    assert player.camera() == before


def test_what_if_asks_and_flips_and_keeps_the_step(player_at):
    player = player_at("step=2")
    player.click_node(9)
    player.root.get_by_text("flip its label", exact=True).click()
    for node in (3, 7, 4, 4):  # At once, with no wait for the server: none may be lost.
        player.click_node(node)
    trace = run(generate("joined-cliques"), [1, 1, 1, -1, 1, -1, -1, 1, -1, -1], [0, 1, 9, 2, 3, 4, 5, 6, 7, 8])
    expect(player.page).to_have_url(re.compile("flip=3%2C7&ask=9%3A3&step=2"))
    expect(player.part("facts")).to_contain_text(f"cut {trace.cut:g}")
    expect(player.part("slack")).to_have_text(f"{trace.bound:g}")
    player.press("ArrowRight")
    expect(player.part("narration")).to_contain_text("Node 9 gets the vote +1")
    player.press("End")
    expect(player.part("degreeSum")).to_have_text(f"{trace.degree_sum:g}")
    player.part("clearEdits").click()
    expect(player.part("degreeSum")).to_have_text("4")
    assert player.step == 10
