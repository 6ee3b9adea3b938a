"""Install from a built wheel and from a git URL, away from the checkout, and visit the app that each one serves."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.support.app import chromium, served
from tests.support.player import PlayerPage

CHECKOUT = Path(__file__).resolve().parents[1]


def call(*command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def check_app(browser, command):
    with served((command, "--headless", "--port")) as address:
        for scheme, accent in (("light", "rgb(15, 118, 110)"), ("dark", "rgb(28, 152, 140)")):
            player = PlayerPage(browser, f"{address}/?graph=karate&step=34", color_scheme=scheme)
            expect(player.part("mistakes")).to_have_text("13")
            expect(player.part("play")).to_have_css("background-color", accent)
            assert player.errors == []
            player.close()


with TemporaryDirectory() as scratch, chromium() as browser:
    folder = Path(scratch)
    call(sys.executable, "-m", "build", "--quiet", "--outdir", folder, CHECKOUT)
    call(sys.executable, "-m", "venv", folder / "venv")
    programs = folder / "venv" / "bin"
    for source in (next(folder.glob("*.whl")), f"git+{CHECKOUT.as_uri()}"):
        call(programs / "pip", "install", "--no-compile", source)
        check_app(browser, programs / "graphtron")
        call(programs / "graphtron", "complete", "--graph", "cliques", "--methods", "svm", "--trials", "1")
        call(programs / "pip", "uninstall", "--yes", "graphtron")
        print(f"The app works when installed from {source}", flush=True)
