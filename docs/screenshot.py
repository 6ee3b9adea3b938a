"""Remake the README's picture from the running app."""

from pathlib import Path

from tests.support.app import chromium, served
from tests.support.player import PlayerPage

if __name__ == "__main__":
    with served() as address, chromium() as browser:
        profile = browser.new_context(device_scale_factor=1.25)
        player = PlayerPage(profile, f"{address}/?graph=karate&order=random&step=22")
        player.page.screenshot(path=Path(__file__).parents[1] / "assets" / "player.png")
