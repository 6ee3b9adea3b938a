import csv
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from graphtron.completion import complete, generate_network, split
from tests.support.uploads import CLUSTERED, SURVEY

SMALL = "graph=clustered&nodes=30&iterations=20"


def test_figure_1_fits_the_first_screen_with_its_clusters_marked(app_at):
    app = app_at("graph=clustered", "completion")
    expect(app.chart("drawing")).to_be_visible()
    box = app.chart("matrix_true").bounding_box()
    assert box["y"] + box["height"] <= 720
    assert app.chart("matrix_true").locator(".shapelayer path").count() == 1


def test_a_clicked_pair_is_explained_here_and_at_its_link(app_at, visit):
    app, result = app_at("graph=clustered", "completion"), complete(split(CLUSTERED)[0], "dxg")
    expect(app.chart("drawing")).to_be_visible()
    mark = app.chart("matrix_completed").locator(".scatterlayer .trace").last.locator(".point").nth(20).bounding_box()
    app.page.mouse.move(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
    tip = app.chart("matrix_completed").locator(".hovertext")
    expect(tip).to_contain_text("hit")
    source, target = map(int, re.match(r"(\d+) → (\d+)", tip.text_content()).groups())
    expect(tip).to_contain_text(f"score {result.scores[source, target]:.3g}")
    app.page.mouse.down()
    app.page.mouse.up()
    expect(app.page.locator(".sentence")).to_contain_text(f"{source} → {target} was chosen, and is a real edge")
    expect(app.chart("why")).to_contain_text("the source’s degree term")
    other = visit(urlsplit(app.page.url).query, path="completion")
    expect(other.page.locator(".sentence")).to_have_text(app.page.locator(".sentence").inner_text())
    assert other.alerts.count() == 0


def test_the_charts_of_the_learning_are_drawn(app_at):
    app = app_at(f"{SMALL}&view=learning", "completion")
    expect(app.chart("weights")).to_contain_text("difference in x")
    for key in ("objective", "degrees", "roc", "precision_recall"):
        expect(app.chart(key).locator(".scatterlayer .trace").first).to_be_attached()


def test_the_matrices_can_be_sorted_by_degree(app_at):
    app = app_at(SMALL, "completion")
    app.choose("Method", "SVM")
    expect(app.page).to_have_url(re.compile("method=svm"))
    expect(app.chart("matrix_true").locator(".shapelayer path")).to_have_count(1)
    app.choose("Sort the matrices by", "Degree")
    expect(app.chart("matrix_true").locator(".shapelayer path")).to_have_count(0)
    network = generate_network("clustered", nodes=30)
    degrees = network.edges.sum(axis=0) + network.edges.sum(axis=1)
    drawn = degrees[list(map(int, app.chart("matrix_true").evaluate("plot => plot._fullLayout.xaxis._categories")))]
    assert drawn.tolist() == sorted(degrees, reverse=True)


def test_all_methods_are_lettered_as_in_the_paper(app_at):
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
    expect(app.chart("matrix_true")).to_have_count(0)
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
