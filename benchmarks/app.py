"""The app beside plain Streamlit, in Chromium: a step, a slider, and the start."""

import os
import sys
import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from benchmarks.repaint import stepper
from benchmarks.timing import ratio
from tests.support.app import GRAPHTRON, chromium, served
from tests.support.page import AppPage
from tests.support.player import PlayerPage

_OURS = "[data-part='facts']"
# From the release of the mouse until the text has changed and the frame after that is painted.
_WATCH = """([selector]) => {
    const find = () => [document, ...[...document.querySelectorAll("div")].flatMap((host) => host.shadowRoot ?? [])]
        .map((root) => root.querySelector(selector)).find(Boolean);
    let element = find();
    const before = element.textContent;
    window.repainted = new Promise((done) => addEventListener("pointerup", ({ timeStamp }) => {
        const look = () => {
            if (!element?.isConnected) element = find();
            if (!element || element.textContent === before) return requestAnimationFrame(look);
            setTimeout(() => done((performance.now() - timeStamp) / 1000));
        };
        look();
    }, { once: true, capture: true }));
}"""


class PeerPage(AppPage):
    READY = "[data-testid=stText], .gtitle"


def peer(name):
    script = Path(__file__).parent / "peers" / f"{name}_app.py"
    options = ("headless=true", "address=127.0.0.1", "fileWatcherType=none")
    quiet = ("--logger.level=error", "--browser.gatherUsageStats=false", "--browser.serverAddress=127.0.0.1")
    return (
        sys.executable,
        "-m",
        "streamlit",
        "run",
        script,
        *quiet,
        *(f"--server.{o}" for o in options),
        "--server.port",
    )


def repaint_after(app, selector, act):
    def seconds():
        app.page.bring_to_front()
        app.settle()
        app.page.evaluate(_WATCH, [selector])
        act()
        return app.page.evaluate("window.repainted")

    return seconds


def slide(app, selector):
    """To a new place each time, so that no cache has the graph."""
    track = app.page.get_by_test_id("stSlider").filter(has_text="Clique size").bounding_box()
    shares = cycle([share / 100 for pair in zip(range(12, 40, 4), range(42, 70, 4), strict=True) for share in pair])

    def move():
        app.page.mouse.click(track["x"] + next(shares) * track["width"], track["y"] + 0.68 * track["height"])

    return repaint_after(app, selector, move)


def interaction(browser):
    with served() as ours, served(peer("plotly")) as plotly, served(peer("bare")) as bare:
        player = PlayerPage(browser, f"{ours}/?graph=planted-partition&nodes=3000&order=random")
        reruns = []
        for draw in ("webgl", "svg"):
            app = PeerPage(browser, f"{plotly}/?draw={draw}")
            reruns.append(repaint_after(app, ".gtitle", app.page.get_by_role("button", name="Step").click))
        quicker = min(reruns, key=lambda rerun: min(rerun(), rerun()))
        name = "A step at 3,000 nodes: a rerun with Plotly / the player"
        yield ratio(name, quicker, stepper(player, 1500, "forward", True), 50, floor=True, rounds=7)

        sliders = slide(PlayerPage(browser, ours), _OURS), slide(PeerPage(browser, bare), "[data-testid=stText]")
        yield ratio("A generator's slider, to repaint / a bare app's", *sliders, target=3)


def starter(browser, command, ready, first):
    """A first start has no compiled Python and no compiled loops. The browser's cache is always empty."""

    def seconds():
        with TemporaryDirectory() as empty, browser.new_page() as page:
            cold = {"PYTHONPYCACHEPREFIX": empty, "NUMBA_CACHE_DIR": empty} if first else {}
            start = time.perf_counter()
            with mock.patch.dict(os.environ, cold), served(command) as address:
                page.goto(address)
                page.wait_for_selector(ready, timeout=120_000)
                return time.perf_counter() - start

    return seconds


def measure():
    with chromium() as browser:
        yield from interaction(browser)
    with chromium() as browser:
        for first, name in ((True, "first"), (False, "later")):
            ours = starter(browser, GRAPHTRON, PlayerPage.READY, first)
            bare = starter(browser, peer("bare"), PeerPage.READY, first)
            yield ratio(
                f"Command to first picture, {name} start / a bare app's", ours, bare, target=2, rounds=3 if first else 5
            )
