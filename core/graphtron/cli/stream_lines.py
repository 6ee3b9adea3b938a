"""One line of `graphtron stream`: a node, its label and its links."""

import csv
import json
import re
from typing import Any, NamedTuple

from graphtron.errors import InputError
from graphtron.graphs.classes import class_name
from graphtron.phrases import normalised, quoted

_SEPARATORS = "\t;, "  # The first of these that the line has outside quotes.
_ANY_SEPARATOR = re.compile(f"[{_SEPARATORS}]")
_ONE_KIND = "A line takes one kind of separator: spaces, tabs, commas or semicolons."
_SIGNS = {"1": 1, "+": 1, "-1": -1, "-": -1, "−": -1}
_JSON_FORM = '{"node": "c", "label": 1, "links": {"a": 0.5, "b": 1}}'


class Line(NamedTuple):
    node: str
    label: str  # Empty if it has none.
    links: dict[str, Any]
    doubt: str = ""


def read_line(data: bytes) -> Line | None:
    """None for a blank line or a comment."""
    try:
        text = normalised(data.decode("utf-8-sig")).strip("\r\n ")
    except UnicodeDecodeError:
        raise InputError("This is not UTF-8 text.") from None
    if not text.strip(_SEPARATORS) or text.startswith("#"):
        return None
    node, label, links = _from_json(text) if text.startswith("{") else _from_cells(text)
    if not node:
        raise InputError("The node has no name.")
    weights: dict[str, Any] = {}
    for other, weight in links:
        if other in weights and weights[other] != weight:
            raise InputError(f"The link to {quoted(other)} is given twice, with different weights.")
        weights[other] = weight
    # A link to a node that was never seen looks like one to a forgotten node, so nothing else would show the slip.
    mixed = (name for name in (node, *weights) if _ANY_SEPARATOR.search(name) and f'"{name}' not in text)
    doubt = next((f"{quoted(name)} is read as one name. {_ONE_KIND}" for name in mixed), "")
    return Line(node, "" if label == "?" else class_name(label) or "", weights, "" if text.startswith("{") else doubt)


def sign_of(label: str, positive: str | None) -> int:
    if positive is not None:
        return 1 if label == positive else -1
    if label not in _SIGNS:
        raise InputError(
            f"The label is {quoted(label)}, but it must be +1, -1, or ? for none. "
            "A line is NAME LABEL LINK LINK:WEIGHT …; for other classes, name the positive one with --positive."
        )
    return _SIGNS[label]


def _from_cells(text: str) -> tuple[str, object, list[tuple[str, Any]]]:
    bare = re.sub(r'"[^"]*"', "", text)
    separator = next((mark for mark in _SEPARATORS if mark in bare), " ")
    try:
        node, *cells = map(str.strip, next(csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True)))
    except csv.Error as error:
        raise InputError(f"It cannot be split into fields ({error}).") from None
    if not cells:
        raise InputError(f"The node {quoted(node)} has no label. Write ? if it is not known.")
    if ":" in node:
        advice = _ONE_KIND if _ANY_SEPARATOR.search(node) else f"For such names, write JSON: {_JSON_FORM}"
        raise InputError(f"The name {quoted(node)} has a colon, which marks a weight. {advice}")
    return node, cells[0], [_link(cell) for cell in cells[1:] if cell]


def _link(cell: str) -> tuple[str, Any]:
    other, colon, weight = cell.partition(":")
    if not other:
        raise InputError(f"The link {quoted(cell)} names no node. Write it like a:0.5, with no space.")
    try:
        return other.strip(), float(weight) if colon else 1.0
    except ValueError:
        raise InputError(f"The weight in {quoted(cell)} is not a number. Write it like 2, 0.5 or 1e-3.") from None


def _from_json(text: str) -> tuple[str, object, list[tuple[str, Any]]]:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not valid JSON ({error}).") from None
    node, label, links = record.pop("node", None), record.pop("label", None), record.pop("links", None) or []
    if record:
        raise InputError(f"The key {quoted(next(iter(record)))} is unknown. An example line is {_JSON_FORM}")
    values = (
        [node, *links.values()] if isinstance(links, dict) else [node, *links] if isinstance(links, list) else [None]
    )
    if not all(isinstance(value, str | int | float) for value in values) or isinstance(label, list | dict):
        raise InputError(f"The node, its label or its links are of the wrong kind. An example line is {_JSON_FORM}")
    weights = links if isinstance(links, dict) else dict.fromkeys(links, 1.0)
    label = str(label).lower() if isinstance(label, bool) else label
    return normalised(str(node)), label, [(normalised(str(other)), weight) for other, weight in weights.items()]
