import csv

import numpy as np
import pytest

from graphtron import generate, run
from graphtron.online import LEARNERS
from tests.support.colours import label_colours_in
from tests.support.headless import HeadlessApp
from tests.support.scripts import printed_by


def runs(graph, learner, orders):
    return [run(graph, order="random", seed=seed, learner=learner) for seed in range(orders)]


def rows(app, table):
    return app.select(f'table[aria-label^="{table}"] tbody tr')


@pytest.fixture(scope="module")
def karate():
    return HeadlessApp(route="compare").finished()


def test_the_verdict_names_the_leaders(karate):
    assert "Graph perceptron and Harmonic solution lead, with no clear difference" in karate.text(
        "[data-testid=verdict]"
    )


@pytest.mark.parametrize(("place", "name"), list(enumerate(LEARNERS)))
def test_a_learners_curve_and_row_are_the_mean_of_its_runs(karate, place, name):
    mean = np.mean([np.cumsum(trace.outcomes > 0) for trace in runs(generate("karate"), name, 20)], axis=0)
    curves = {trace.get("name"): trace["y"] for trace in karate.traces("curves") if trace.get("showlegend", True)}
    assert curves[LEARNERS[name].title] == pytest.approx([0, *mean])
    assert f"{mean[-1]:.1f}" in rows(karate, "Whole runs")[place].select("td")[1].get_text()


def test_the_script_prints_the_verdict(karate, tmp_path):
    assert printed_by(karate.save("Python script", tmp_path)).splitlines()[0] == karate.text("[data-testid=verdict]")


@pytest.fixture(scope="module")
def long_path():
    """Too large for the dense learners, and for the page's own thread."""
    return HeadlessApp("graph=path&nodes=6000&orders=2&asked=0.25", "compare").finished()


@pytest.mark.slow
def test_learners_that_need_too_much_memory_are_left_out(long_path):
    assert "Left out for lack of memory: Graph perceptron, Harmonic solution" in long_path.notes
    assert "over 2 orders" in long_path.text("[data-testid=verdict]")


@pytest.mark.slow
def test_stopping_early_scores_the_nodes_not_asked(long_path):
    assert "After 1,500 labels, on the 4,500 nodes" in long_path.text()
    graphtron, majority = (row.get_text() for row in rows(long_path, "After the stop"))
    assert "%" in graphtron.partition("Graphtron")[2] and "%" in majority.partition("Majority vote")[2]


@pytest.mark.slow
def test_every_order_downloads_as_csv(long_path):
    path = generate("path", nodes=6000)
    expected = [trace.mistakes for name in ("graphtron", "majority") for trace in runs(path, name, 2)]
    assert [int(row["mistakes"]) for row in csv.DictReader(long_path.download().splitlines())] == expected


def test_no_learner_has_the_colour_of_a_label(karate):
    traces = karate.traces("curves") + karate.traces("kinds")
    assert len({trace["line"]["color"] for trace in traces if trace.get("name") and "line" in trace}) > 3
    assert not label_colours_in(traces)
