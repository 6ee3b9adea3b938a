"""The parts of the app that run in the browser. Each is a folder of assets/js/ with NAME.html and main.js.

`npm run build` bundles each main.js into assets/dist/. The bundles are committed, so users need no Node.
"""

import json
from collections.abc import Callable
from functools import cache
from string import Template
from typing import Any

import streamlit as st

from ui import ASSETS

_SHARED_STYLES = {"labels": ("workbench",), "links": ("workbench",)}


def mount(name: str, data: Any, **arguments: Any) -> Any:
    """`data` goes as bytes: given anything else, Streamlit loads pandas to see whether it is a table."""
    return _component(name)(data=json.dumps(data, separators=(",", ":")).encode(), **arguments)


def mount_with_inbox(
    name: str, data: dict[str, Any], event: str, receive: Callable[[Any], None], **arguments: Any
) -> Any:
    """For a component that sends `event` through an `Outbox`. `receive` hears each item, in a callback.

    The browser sends an item until `received` acknowledges it, so hearing one twice must do no harm.
    """
    received = f"{name}_received"

    def arrived() -> None:
        letter = st.session_state[name][event]
        if letter and letter["id"] != st.session_state.get(received):
            for item in letter["items"]:
                receive(item)
            st.session_state[received] = letter["id"]

    data = data | {"received": st.session_state.get(received, "")}
    return mount(name, data, key=name, **{f"on_{event}_change": arrived}, **arguments)


@cache
def _component(name: str) -> Callable[..., Any]:
    js = script(f"{name}/main.js")
    return st.components.v2.component(f"graphtron_{name}", html=markup(name), css=styles(name), js=js)


@cache
def markup(name: str) -> str:
    """In a component's HTML, $layers, $transport and $zoom stand for the files of those names in shared/."""
    shared = {part: _read(f"js/shared/{part}.html") for part in ("layers", "transport", "zoom")}
    return Template(_read(f"js/{name}/{name}.html")).substitute(shared)


@cache
def styles(name: str) -> str:
    """Every component's style sheet builds on the player's."""
    return "\n".join(
        _read(f"css/{sheet}.css") for sheet in dict.fromkeys(("player", *_SHARED_STYLES.get(name, ()), name))
    )


@cache
def script(entry: str) -> str:
    """One module that holds `entry` and all that it imports. It is safe inside a script element."""
    return _read(f"dist/{entry}")


def as_literal(value: Any) -> str:
    """JSON that cannot end the script element around it."""
    return json.dumps(value, separators=(",", ":")).replace("<", r"\u003c")


def _read(path: str) -> str:
    return (ASSETS / path).read_text(encoding="utf-8")
