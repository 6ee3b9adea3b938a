from playwright.sync_api import expect


def test_answers_follow_back_and_reload(visit):
    app = visit("graph=karate&hidden=0&method=resource-allocation", "links")
    root, answers = app.page.get_by_test_id("links"), app.page.locator(".figures > div", has_text="Your answers")
    expect(root).to_have_attribute("data-link", "2,33")  # The highest index, by networkx.
    root.get_by_role("button", name="False").click()
    for move, text in ((app.settle, "1the model"), (app.page.go_back, "0mark"), (app.page.go_forward, "1the model")):
        move()
        expect(answers).to_contain_text(text)
        app.settle()
    app.page.reload()
    expect(root.locator("[data-part=reasons]")).to_contain_text("2\u2069 – \u206833\u2069:false")
    assert app.errors == []
