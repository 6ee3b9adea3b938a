"""One tab that many tests use in turn, since loading Streamlit's front end takes seconds."""

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.support.player import PlayerPage

_REMEMBER = """link => {
    window.untouchedLink = link;
    for (const type of ["pointerdown", "keydown", "input", "wheel", "popstate"]) {
        addEventListener(type, () => (window.untouchedLink = null), { capture: true, once: true });
    }
}"""
_OPENING = """() => [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")]
    .map(host => host.shadowRoot?.querySelector("[data-testid=player]")?.player?.openingNumber).find(Boolean)"""
_RESET_PLAYER = """root => {
    const {parts, transport, run} = root.player;
    parts.zoomFit.click();
    root.querySelector(".modes input").checked = true;
    transport.chosenSpeed = "";
    transport.load(run, transport.step);
}"""


def _ends_a_run(frame):
    message = ForwardMsg.FromString(frame)
    return message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY


class SharedTab(PlayerPage):
    def open(self, query, path="", width=1280, height=720, color_scheme="light"):
        """Follow a link, unless the test before opened the same one and only looked at it."""
        page, link = self.page, [query, path, width, height, color_scheme]
        page.bring_to_front()
        page.set_viewport_size({"width": width, "height": height})
        if page.evaluate("window.untouchedLink") == link:
            return self
        if self.dialog.is_visible():
            self.dismiss()
        page.emulate_media(color_scheme=color_scheme, reduced_motion="no-preference")
        expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", color_scheme)
        page.mouse.click(2, 2)
        self.settle()  # The last test's final action may only now start a run, which would overwrite the address.
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        before = page.evaluate(_OPENING)
        with self.socket.expect_event("framereceived", _ends_a_run, timeout=60_000):
            self.follow(query, f"/{path}")
        if (show_sidebar := page.get_by_test_id("stExpandSidebarButton")).is_visible():  # After a narrow window.
            show_sidebar.click()
        if not path:
            page.wait_for_function(f"before => ![undefined, before].includes(({_OPENING})())", arg=before)
            self.root.evaluate(_RESET_PLAYER)
        page.get_by_test_id("stMain").evaluate("main => main.scrollTop = 0")
        self.settle()
        page.evaluate(_REMEMBER, link)
        return self
