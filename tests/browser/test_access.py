"""Every page: axe-core in both themes, and a phone's width."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PAGES = {  # The link, and something that is there once the page is whole.
    "labels?graph=communities": ".st-key-calibration .gtitle",
    "?graph=karate&step=12": "[data-step]",
    "graphs?graph=karate": "[data-testid=gallery] button",
    "bound?graph=star": ".st-key-extremes_mistakes .main-svg",
    "compare?graph=karate&orders=3": "[data-testid=stDownloadButton]",
    "links?graph=karate&method=jaccard": ".st-key-precision_by_rank .gtitle",
    "completion?graph=cliques&method=logistic": ".st-key-drawing .main-svg",
    "results?graph=cliques&methods=logistic&trials=1": "text=2 of 2 fits done",
    "pipeline?graph=karate&trials=1": ".main-svg",
    "lessons?lesson=star&step=1": "[data-testid=lesson] .legend li",
    "games?game=adversary": "[data-moves]",
}
_SERIOUS = """async () => (await axe.run(document, { resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => [id, html.slice(0, 200), failureSummary]))"""


@pytest.fixture(params=PAGES, scope="module")  # So that the tests of one page run together, and it loads once.
def link(request):
    return request.param


@pytest.fixture
def app(app_at, link):
    path, _, query = link.partition("?")
    app = app_at(query, path)
    app.page.emulate_media(reduced_motion="reduce")  # A colour in transition has no contrast to measure.
    expect(app.page.locator(PAGES[link]).first).to_be_visible()
    app.settle()
    return app


def test_the_page_opens_on_the_graph_of_its_link(app, link):
    assert app.alerts.count() == 0
    if "graph=" in link:
        shown = app.page.get_by_role("combobox", name="Graph", exact=True).input_value()
        expect(app.page.get_by_role("heading", level=1)).to_have_text(shown.removesuffix(" (real)"))


def test_no_serious_violation_in_either_theme(app, unavailable):
    if not AXE.exists():
        unavailable("axe-core is not installed. Run `npm ci`.")
    if not app.page.evaluate("'axe' in window"):
        app.page.add_script_tag(path=AXE)
    found = {}
    for scheme in ("dark", "light"):
        app.page.emulate_media(color_scheme=scheme)
        expect(app.page.get_by_test_id("stApp")).to_have_css("color-scheme", scheme)
        app.settle()
        found[scheme] = app.page.evaluate(_SERIOUS)
    assert found == {"dark": [], "light": []}


def test_nothing_spills_at_phone_width(app):
    app.page.set_viewport_size({"width": 390, "height": 800})
    app.page.wait_for_function("(main => main.scrollWidth <= 390)(document.querySelector('[data-testid=stMain]'))")
