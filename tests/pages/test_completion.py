import csv

import pytest

from graphtron.completion import Options, complete, generate_network, known_rows, split
from graphtron.completion.inputs import read_network
from graphtron.files.source import File
from tests.support.completion import matrix
from tests.support.headless import HeadlessApp
from tests.support.uploads import CLUSTERED, SURVEY, TAGS

pytestmark = pytest.mark.slow
PROBLEM, TRUTH = split(CLUSTERED)


def downloaded_pairs(app):
    return [tuple(row[:2]) for row in list(csv.reader(app.download().splitlines()))[1:]]


@pytest.fixture(scope="module")
def figure_1():
    return HeadlessApp(route="completion"), complete(PROBLEM, "dxg")


def test_the_matrices_mark_the_librarys_result(figure_1):
    app, result = figure_1
    assert (matrix(app, "known") == PROBLEM.known).all()
    assert (matrix(app, "edges") == PROBLEM.edges | result.predicted).all()
    assert (matrix(app, "truth") == TRUTH.edges).all()


def test_the_figures_stand_beside_those_of_predicting_no_edges(figure_1):
    app, result = figure_1
    assert f"{result.metrics(TRUTH)['recall']:.1%}" in app.text(".figures")
    assert f"no edges: {complete(PROBLEM, 'empty').metrics(TRUTH)['accuracy']:.1%}" in app.text(".figures")


def test_a_fit_that_stops_early_says_so():
    assert "DXG stopped unconverged" in HeadlessApp("nodes=30&iterations=20&view=learning", "completion").notes


def test_the_predicted_edges_download_as_csv():
    app = HeadlessApp("nodes=30&iterations=20&method=svm", "completion")
    expected = complete(split(generate_network("clustered", nodes=30))[0], "svm", Options(iterations=20)).edges()
    assert downloaded_pairs(app) == [(str(source), str(target)) for source, target, _ in expected]


@pytest.fixture
def survey():
    app = HeadlessApp("method=logistic", "completion")
    app.upload(*SURVEY)
    app.choose("What you know", "Whole rows (a survey)")
    return app


@pytest.fixture(scope="module")
def predicted():
    network = read_network(File("e.csv", SURVEY[0].encode()), File("n.csv", SURVEY[1].encode())).without(["answered"])
    return [edge[:2] for edge in complete(known_rows(network, TAGS[1::2])[0], "logistic").edges()]


def test_a_surveys_predictions_download_under_their_names(survey, predicted):
    assert downloaded_pairs(survey) == predicted


def test_the_best_pair_is_explained_with_its_names_as_text(survey, predicted):
    survey.open_view("Why this pair?")
    assert "{} → {} was chosen".format(*predicted[0]) in survey.text(".sentence")


def test_trials_refuse_a_survey_and_leave_its_page_as_it_was(survey):
    survey.open_view("Why this pair?")
    survey.go_to("results")
    assert "says that this one is not" in survey.alerts
    survey.go_to("completion")
    assert "was chosen" in survey.text(".sentence")
