import csv
import re
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from graphtron.completion import Options, compare, complete, generate_network, known_rows, split
from graphtron.completion.inputs import read_network
from graphtron.files.source import File
from graphtron.workspace.completion_tables import comparison_csv, comparison_latex

NETWORK = generate_network("clustered", nodes=60)


def chart(app, key):
    return app.page.locator(f".st-key-{key} .js-plotly-plot")


def cells(app, key):
    """The pairs that a matrix marks, by kind."""
    traces = chart(app, key).evaluate(
        "plot => plot._fullData.filter(t => t.type == 'scatter').map(t => [t.name, [...t.y], [...t.x]])"
    )
    return {name.split()[0]: set(zip(map(int, rows), map(int, columns), strict=True)) for name, rows, columns in traces}


def pairs(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


def open_view(app, name):
    app.page.get_by_role("radio", name=name).click()


def test_figure_1_its_link_and_every_view(visit):
    app = visit(path="completion")
    figure_1_shows_the_librarys_result_and_explains_a_clicked_pair(app)
    other = visit(urlsplit(app.page.url).query, path="completion")
    expect(other.page.locator(".sentence")).to_have_text(app.page.locator(".sentence").inner_text())
    assert other.alerts.count() == 0
    the_controls_and_every_view_work(other)


def figure_1_shows_the_librarys_result_and_explains_a_clicked_pair(app):
    problem, truth = split(NETWORK)
    result = complete(problem, "dxg")
    expect(chart(app, "drawing")).to_be_visible()
    assert cells(app, "matrix_observed") == {"observed": pairs(problem.edges)}
    assert cells(app, "matrix_true")["hidden"] == pairs(truth.edges & ~problem.known)
    assert cells(app, "matrix_completed") == {
        "observed": pairs(problem.edges),
        "hit": pairs(result.predicted & truth.edges),
        "false": pairs(result.predicted & ~truth.edges),
        "missed": pairs(truth.edges & problem.unknown & ~result.predicted),
    }
    expect(app.page.locator(".figures")).to_contain_text(f"{result.metrics(truth)['recall']:.1%}")
    nothing = complete(problem, "empty").metrics(truth)
    expect(app.page.locator(".figures")).to_contain_text(f"no edges: {nothing['accuracy']:.1%}")
    box = chart(app, "matrix_true").bounding_box()
    assert box["y"] + box["height"] <= 720
    assert chart(app, "matrix_true").locator(".shapelayer path").count() == 1

    mark = chart(app, "matrix_completed").locator(".scatterlayer .trace").last.locator(".point").nth(20).bounding_box()
    app.page.mouse.move(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
    tip = chart(app, "matrix_completed").locator(".hovertext")
    expect(tip).to_contain_text("hit")
    source, target = map(int, re.match(r"(\d+) → (\d+)", tip.text_content()).groups())
    expect(tip).to_contain_text(f"score {result.scores[source, target]:.3g}")
    app.page.mouse.down()
    app.page.mouse.up()
    expect(app.page.locator(".sentence")).to_contain_text(f"{source} → {target} was chosen, and is a real edge")
    expect(chart(app, "why")).to_contain_text("the source’s degree term")


def the_controls_and_every_view_work(app):
    app.follow("nodes=30&iterations=20&view=learning")
    expect(app.notes).to_contain_text("DXG stopped unconverged")
    expect(chart(app, "weights")).to_contain_text("difference in x")
    for key in ("objective", "degrees", "roc", "precision_recall"):
        expect(chart(app, key).locator(".scatterlayer .trace").first).to_be_attached()

    app.choose("Method", "SVM")
    expect(app.page).to_have_url(re.compile("method=svm"))
    app.choose("Sort the matrices by", "Degree")
    expect(chart(app, "matrix_true").locator(".shapelayer path")).to_have_count(0)
    network = generate_network("clustered", nodes=30)
    degrees = network.edges.sum(axis=0) + network.edges.sum(axis=1)
    drawn = degrees[list(map(int, chart(app, "matrix_true").evaluate("plot => plot._fullLayout.xaxis._categories")))]
    assert drawn.tolist() == sorted(degrees, reverse=True)

    open_view(app, "Predicted edges")
    expected = complete(split(network)[0], "svm", Options(iterations=20)).edges()
    assert [tuple(map(int, row[:2])) for row in list(csv.reader(app.download().splitlines()))[1:]] == [
        edge[:2] for edge in expected
    ]

    open_view(app, "All methods")
    expect(chart(app, "panel_boosted")).to_be_visible()
    titles = app.page.locator('[class*="st-key-panel"] .gtitle').all_text_contents()
    assert [title[:3] for title in titles[:8]] == [f"({letter})" for letter in "abcdefgh"]


def test_a_survey_without_the_truth_gets_an_estimate_and_names_stay_text(visit):
    names = [f"<b>{i}</b>" for i in range(60)]
    edges = "source,target\n" + "".join(f"{names[j]},{names[k]}\n" for j, k in np.argwhere(NETWORK.edges) if j % 2)
    rows = zip(names, NETWORK.attributes["x"], NETWORK.attributes["y"], strict=True)
    nodes = "id,<i>x</i>,y,answered\n" + "".join(f"{name},{x},{y},{i % 2}\n" for i, (name, x, y) in enumerate(rows))
    app = visit("method=logistic", path="completion")
    app.upload(edges, nodes)
    expect(app.page.locator("h1")).to_have_text("edges.csv")
    app.choose("What you know", "Whole rows (a survey)")
    expect(chart(app, "precision_by_rank")).to_contain_text("an estimate")
    expect(chart(app, "matrix_true")).to_have_count(0)
    network = read_network(File("e.csv", edges.encode()), File("n.csv", nodes.encode())).without(["answered"])
    expected = complete(known_rows(network, names[1::2])[0], "logistic").edges()
    assert [tuple(row[:2]) for row in list(csv.reader(app.download().splitlines()))[1:]] == [
        edge[:2] for edge in expected
    ]

    open_view(app, "Degrees, weights")
    expect(chart(app, "weights")).to_contain_text("difference in <i>x</i>")
    open_view(app, "Why this pair?")
    expect(app.page.locator(".sentence")).to_contain_text(f"{expected[0][0]} → {expected[0][1]} was chosen")
    app.go_to("results")
    expect(app.alerts).to_contain_text("says that this one is not")
    app.go_to("completion")
    expect(app.page.locator(".sentence")).to_contain_text("was chosen")
    app.upload("source,target\n" + "".join(f"{names[i % 60]},{i}\n" for i in range(2001)))
    expect(app.alerts).to_contain_text("takes up to 2,000")
    expect(app.page.locator("h1")).to_have_text("Clustered")
    app.follow("share=0.02")
    expect(app.alerts).to_contain_text("No known pair is an edge")


def test_results(visit):
    app = visit("methods=svm,dxg&trials=3&iterations=40", path="results")
    table_1_fills_in_and_downloads_what_the_library_computes(app)
    the_size_sweep_tests_the_claim_about_speed(app)
    cancel_keeps_what_is_done_and_resume_goes_on(app)


def table_1_fills_in_and_downloads_what_the_library_computes(app):
    expect(app.page.get_by_text("9 of 9 fits done")).to_be_visible()
    expected = compare(NETWORK, ["empty", "svm", "dxg"], 3, options=Options(iterations=40))
    table = app.page.get_by_role("table", name="Table 1")
    expect(table.get_by_role("row", name="(f) DXG")).to_contain_text(f"{expected.summary('dxg', 'recall').mean:.1%}")
    expect(table.get_by_role("row", name="(f) DXG")).to_contain_text("42.3%")
    expect(table.get_by_role("row", name="No edges")).to_contain_text("undefined")
    assert app.download("CSV").splitlines() == comparison_csv(expected).decode().splitlines()
    assert app.download("LaTeX") == comparison_latex(expected)
    gap = expected.difference("dxg", "svm", "recall").mean
    expect(app.page.get_by_role("row", name="beats an SVM")).to_contain_text(f"{100 * gap:+.1f}")

    open_view(app, "Significant gaps")
    expect(chart(app, "gaps")).to_contain_text("SVM: ")
    open_view(app, "Observed share")
    expect(chart(app, "by_share").locator(".scatterlayer .point")).to_have_count(10)


def the_size_sweep_tests_the_claim_about_speed(app):
    app.follow("methods=none&trials=1&iterations=3&section=size")
    expect(app.page.locator(".sentence")).to_contain_text("At 320 nodes they take")
    expect(chart(app, "time_by_size").locator(".scatterlayer .point")).to_have_count(8)


def cancel_keeps_what_is_done_and_resume_goes_on(app):
    app.follow("methods=perceptron&trials=200&iterations=100")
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
