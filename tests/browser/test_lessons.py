import re

from playwright.sync_api import expect

from tests.support.page import AppPage


def test_a_student_predicts_steps_and_follows_a_link(visit, monkeypatch):
    monkeypatch.setattr(AppPage, "READY", '[data-testid="lesson"][data-ready="true"]')
    app = visit("lesson=star", path="lessons")
    page, lesson = app.page, app.page.get_by_test_id("lesson")

    def part(name):
        return lesson.locator(f'[data-part="{name}"]')

    page.keyboard.press("ArrowRight")  # The picture does not run ahead of the prediction.
    expect(part("picture")).to_have_attribute("data-at", "0")
    expect(part("explanation")).to_be_empty()
    page.emulate_media(reduced_motion="reduce")
    part("options").get_by_role("button", name="1", exact=True).click()
    expect(part("explanation")).to_contain_text("Not quite. Answer: 9.")
    expect(part("figures")).to_contain_text("Mistakes9")
    part("text").get_by_role("button", name="cut").focus()
    expect(part("tooltip")).to_contain_text("ends differ in label")

    for key in ("PageDown", "PageDown", "PageUp", "PageUp", *["ArrowLeft"] * 6):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"lesson=star&step=1$"))
    expect(part("figures")).to_contain_text("Mistakes4")
    assert re.fullmatch(r"\./\?graph=star&.*&step=4", part("open").get_attribute("href"))
    # In this tab, since a new one would load Streamlit again.
    part("open").evaluate("a => (history.pushState({}, '', a.href), dispatchEvent(new PopStateEvent('popstate')))")
    expect(page.get_by_test_id("player")).to_have_attribute("data-step", "4")
    app.go_to("lessons")
    expect(page).to_have_url(re.compile(r"lesson=star&step=1$"))

    app.follow("lesson=order&step=end")
    expect(part("doors").get_by_role("link")).to_have_count(3)
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile(r"lesson=accuracy&step=0$"))
    part("dots").get_by_role("button", name="Part 3").click()
    expect(part("ask")).to_contain_text("Is its accuracy above")
    page.keyboard.press("PageDown")
    part("scrubber").fill("0")
    expect(part("figures")).to_contain_text("Accuracy93.5%")
    part("views").locator("svg").last.hover(position={"x": 40, "y": 20})
    expect(part("tooltip")).to_contain_text("A known pair")

    page.set_viewport_size({"width": 390, "height": 780})
    page.keyboard.press("PageDown")
    expect(part("next")).to_have_text("Predict ↓")
    part("next").click()
    expect(part("options")).to_be_in_viewport()
    expect(part("next")).to_have_text("Show answer")
    assert lesson.evaluate("root => root.scrollWidth <= root.clientWidth")
