import pytest

from graphtron.completion import Options, compare
from graphtron.workspace.completion_tables import comparison_csv, comparison_latex
from tests.support.headless import HeadlessApp
from tests.support.uploads import CLUSTERED

pytestmark = pytest.mark.slow


def points(app, key):
    return sum(len(trace["x"]) for trace in app.traces(key) if "markers" in trace.get("mode", "markers"))


@pytest.fixture(scope="module")
def visitor():
    return HeadlessApp("methods=svm,dxg&trials=3&iterations=40", "results")


@pytest.fixture
def app(visitor):
    visitor.open_view("The paper's claims")
    return visitor.finished()


@pytest.fixture(scope="module")
def expected():
    return compare(CLUSTERED, ["empty", "svm", "dxg"], 3, options=Options(iterations=40))


def test_table_1_has_the_librarys_means_beside_the_papers(app, expected):
    assert "9 of 9 fits done" in app.progress
    assert f"{expected.summary('dxg', 'recall').mean:.1%}" in " ".join(app.row("(f) DXG"))
    assert "42.3%" in " ".join(app.row("(f) DXG"))
    assert "undefined" in " ".join(app.row("No edges"))


def test_table_1_downloads_as_csv_and_latex(app, expected):
    assert app.download("CSV").splitlines() == comparison_csv(expected).decode("utf-8-sig").splitlines()
    assert app.download("LaTeX") == comparison_latex(expected)


def test_a_claim_has_the_librarys_gap(app, expected):
    assert f"{100 * expected.difference('dxg', 'svm', 'recall').mean:+.1f}" in " ".join(app.row("beats an SVM"))


def test_the_chart_of_gaps_names_each_method(app):
    app.open_view("Significant gaps")
    assert "SVM: " in str(app.traces("gaps"))


def test_the_share_sweep_has_a_point_for_each_method_and_share(app):
    app.open_view("Observed share")
    assert points(app.finished(), "by_share") == 10


def test_the_size_sweep_tests_the_claim_about_speed():
    app = HeadlessApp("methods=none&trials=1&iterations=3&section=size", "results").finished()
    assert "At 320 nodes they take" in app.text(".sentence")
    assert points(app, "time_by_size") == 8


def test_a_standard_link_score_can_be_chosen():
    app = HeadlessApp("methods=adamic-adar&trials=2&split=pairs&section=share", "results").finished()
    auc = compare(CLUSTERED, "adamic-adar", 2, by="pairs", workers=1).summary("adamic-adar", "auc").mean
    assert auc > 0.7 and f"{auc:.3f}" in " ".join(app.row("Adamic–Adar"))
    assert points(app, "by_share") == 5
