"""Remake the tutorial's pictures, by following the tutorial in the running app."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.support.app import chromium, served
from tests.support.player import PlayerPage

DOCS = Path(__file__).parent
FRIENDS = DOCS.parent / "examples" / "friends"


def steps(player):
    """Yield a picture's name each time the page is ready for it."""
    player.press("ArrowRight", 2)
    player.expect_step(2)
    yield "first-steps"

    player.choose("Graph", "Karate club (real)")
    expect(player.part("title")).to_contain_text("Karate club")
    player.settle()
    player.choose("Order of questions", "Greedy adversary")
    player.page.wait_for_url("**order=adversary**")
    player.settle()
    player.page.mouse.click(2, 2)
    player.press("End")
    expect(player.part("mistakes")).to_have_text("22")
    yield "adversary"

    player.go_to("compare")
    expect(player.page.get_by_test_id("stDownloadButton").first).to_be_attached()
    yield "compare"

    player.go_to("completion")
    player.page.wait_for_url("**/completion**")
    player.settle()
    player.choose("Graph", "Clustered")
    player.page.wait_for_url("**graph=clustered**")
    player.settle()
    expect(player.page.locator(".st-key-drawing .main-svg").first).to_be_attached()
    yield "completion"

    player.go_to("player")
    expect(player.root).to_be_visible()
    player.settle()
    player.choose("Order of questions", "As listed")
    player.settle()
    player.upload(FRIENDS / "edges.csv", FRIENDS / "nodes.csv", button=None)
    expect(player.dialog).to_contain_text("2 without a label")
    yield "preview"

    player.confirm("Use this graph")
    expect(player.part("facts")).to_contain_text("10 nodes")
    player.page.mouse.click(2, 2)
    player.press("End")
    player.page.mouse.move(*player.on_screen(4))
    expect(player.part("tooltip")).to_contain_text("chess")
    yield "own-graph"


if __name__ == "__main__":
    with served() as address, chromium() as browser:
        player = PlayerPage(browser, address)
        for name in steps(player):
            player.settle()
            player.page.wait_for_timeout(1500)  # Charts and dialogs fade in.
            picture = Image.open(io.BytesIO(player.page.screenshot())).convert("RGB")
            picture.save(DOCS / "pictures" / f"{name}.webp", quality=75, method=6)
