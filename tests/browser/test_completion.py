import csv
import re
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from graphtron.completion import complete, generate_network, split
from tests.support.completion import CompletionView
from tests.support.uploads import CLUSTERED, SURVEY

PROBLEM, TRUTH = split(CLUSTERED)
SMALL = "graph=clustered&nodes=30&iterations=20"


def test_the_matrices_the_reasons_the_list_and_download_fit_the_first_screen(app_at):
    app = app_at("graph=clustered", "completion")
    expect(app.chart("drawing")).to_be_visible()
    view = CompletionView(app.page)
    expect(view.root.locator(".reasons li").first).to_be_in_viewport(ratio=1)
    for part in ("completedLayer", "observedLayer", "trueLayer", "tableScroll", "status"):
        expect(view.part(part)).to_be_in_viewport(ratio=1)
    expect(app.page.get_by_role("button", name="Download as CSV")).to_be_in_viewport(ratio=1)
    assert view.part("completedLayer").bounding_box()["width"] > 350


def test_a_clicked_pair_is_explained_here_and_at_its_link(app_at, visit):
    app, result = app_at("graph=clustered&view=why", "completion"), complete(PROBLEM, "dxg")
    expect(app.chart("why")).to_be_visible()
    view, (source, target) = CompletionView(app.page), np.argwhere(result.predicted & TRUTH.edges)[20].tolist()
    app.page.mouse.move(*view.place_of(source, target))
    expect(view.part("tooltip")).to_have_text(f"{source} → {target}hitscore {result.scores[source, target]:.3g}")
    app.page.mouse.down()
    app.page.mouse.up()
    for words in (view.part("verdict"), app.page.locator(".sentence")):
        expect(words).to_contain_text(f"{source} → {target} was chosen, and is a real edge")
    expect(app.chart("why")).to_contain_text("the source’s degree term")
    other = visit(urlsplit(app.page.url).query, path="completion")
    expect(other.page.locator(".sentence")).to_have_text(app.page.locator(".sentence").inner_text())
    assert other.alerts.count() == 0


def test_a_refit_follows_an_edit_by_itself_and_back_undoes_the_edit(app_at):
    app = app_at(f"{SMALL}&split_seed=77", "completion")
    view = CompletionView(app.page)
    expect(view.root).to_have_attribute("data-weights", "original")
    expect(app.page).to_have_url(re.compile("split_seed=77.*view=graph"))
    view.part("completedLayer").press("f")
    expect(view.part("status")).to_contain_text("The weights were refitted")
    app.page.go_back()
    expect(view.root).to_have_attribute("data-weights", "original")


def test_the_charts_of_the_learning_are_drawn(app_at):
    app = app_at(f"{SMALL}&view=learning", "completion")
    expect(app.chart("weights")).to_contain_text("difference in x")
    for key in ("objective", "degrees", "roc", "precision_recall"):
        expect(app.chart(key).locator(".scatterlayer .trace").first).to_be_attached()


def test_the_matrices_can_be_sorted_by_degree(app_at):
    app = app_at(SMALL, "completion")
    app.choose("Method", "SVM")
    expect(app.page).to_have_url(re.compile("method=svm"))
    app.choose("Sort the matrices by", "Degree")
    expect(app.page).to_have_url(re.compile("sort=degree"))
    app.settle()
    network = generate_network("clustered", nodes=30)
    degrees = network.edges.sum(axis=0) + network.edges.sum(axis=1)
    drawn = degrees[CompletionView(app.page).root.evaluate("root => root.completion.pairs.data.matrices.order")]
    assert drawn.tolist() == sorted(degrees, reverse=True)


def test_ALL_METHODS_are_lettered_as_in_the_paper(app_at):
    app = app_at(SMALL, "completion")
    app.open_view("All methods")
    expect(app.chart("panel_boosted")).to_be_visible()
    titles = app.page.locator('[class*="st-key-panel"] .gtitle').all_text_contents()
    assert [title[:3] for title in titles[:8]] == [f"({letter})" for letter in "abcdefgh"]


def test_a_survey_gets_an_estimate_and_its_names_stay_text_in_the_charts(visit):
    app = visit("method=logistic", path="completion")
    app.upload(*SURVEY)
    expect(app.page.locator("h1")).to_have_text("edges.csv")
    app.choose("What you know", "Whole rows (a survey)")
    expect(app.chart("precision_by_rank")).to_contain_text("an estimate")
    expect(app.page.locator(".figures").get_by_text("tests:")).to_be_in_viewport(ratio=1)
    expect(CompletionView(app.page).part("trueLayer")).to_be_hidden()
    app.open_view("Degrees, weights")
    expect(app.chart("weights")).to_contain_text("difference in <i>x</i>")


def test_cancel_keeps_what_is_done_and_resume_goes_on(visit):
    app = visit("methods=perceptron&trials=200&iterations=100", path="results")
    expect(app.page.get_by_text(re.compile(r"^([4-9]|\d\d+) of 400 fits done, about"))).to_be_visible()
    app.page.get_by_role("button", name="Cancel").click()
    status = app.page.get_by_text("Stopped, with")
    expect(status).to_be_visible()
    stopped = status.inner_text()
    app.page.wait_for_timeout(1500)
    rows = list(csv.DictReader(app.download("CSV").splitlines()))
    done = sum(int(row["trials"]) for row in rows)
    assert status.inner_text() == stopped == f"Stopped, with {done} of 400 fits done"
    app.page.get_by_role("button", name="Resume").click()
    expect(app.page.get_by_text(re.compile(rf"^(?!{done} )\d+ of 400 fits done"))).to_be_visible()
    app.page.get_by_role("button", name="Cancel").click()
    expect(status).to_be_visible()


def test_each_page_keeps_its_settings_while_another_is_visited(visit):
    player = visit("graph=star&leaves=7")
    player.press("ArrowRight", 3)
    player.go_to("completion")
    expect(player.page).to_have_url(re.compile("completion.*graph=labelled-star&leaves=7"))
    player.choose("Graph", "Clustered")
    expect(player.page.locator("h1")).to_have_text("Clustered")
    player.choose("Method", "Logistic")
    expect(player.page).to_have_url(re.compile("method=logistic"))
    player.go_to("player")
    expect(player.part("position")).to_have_text("Step 3 of 8")
    expect(player.page).to_have_url(re.compile("graph=star.*step=3"))
    player.go_to("completion")
    expect(player.page.get_by_role("combobox", name="Method")).to_have_value("Logistic")
    expect(player.page.locator("h1")).to_have_text("Clustered")
    assert player.alerts.count() == 0
