import json
import runpy
from contextlib import chdir

import numpy as np
import pytest

from graphtron import generate
from graphtron.studies.pipeline import run_pipeline
from tests.support.colours import label_colours_in
from tests.support.headless import HeadlessApp
from tests.support.uploads import OFFICES, edge_list

pytestmark = pytest.mark.slow
MOONS, QUERY = generate("two-moons", nodes=30), "graph=two-moons&nodes=30&trials=3"
# Every second person answered.
SURVEYED = edge_list((j, k) for j, k in np.argwhere(OFFICES.edges) if j % 2)
SIDES = "id,label,y,flag\n" + "".join(
    f"n{k},{x > 0.5},{y:.3f},{k % 2}\n" for k, (x, y) in enumerate(zip(*map(OFFICES.attributes.get, "xy"), strict=True))
)


def words(app):
    """On the page and in its charts."""
    return app.text() + "".join(str(json.loads(each.proto.spec)) for each in app.test.get("plotly_chart"))


@pytest.fixture(scope="module")
def result():
    return run_pipeline(MOONS, trials=3, positions=True, workers=0)


def test_the_verdict_and_the_three_graphs_are_those_of_the_library(result):
    app = HeadlessApp(QUERY, "pipeline").finished()
    assert result.verdict in app.text(".sentence")
    for name, trace in result.runs(0).traces.items():
        assert f"{name.capitalize()} graph: {trace.mistakes} mistakes" in words(app)
        assert f"cut {trace.cut:g} · degree sum {trace.degree_sum:g} ≤ bound {trace.bound:g}" in words(app)


def test_added_edges_are_counted_by_their_effect(result):
    app, runs = HeadlessApp(f"{QUERY}&section=edges&trial=2", "pipeline").finished(), result.runs(1)
    counts = [str(np.sum(runs.real & ~runs.cut & (np.sign(runs.effects) == way))) for way in (-1, 0, 1)]
    assert app.row("Real, not cut") == ["Real, not cut", *counts]


@pytest.fixture(scope="module")
def uploaded():
    rows = zip(MOONS.attributes["label"], MOONS.positions[:, 0], strict=True)
    nodes = "id,class,<b>camp,width\n" + "".join(f"n{k},{sign},c{sign},{x}\n" for k, (sign, x) in enumerate(rows))
    app = HeadlessApp(QUERY, "pipeline")
    app.upload(edge_list(zip(*MOONS.edges()[:2], strict=True)), nodes)
    return app.finished()


def test_a_column_that_gives_the_labels_away_is_left_out(uploaded):
    assert 'observed pairs and "width", never from the labels' in uploaded.text()
    assert 'can be read from it: "<b>camp"' in uploaded.text()
    assert "Mean mistakes in 3 trials" in words(uploaded)


def test_the_script_of_an_upload_reaches_the_same_verdict(uploaded, tmp_path):
    uploaded.save("Workspace file", tmp_path)
    script = uploaded.save("Python script", tmp_path)
    with chdir(tmp_path):
        assert runpy.run_path(str(script))["result"].verdict in uploaded.text(".sentence")


def test_a_setting_found_by_its_wrong_votes_opens_on_that_harm():
    app = HeadlessApp(f"{QUERY}&amount=8&clues=edges&cost=wrong_votes", "pipeline").finished()
    assert app.text(".sentence").startswith("Completion does harm if only wrong votes count (+")


def survey_on_pipeline(app):
    """Whether its graph is the one among those who answered."""
    edges = OFFICES.edges[1::2, 1::2]
    return f"20 nodes · {np.triu(edges | edges.T).sum()} edges" in app.finished().text(".page-heading")


def test_of_a_survey_only_the_graph_among_the_respondents_is_true(tmp_path):
    app = HeadlessApp("trials=2", "pipeline")
    app.upload(SURVEYED, SIDES.replace("flag", "surveyed"))
    assert survey_on_pipeline(app)
    assert "only the graph among 20 of the 40 nodes" in app.text()
    assert 'observed pairs and "y", never' in app.text()
    verdict = app.text(".sentence")
    app.save("Workspace file", tmp_path)
    with chdir(tmp_path):
        assert runpy.run_path(str(app.save("Python script", tmp_path)))["result"].verdict in verdict
    app.click("No, I know the whole graph")
    assert "40 nodes" in app.text(".page-heading")


def test_what_was_declared_on_the_completion_page_comes_along():
    app = HeadlessApp("method=logistic", "completion")
    app.upload(SURVEYED, SIDES)
    app.choose("What you know", "All pairs among some nodes")
    app.choose("Which nodes", "Marked 1 in flag")
    app.go_to("pipeline")
    assert app.test.query_params["among"] in ("column flag", ["column flag"])
    assert survey_on_pipeline(app)
    app.go_to("completion")
    app.choose("What you know", "A list of pairs")
    app.go_to("pipeline")
    assert "needs a true graph" in app.alerts


def test_the_colours_of_the_labels_are_only_for_labels():
    app = HeadlessApp(QUERY, "pipeline").finished()
    drawn = [trace for name in ("observed", "completed", "true") for trace in app.traces(f"graph_{name}")]
    assert not label_colours_in([trace for trace in drawn if trace["mode"] == "lines"] + app.traces("curves"))
    assert label_colours_in([trace for trace in drawn if trace["mode"] == "markers"])
