import re
import runpy
from contextlib import chdir

import numpy as np
from playwright.sync_api import expect

from graphtron import generate
from graphtron.studies.pipeline import run_pipeline

MOONS = generate("two-moons", nodes=30)


def test_the_pipeline_from_a_built_in_graph_to_a_file(visit):
    app = visit("graph=two-moons&nodes=30&trials=3", path="pipeline")
    main = app.page.get_by_test_id("stMain")
    result = run_pipeline(MOONS, trials=3, positions=True, workers=0)
    expect(main).to_contain_text(result.verdict)
    for name, trace in result.runs(0).traces.items():
        expect(main).to_contain_text(f"{name.capitalize()} graph: {trace.mistakes} mistakes")
        expect(main).to_contain_text(f"cut {trace.cut:g} · degree sum {trace.degree_sum:g} ≤ bound {trace.bound:g}")

    app.follow("graph=planted-partition&nodes=30&mixing=0&trials=4&section=harm")
    expect(main).to_contain_text("of the 12 settings tried.")
    app.settle()
    expect(app.page).to_have_url(re.compile(r"share=0\.3"))  # The widgets that moved have kept their values.
    main.get_by_role("button", name="(harm +").first.click()
    expect(main).to_contain_text("Completed graph:")
    expect(main).to_contain_text("does harm")

    app.follow("graph=two-moons&nodes=30&trials=3&section=edges&trial=2")
    runs = result.runs(1)
    counts = [str(np.sum(runs.real & ~runs.cut & (np.sign(runs.effects) == way))) for way in (-1, 0, 1)]
    expect(main.get_by_role("row", name="Real, not cut").first.locator("td")).to_have_text(["Real, not cut", *counts])

    edges = "source,target\n" + "".join(f"n{j},n{k}\n" for j, k in zip(*MOONS.edges()[:2], strict=True))
    rows = zip(MOONS.attributes["label"], MOONS.positions[:, 0], strict=True)
    nodes = "id,class,<b>camp,width\n" + "".join(f"n{k},{sign},c{sign},{x}\n" for k, (sign, x) in enumerate(rows))
    app.upload(edges, nodes)
    expect(main).to_contain_text('observed pairs and "width", never from the labels')
    expect(main).to_contain_text('can be read from it: "<b>camp"')
    expect(main).to_contain_text("Mean mistakes in 3 trials")
    workspace, script = app.save("Workspace file"), app.save("Python script")
    with chdir(workspace.parent):
        expect(main).to_contain_text(runpy.run_path(str(script))["result"].verdict)
