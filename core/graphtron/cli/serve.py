"""Serve the app and open it in a browser."""

import runpy
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from graphtron.settings import Number

PORT = Number("--port", "Port", 8501, "the port to listen on (default: the first free one from 8501)", 1, 65535)


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(PORT.key, metavar="N", help=PORT.help)
    parser.add_argument("--host", metavar="ADDRESS", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")


def execute(arguments: Namespace) -> None:
    sys.argv = ["streamlit", "run", str(_launcher())]
    if arguments.port is not None:
        sys.argv.append(f"--server.port={PORT.check(arguments.port)}")
    if arguments.host:
        sys.argv.append(f"--server.address={arguments.host}")
    if arguments.host and arguments.host not in ("0.0.0.0", "::"):
        sys.argv.append(f"--browser.serverAddress={arguments.host}")
    if arguments.headless:
        sys.argv.append("--server.headless=true")
    # In this process, so that stopping the command stops the server.
    runpy.run_module("streamlit", run_name="__main__")


def _launcher() -> Path:
    """A checkout keeps the app at its root; a wheel carries it inside the package."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "_app" / "app.py"
    return packaged if packaged.exists() else package.parents[1] / "app.py"
