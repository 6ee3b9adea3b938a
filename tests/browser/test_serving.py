import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.app import served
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
