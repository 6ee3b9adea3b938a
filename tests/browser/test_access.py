"""Every page in one tab: axe-core in both themes, then a phone's width."""

from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / ".venv" / "node_modules" / "axe-core" / "axe.min.js"
PAGES = {  # The link, and something that is there once the page is whole.
    "?graph=karate&step=12": "[data-step]",
    "graphs?graph=karate": "[data-testid=gallery] button",
    "bound?graph=star": ".st-key-extremes_mistakes .main-svg",
    "compare?graph=karate&orders=3": "[data-testid=stDownloadButton]",
    "completion?graph=cliques&method=logistic": ".st-key-drawing .main-svg",
    "results?graph=cliques&methods=logistic&trials=1": "text=2 of 2 fits done",
    "pipeline?graph=karate&trials=1": ".main-svg",
    "lessons?lesson=star&step=1": "[data-testid=lesson] .legend li",
    "games?game=adversary": "[data-moves]",
}
_SERIOUS = """async () => (await axe.run(document, { resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => [id, html.slice(0, 200), failureSummary]))"""


def test_no_page_has_a_serious_violation_or_spills_at_phone_width(visit, unavailable):
    if not AXE.exists():
        unavailable("axe-core is not installed. `make test` fetches it if npm is on PATH.")
    app, found = visit(), {}
    page = app.page
    page.add_script_tag(path=AXE)
    page.emulate_media(reduced_motion="reduce")  # A colour in transition has no contrast to measure.
    schemes = ["light", "dark"]
    for link, ready in PAGES.items():
        path, _, query = link.partition("?")
        app.follow(query, f"/{path}")
        expect(page.locator(ready).first).to_be_visible()
        app.settle()
        assert app.alerts.count() == 0, link
        if "graph=" in query:
            shown = page.get_by_role("combobox", name="Graph", exact=True).input_value()
            expect(page.get_by_role("heading", level=1)).to_have_text(shown.removesuffix(" (real)"))
        for scheme in schemes:
            page.emulate_media(color_scheme=scheme)
            expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", scheme)
            app.settle()
            found[link, scheme] = page.evaluate(_SERIOUS)
        schemes.reverse()
        page.set_viewport_size({"width": 390, "height": 800})
        page.wait_for_function("(main => main.scrollWidth <= 390)(document.querySelector('[data-testid=stMain]'))")
        page.set_viewport_size({"width": 1280, "height": 720})
    assert {place: faults for place, faults in found.items() if faults} == {}
