import re

from playwright.sync_api import expect


def test_a_setting_that_does_harm_opens_with_a_click(app_at):
    app = app_at("graph=planted-partition&nodes=30&mixing=0&trials=4&section=harm", "pipeline")
    main = app.page.get_by_test_id("stMain")
    expect(main).to_contain_text("of the 12 settings tried.")
    app.settle()
    expect(app.page).to_have_url(re.compile(r"share=0\.3"))  # The widgets that moved have kept their values.
    main.get_by_role("button", name="(harm +").first.click()
    expect(main).to_contain_text("Completed graph:")
    expect(main).to_contain_text("does harm")
