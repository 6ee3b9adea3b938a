import os
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.app import served
from tests.support.page import AppPage
from tests.support.player import PlayerPage

PLAIN_WAY = (sys.executable, "-m", "streamlit", "run", Path(__file__).parents[2] / "app.py", "--server.headless=true")


def test_the_plain_streamlit_command_serves_the_themed_app_on_loopback_alone(browser):
    with served((*PLAIN_WAY, "--server.port")) as address:
        player = PlayerPage(browser, address)
        expect(player.part("play")).to_have_css("background-color", "rgb(15, 118, 110)")
        player.close()
        # A server on every interface would answer at this second loopback address too.
        with pytest.raises(OSError):
            socket.create_connection(("127.0.0.2", urlsplit(address).port), timeout=2)


def test_the_app_runs_with_no_home_folder(browser, monkeypatch):
    monkeypatch.setenv("HOME", os.devnull)
    with served() as address:
        app = AppPage(browser, f"{address}/bound")
        app.upload("source,target\nAda,Bo\nBo,Cy\n", "id,side\nAda,left\nBo,left\nCy,right\n")
        expect(app.page.get_by_text("edges.csv").first).to_be_visible()
        assert app.page.get_by_test_id("stException").count() == 0
        app.close()
