"""The player page, as a test drives it."""

import io

from PIL import Image
from playwright.sync_api import expect

expect.set_options(timeout=30_000)

_PIXELS = """(canvas, points) => points.map(([x, y]) =>
    [...canvas.getContext("2d").getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data])"""


class PlayerPage:
    def __init__(self, profile, url, width=1280, height=720, color_scheme="light"):
        """`profile` is a browser context, or a browser for a visitor who has never been here."""
        self.page = profile.new_page()
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(color_scheme=color_scheme)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))
        self.page.goto(url)
        self.root = self.page.get_by_test_id("player")
        self.alerts = self.page.locator('.notice[role="alert"]')
        self.notes = self.page.locator('.notice[role="note"]')
        self.page.wait_for_selector("[data-step]", timeout=60_000)
        self.settle()

    def settle(self):
        """Wait until the script has finished, the fonts are in and a frame is painted."""
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        self.page.evaluate("document.fonts.ready.then(() => new Promise(done => setTimeout(done, 150)))")

    def part(self, name):
        return self.root.locator(f'[data-part="{name}"]')

    @property
    def step(self):
        return int(self.root.get_attribute("data-step"))

    def expect_step(self, step):
        expect(self.root).to_have_attribute("data-step", str(step))

    def seek(self, step):
        self.part("scrubber").fill(str(step))
        self.expect_step(step)

    def press(self, key, times=1):
        for _ in range(times):
            self.page.keyboard.press(key)

    def camera(self):
        """Where the nodes are on the canvas, and their radius."""
        return self.root.evaluate(
            "({player: {graph: {camera}}}) => ({x: [...camera.x], y: [...camera.y], radius: camera.radius})"
        )

    def on_screen(self, node):
        camera, box = self.camera(), self.part("surface").bounding_box()
        return box["x"] + camera["x"][node], box["y"] + camera["y"][node]

    def click_node(self, node):
        self.page.mouse.click(*self.on_screen(node))

    def pixels(self, canvas, points):
        return self.part(canvas).evaluate(_PIXELS, [list(map(float, point)) for point in points])

    def picture(self):
        self.page.mouse.move(0, 0)
        return Image.open(io.BytesIO(self.part("surface").screenshot())).convert("RGB")

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label)
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()

    def upload(self, edges=None, nodes=None):
        """Each file is a path, or text."""
        inputs = self.page.locator('input[type="file"]')
        if not self.page.get_by_text("Nodes: id, label").is_visible():
            self.page.get_by_text("Upload your own graph").click()
        for place, name, file in ((1, "nodes.csv", nodes), (0, "edges.csv", edges)):
            if file is not None:
                data = file.encode() if isinstance(file, str) else file.read_bytes()
                with self.page.expect_response(lambda response: "upload_file" in response.url):
                    inputs.nth(place).set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})
                self.settle()

    def download(self):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Download the steps").click()
        return download.value.path().read_text(encoding="utf-8-sig")

    def close(self):
        self.page.close()
