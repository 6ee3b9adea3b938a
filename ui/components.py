"""The parts of the app that run in the browser. Each is a folder of assets/ with NAME.html and main.js."""

import json
import posixpath
import re
from functools import cache
from typing import Any

import streamlit as st

from ui import ASSETS


def mount(name: str, **arguments: Any) -> Any:
    component = st.components.v2.component(
        f"graphtron_{name}", html=markup(name), css=styles(name), js=script(f"{name}/main.js")
    )
    return component(**arguments)


@cache
def markup(name: str) -> str:
    return (ASSETS / name / f"{name}.html").read_text(encoding="utf-8")


@cache
def styles(name: str) -> str:
    """They all build on the player's."""
    sheets = [ASSETS / "player" / "player.css", *sorted((ASSETS / name).glob("*.css"))]
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in dict.fromkeys(sheets))


@cache
def script(entry: str) -> str:
    """One module that holds `entry` and all that it imports. It has no "<", so it is safe inside a page."""
    modules: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        if (name := wanted.pop()) not in modules:
            modules[name] = (ASSETS / name).read_text(encoding="utf-8")
            paths = re.findall(r'from "(\..+?)"', modules[name])
            wanted += (posixpath.normpath(posixpath.join(name, "..", path)) for path in paths)
    loader = (ASSETS / "loader.js").read_text(encoding="utf-8")
    return f"const ENTRY = {as_literal(entry)};\nconst MODULES = {as_literal(modules)};\n{loader}"


def as_literal(value: Any) -> str:
    """JSON that cannot end the script element around it."""
    return json.dumps(value, separators=(",", ":")).replace("<", r"\u003c")
