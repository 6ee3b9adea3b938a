"""The one error that bad input raises, and the one warning that doubtful input gives."""

import sys
import warnings
from collections.abc import Mapping
from typing import Any, TypeVar

from graphtron.phrases import kind_of, quoted

Entry = TypeVar("Entry")


class InputError(ValueError):
    """Input that cannot be used. The message is plain text, written for whoever gave the input."""


class InputWarning(UserWarning):
    """Input that was used, but perhaps not as it was meant."""


def warn(message: str) -> str:
    """Warns at the line that called the library. Returns the message, to be kept as a note too."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_globals.get("__name__", "").partition(".")[0] == "graphtron":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)
    return message


def check_type(value: Any, kind: Any, name: str, expected: str) -> None:
    if not isinstance(value, kind):
        raise InputError(f"{name} is {kind_of(value)}, but it must be {expected}.")


def look_up(registry: Mapping[str, Entry], name: str, kind: str) -> Entry:
    if not isinstance(name, str) or name not in registry:
        raise InputError(f"There is no {kind} called {quoted(name)}. Choose from: {', '.join(registry)}.")
    return registry[name]
