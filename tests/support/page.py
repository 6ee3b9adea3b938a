"""Any page of the app, as a test drives it."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)


class AppPage:
    READY = ".page-heading, .notice"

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
        self.alerts = self.page.locator('.notice[role="alert"]')
        self.notes = self.page.locator('.notice[role="note"]')
        self.page.wait_for_selector(self.READY, timeout=60_000)
        self.settle()

    def follow(self, query):
        """Open another link in this tab, as the browser's history does. Far quicker than loading the page again."""
        self.page.evaluate(
            "query => (history.pushState({}, '', `?${query}`), dispatchEvent(new PopStateEvent('popstate')))", query
        )

    def settle(self):
        """Wait until the script has finished, the fonts are in and a frame is painted."""
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        self.page.evaluate("document.fonts.ready.then(() => new Promise(done => setTimeout(done, 150)))")

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label)
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()

    def upload(self, edges=None, nodes=None):
        """Each file is a path, or text."""
        inputs = self.page.locator('input[type="file"]')
        if not self.page.get_by_text("Nodes: id,").is_visible():
            self.page.get_by_text("Upload your own graph").click()
        for place, name, file in ((1, "nodes.csv", nodes), (0, "edges.csv", edges)):
            if file is not None:
                data = file.encode() if isinstance(file, str) else file.read_bytes()
                with self.page.expect_response(lambda response: "upload_file" in response.url):
                    inputs.nth(place).set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})
                self.settle()

    def download(self, button="as CSV"):
        with self.page.expect_download() as download:
            self.page.get_by_test_id("stDownloadButton").get_by_role("button", name=button).click()
        return download.value.path().read_text(encoding="utf-8-sig")

    def close(self):
        self.page.close()
