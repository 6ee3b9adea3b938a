"""A what-if edit on the default completion beside a slider, from the release of the mouse until the frame is drawn."""

from itertools import cycle

import numpy as np
from playwright.sync_api import expect

from benchmarks.app import repaint_after, slide
from benchmarks.timing import ratio
from graphtron.completion import generate_network, split
from tests.support.app import chromium, served
from tests.support.completion import CompletionView
from tests.support.page import AppPage
from tests.support.player import PlayerPage


def flipper(app):
    """Each click flips another pair, so no cache has the result. The refit that follows is awaited, and not timed."""
    view = CompletionView(app.page)
    view.root.get_by_text("flips", exact=True).click()
    pairs = iter(np.argwhere(split(generate_network("clustered", nodes=60))[0].unknown)[::37].tolist())
    # This button's count changes in the same call that draws the matrices from Python's answer.
    flip = repaint_after(app, "[data-part='undoEdit']", lambda: app.page.mouse.click(*view.place_of(*next(pairs))))

    def seconds():
        taken = flip()
        expect(view.root).to_have_attribute("data-weights", "refitted")
        app.settle()
        return taken

    return seconds


def share_slider(app):
    """Between two places, whose fits are in the cache after the first round. So no learning is timed."""
    track = app.page.get_by_test_id("stSlider").filter(has_text="Observed share").bounding_box()
    shares = cycle([0.4, 0.6])

    def move():
        app.page.mouse.click(track["x"] + next(shares) * track["width"], track["y"] + 0.68 * track["height"])

    seconds = repaint_after(app, "[data-part='listTitle']", move)
    seconds()
    return seconds


def measure():
    with served() as address, chromium() as browser:
        edit = flipper(AppPage(browser, f"{address}/completion"))
        sliders = {
            "the player's slider": slide(PlayerPage(browser, address), "[data-part='facts']"),
            "its own slider, with the fit cached": share_slider(AppPage(browser, f"{address}/completion")),
        }
        for name, slider in sliders.items():
            yield ratio(f"A what-if edit on the default completion, to repaint / {name}", edit, slider, target=1.5)
