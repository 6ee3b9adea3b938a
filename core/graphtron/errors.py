"""The one error that bad input raises."""

from collections.abc import Mapping
from typing import TypeVar

from graphtron.phrases import quoted

Entry = TypeVar("Entry")


class InputError(ValueError):
    """Input that cannot be used. The message is plain text, written for whoever gave the input."""


def look_up(registry: Mapping[str, Entry], name: str, kind: str) -> Entry:
    if name not in registry:
        raise InputError(f"There is no {kind} called {quoted(name)}. Choose from: {', '.join(registry)}.")
    return registry[name]
