"""The games, as a test drives them."""

import re

from playwright.sync_api import expect


class GamesView:
    def __init__(self, app):
        self.app, self.page = app, app.page
        self.root = app.page.get_by_test_id("games")
        self.story, self.press = self.root.locator(".narration"), app.page.keyboard.press
        expect(self.story).not_to_be_empty()

    def place(self, node):
        box = self.root.locator(".surface").bounding_box()
        x, y = self.root.evaluate("(root, node) => root.games.view.camera.point(node)", node)
        return box["x"] + x, box["y"] + y

    def ask_in_a_hurry(self, order):
        """With no pause, and each click slides a little."""
        mouse = self.page.mouse
        for x, y in [self.place(node) for node in order]:
            mouse.move(x - 4, y)
            mouse.down()
            mouse.move(x + 6, y)
            mouse.up()

    def tap_the_hinted_node(self):
        expect(self.story).to_contain_text("still within reach")
        x, y = self.place(int(re.search(r"node (\d+)", self.story.inner_text())[1]))
        touch = self.page.context.new_cdp_session(self.page)
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(self.story).to_contain_text("joins M")

    def call_a_tie_and_then_guess_plus_one(self):
        self.root.get_by_role("button", name="Call a tie").click()
        for _ in range(21):  # Two too many for 20 nodes.
            self.press("ArrowLeft")
