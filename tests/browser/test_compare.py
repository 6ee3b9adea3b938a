from playwright.sync_api import expect

from graphtron import generate, run


def test_the_curves_fit_the_first_screen(app_at):
    page = app_at("graph=karate", "compare").page
    expect(page.get_by_test_id("verdict")).to_contain_text("with no clear difference")
    expect(page.locator(".js-plotly-plot").first).to_be_in_viewport(ratio=1)


def test_a_learners_button_opens_its_first_order_in_the_player(app_at):
    app = app_at("graph=karate&order_seed=5", "compare")
    app.page.get_by_role("button", name="Harmonic solution", exact=True).click()
    expect(app.part("ruleName")).to_have_text("Harmonic solution")
    trace = run(generate("karate"), order="random", seed=5, learner="harmonic")
    assert app.root.evaluate("root => root.player.run.outcomes") == trace.outcomes.tolist()
