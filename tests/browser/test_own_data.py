"""The questions that the app asks about a visitor's own files."""

import csv
import re

import numpy as np
from playwright.sync_api import expect

from tests.support.uploads import OFFICES, PEOPLE, edge_list


def test_a_survey_is_taken_as_one_until_the_visitor_says_otherwise(visit):
    app = visit("method=logistic", path="completion")
    app.upload(edge_list([*(pair for pair in np.argwhere(OFFICES.edges) if pair[0] % 2), (0, 2)]), PEOPLE)
    question, figures = app.page.locator(".question"), app.page.locator(".figures")
    expect(question).to_contain_text('"surveyed" marks 20 of 40 nodes')
    expect(app.notes).to_contain_text("1 edge outside the known pairs")
    expect(app.page.get_by_text("An estimate: about")).to_be_visible()
    nodes = list(csv.DictReader(app.save("Nodes as CSV").read_text().splitlines()))
    assert [(row["observed"], row["surveyed"]) for row in nodes[:2]] == [("False", "no"), ("True", "yes")]
    app.dismiss()
    app.page.get_by_role("button", name="I know the whole graph").click()
    expect(figures).to_contain_text("Recall")
    expect(question).to_have_count(0)
    app.page.go_back()
    expect(figures).to_contain_text("Unknown pairs")


def test_a_column_of_codes_becomes_a_category_and_explains_a_pair(visit):
    app = visit("method=logistic&view=why", path="completion")
    app.upload(edge_list(np.argwhere(OFFICES.edges)), PEOPLE)
    expect(app.page.locator("h1")).to_have_text("edges.csv")
    app.settle()
    app.page.get_by_text("Graph settings").click()
    app.page.wait_for_timeout(600)  # A list that opens while the expander grows is closed by the scroll.
    app.choose("Columns that are categories", "office")
    expect(app.page).to_have_url(re.compile("categories=2"))
    expect(app.page.locator(".st-key-why")).to_contain_text(re.compile(r"same office \(\d\)"))


def test_minus_one_can_mean_no_label_and_a_reload_keeps_that(visit):
    player = visit()
    player.upload("source,target\na,b\nb,c\n", "id,label\na,0\nb,-1\nc,1\nd,1\n", button=None)
    player.choose("No label if", "It is -1", within=player.dialog)
    expect(player.dialog.locator(".figures")).to_contain_text("1 without a label")
    player.confirm("Use this graph")
    expect(player.part("position")).to_have_text("Step 0 of 3")
    player.page.reload()
    expect(player.part("position")).to_have_text("Step 0 of 3")
