import csv
import re

from playwright.sync_api import expect

from graphtron import generate, run
from graphtron.online.bounds.slack import split_slack
from graphtron.studies import sweep
from tests.support.scripts import printed_by


def chart(app, key):
    """Streamlit keeps the old one, hidden, while it draws the new."""
    return app.page.locator(f".st-key-{key} .js-plotly-plot").first


def points(app, key, name="runs"):
    return chart(app, key).evaluate(
        "(plot, name) => (t => [...t.x].map((x, i) => [x, t.y[i]]))(plot._fullData.find(t => t.name == name))", name
    )


def click_at(app, key, x, y):
    app.settle()
    left, top = chart(app, key).evaluate(
        """(plot, [x, y]) => {
            const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
            return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
        }""",
        [x, y],
    )
    app.page.mouse.move(left, top)
    expect(chart(app, key).locator(".hovertext")).to_be_visible()
    app.page.mouse.click(left, top)


def played(app):
    """The mistakes of the run that the player has opened."""
    player = app.page.get_by_test_id("player")
    expect(player).to_have_attribute("data-step", re.compile(r"[1-9]"))
    app.settle()
    steps = list(csv.DictReader(app.download("steps").splitlines()))
    assert player.get_attribute("data-step") == str(len(steps))
    app.page.go_back()
    expect(app.page.get_by_role("radio", name="Atlas")).to_be_visible()
    app.settle()
    return sum(step["outcome"] != "correct" for step in steps)


def script_output(app):
    output = printed_by(app.save("Python script"))
    app.dismiss()
    return output


def test_every_section_shows_the_librarys_figures_and_opens_its_runs(visit):
    app = visit(path="bound")
    page = app.page
    expect(chart(app, "extremes_degree-sum")).to_contain_text("4·cut = 4 (the paper's bound)")
    expect(chart(app, "extremes_mistakes")).to_contain_text("Count bound: 3 (ours)")
    box = chart(app, "extremes_mistakes").bounding_box()
    assert box["y"] + box["height"] < 720 and page.get_by_role("button", name="Cancel").count() == 0
    assert "<Most mistakes: 3 (proved)>" in script_output(app)

    app.follow("graph=karate&seconds=60")
    expect(page.get_by_text(re.compile(r"^(\d) of \1 searches done"))).to_be_visible()
    expect(chart(app, "extremes_mistakes")).to_contain_text("22Worst orderproved")
    page.get_by_role("button", name="Play the worst order").last.click()
    assert played(app) == 22

    app.follow("graph=karate&section=slack&run=random&order_seed=3")
    trace = run(generate("karate"), order="random", seed=3)
    split = split_slack(trace)
    expect(page.locator(".slack-parts")).to_contain_text(
        f"{trace.degree_sum:g} degree sum + {split.from_margins:g} lost"
    )
    expect(page.get_by_role("row", name="C ≤ cut")).to_contain_text(f"{split.cut_inside:g} ≤ 11")
    assert len(points(app, "slack", "Cut edge not inside M")) == 3 * split.cut_unused
    assert script_output(app).startswith(repr(trace))

    app.follow("graph=grid&section=sweep&x=rows&x_from=2&x_to=6&points=3&graphs=2&orders=4")
    expect(page.get_by_text("6 of 6 graphs done")).to_be_visible()
    frame = sweep("grid", {"rows": [2, 4, 6]}, graphs=2, orders=4).to_frame()
    assert [int(row["mistakes"]) for row in csv.DictReader(app.download().splitlines())] == frame.mistakes.tolist()
    assert set(map(tuple, points(app, "sweep_mistakes"))) == set(zip(frame.rows, frame.mistakes, strict=True))
    assert f"{frame[frame.rows == 6].mistakes.mean():g}" in script_output(app)
    most = int(frame[frame.rows == 4].mistakes.max())
    click_at(app, "sweep_mistakes", 4, most)
    assert played(app) == most

    app.follow("section=atlas")
    expect(page.locator(".topology mark")).to_have_count(4)
    expect(page.get_by_text("4·cut = 64: not tight").first).to_be_visible()
    expect(page.get_by_role("button", name="Largest degree sum: 56")).to_be_visible()

    page.get_by_role("radio", name="All small graphs").click()
    expect(page.get_by_text("All 58,571 labelled connected graphs")).to_be_visible()
    expect(page.get_by_text("pairs of axes")).to_have_count(0)
    click_at(app, "small_graphs_chart", 1, 3)
    assert played(app) == 4
