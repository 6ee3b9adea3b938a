import json
import runpy
from contextlib import chdir

import numpy as np
import pytest

from graphtron import generate
from graphtron.studies.pipeline import run_pipeline
from tests.support.headless import HeadlessApp
from tests.support.uploads import edge_list

pytestmark = pytest.mark.slow
MOONS, QUERY = generate("two-moons", nodes=30), "graph=two-moons&nodes=30&trials=3"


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
