"""The parts of the app that run in the browser. Each is a folder of assets/js/ with NAME.html and main.js."""

import json
import posixpath
import re
from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from ui import ASSETS


def mount(name: str, data: Any, **arguments: Any) -> Any:
    """`data` goes as bytes: given anything else, Streamlit loads pandas to see whether it is a table."""
    return _component(name)(data=json.dumps(data, separators=(",", ":")).encode(), **arguments)


@cache
def _component(name: str) -> Callable[..., Any]:
    js = script(f"{name}/main.js")
    return st.components.v2.component(f"graphtron_{name}", html=markup(name), css=styles(name), js=js)


@cache
def markup(name: str) -> str:
    return re.sub(r"<!-- include (\S+) -->", lambda found: _read(found[1]), _read(f"{name}/{name}.html"))


@cache
def styles(name: str) -> str:
    """They all build on the player's."""
    sheets = [ASSETS / "css" / f"{each}.css" for each in ("player", name)]
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in dict.fromkeys(sheets))


@cache
def script(entry: str) -> str:
    """One module that holds `entry` and all that it imports. It is safe inside a script element."""
    modules: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        if (name := wanted.pop()) not in modules:
            modules[name] = _read(name)
            paths = re.findall(r'from "(\..+?)"', modules[name])
            wanted += (posixpath.normpath(posixpath.join(name, "..", path)) for path in paths)
    loader = _read("loader.js")
    return f"const ENTRY = {as_literal(entry)};\nconst MODULES = {as_literal(modules)};\n{loader}"


def as_literal(value: Any) -> str:
    """JSON that cannot end the script element around it."""
    return json.dumps(value, separators=(",", ":")).replace("<", r"\u003c")


def _read(path: str) -> str:
    return (ASSETS / "js" / path).read_text(encoding="utf-8")
