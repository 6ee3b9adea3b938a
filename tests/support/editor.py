"""The editor on /graphs, as a test drives it."""

from playwright.sync_api import expect


def figures(trace):
    """What the editor should show for a run."""
    numbers = {"cut": trace.cut, "bound": trace.bound, "degreeSum": trace.degree_sum, "mistakes": trace.mistakes}
    return {name: f"{number:g}" for name, number in numbers.items()}


class EditorView:
    def __init__(self, app):
        self.app, self.mouse = app, app.page.mouse
        self.root = app.page.get_by_test_id("editor")
        self.cards = app.page.get_by_test_id("gallery").locator("button[data-id]")
        expect(self.cards.first).to_be_visible()

    def part(self, name):
        return self.root.locator(f'[data-part="{name}"]')

    def pick(self, tool_or_label):
        self.root.locator(".modes").get_by_text(tool_or_label, exact=True).click()

    def at(self, across, down):
        """A point of the canvas, by shares of its width and height."""
        box = self.part("surface").bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def node(self, node):
        box = self.part("surface").bounding_box()
        x, y = self.root.evaluate("(root, node) => root.editor.camera.point(node)", node)
        return box["x"] + x, box["y"] + y

    def click_node(self, node):
        self.mouse.click(*self.node(node))

    def click_edge(self, one, other):
        self.mouse.click(*((a + b) / 2 for a, b in zip(self.node(one), self.node(other), strict=True)))

    def drag(self, start, end):
        self.mouse.move(*start)
        self.mouse.down()
        self.mouse.move(*end, steps=2)
        self.mouse.up()

    def type(self, text):
        self.part("field").fill(text)
        self.part("field").press("Enter")

    def expect_figures(self, **figures):
        expect(self.root).to_have_attribute("data-settled", "true")
        for name, text in figures.items():
            expect(self.part(name)).to_have_text(str(text))
