import csv
import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from graphtron import generate, run
from graphtron.online import LEARNERS
from tests.support.scripts import printed_by

KARATE = generate("karate")


def rows(page, name):
    return page.get_by_role("table", name=name).locator("tbody tr")


def traces(graph, learner, orders):
    return [run(graph, order="random", seed=seed, learner=learner) for seed in range(orders)]


def test_compare_and_then_watch_each_learner(visit):
    app = visit(path="compare")
    page = app.page
    verdict = page.get_by_test_id("verdict")
    expect(verdict).to_contain_text("Graph perceptron and Harmonic solution lead, with no clear difference")
    chart = page.locator(".js-plotly-plot").first
    expect(chart).to_be_in_viewport(ratio=1)
    curves = dict(chart.evaluate("plot => plot._fullData.filter(t => t.showlegend).map(t => [t.name, [...t.y]])"))
    for place, (name, learner) in enumerate(LEARNERS.items()):
        mean = np.mean([np.cumsum(trace.outcomes > 0) for trace in traces(KARATE, name, 20)], axis=0)
        assert curves[learner.title] == pytest.approx([0, *mean])
        expect(rows(page, "Whole runs").nth(place).locator("td").nth(1)).to_contain_text(f"{mean[-1]:.1f}")
    assert printed_by(app.save("Python script")).splitlines()[0] == verdict.inner_text()
    app.dismiss()

    # Too large for the dense learners, and for the page's own thread.
    app.follow("graph=path&nodes=6000&orders=2&asked=0.25")
    expect(app.notes).to_contain_text("Left out for lack of memory: Graph perceptron, Harmonic solution")
    expect(verdict).to_contain_text("over 2 orders")
    expect(page.get_by_text("After 1,500 labels, on the 4,500 nodes")).to_be_visible()
    expect(rows(page, "After the stop")).to_have_text([re.compile("Graphtron.*%"), re.compile("Majority vote.*%")])
    table = list(csv.DictReader(io.StringIO(app.download())))
    path = generate("path", nodes=6000)
    expected = [trace.mistakes for name in ("graphtron", "majority") for trace in traces(path, name, 2)]
    assert [int(row["mistakes"]) for row in table] == expected

    app.follow("graph=karate&order_seed=5")
    page.get_by_role("button", name="Harmonic solution", exact=True).click()
    player = page.get_by_test_id("player")

    def part(name):
        return player.locator(f'[data-part="{name}"]')

    for name in ("harmonic", "majority", "perceptron", "graphtron"):
        if name != "harmonic":
            app.choose("Learner", LEARNERS[name].title)
        expect(part("ruleName")).to_have_text("Algorithm 1" if name == "graphtron" else LEARNERS[name].title)
        trace = run(KARATE, order="random", seed=5, learner=name)
        part("scrubber").fill("34")
        expect(player).to_have_attribute("data-step", "34")
        text = player.inner_text()
        assert ("degree sum" in text.lower()) == ("inside M" in text) == (name == "graphtron")
        assert ("forgotten" in text) == (LEARNERS[name].remembers == "mistakes")
        assert ("(4·cut + 1)(R + 1)" in text) == (name == "perceptron")
        voters = player.evaluate("root => root.player.run.voters(34)?.map(voter => voter.node) ?? null")
        assert (voters and set(voters)) == (trace.voters(34) and {voter.node for voter in trace.voters(34)})
        if name != "graphtron":
            expect(part("rivalMistakes")).to_have_text(str(trace.mistakes))
            expect(part("remembered")).to_have_text(str(trace.remembered))

    app.follow("graph=path&nodes=6000&learner=harmonic")
    expect(app.alerts).to_contain_text("Graphtron is shown instead")
    expect(part("ruleName")).to_have_text("Algorithm 1")
