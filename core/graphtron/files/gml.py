"""GML: keys with values, nested in brackets.

Published files have ids that are text, words without quotes, and repeated edges with no flag to announce them. Each of
these stops igraph's parser or networkx's.
"""

import html
import re
from collections.abc import Iterator

from graphtron.files.reading import Choices, Reading
from graphtron.files.records import Records, named_by
from graphtron.files.source import File
from graphtron.phrases import quoted

_STRING = r'"[^"]*+(?:(?<=\\)"(?![ \t]*+[\]\n])[^"]*+)*+"'
_TOKEN = re.compile(rf'\s*+(?:([^\s\[\]"#]++)\s*+(\[|{_STRING}|[^\s\[\]"]++)|(\])|#.*+|(\S++)|\Z)')
_ENTITY = re.compile(r"&#?\w{1,10};")


def read_gml(file: File, choices: Choices) -> Reading:
    records, graphs = Records(file), 0
    for path, values in _lists(file):
        if path == ["graph", "edge"]:
            values.pop("id", None)
            values.pop("key", None)
            directed = {"0": False, "1": True}.get(values.pop("directed", ""))
            records.add_edge(values.pop("source", None), values.pop("target", None), _flat(values), directed)
        elif path == ["graph", "node"]:
            node = values.pop("id", values.get("label"))
            if node is not None and "graphics.x" in values:
                records.places[node] = values["graphics.x"], values.get("graphics.y")
            records.add_node(node, _flat(values))
        elif path == ["graph"]:
            records.directed = values.get("directed", "0").lower() in ("1", "true")
            graphs += 1
    if graphs != 1:
        raise file.error(f"a GML file holds one list called graph, but this one has {graphs}.")
    return named_by(records.reading("GML", choices), "label")


def _lists(file: File) -> Iterator[tuple[list[str], dict[str, str]]]:
    """Each list as it closes: the keys that lead to it, and its values."""
    text = file.lines()
    path: list[str] = []
    stack: list[dict[str, str]] = [{}]
    for token in _TOKEN.finditer(text):
        key, value, closing, stray = token.groups()
        if value == "[":
            path.append(key.lower())
            stack.append({})
            file.check(len(path), "levels of nesting")
        elif key:
            stack[-1][key] = _unquoted(value) if value[0] == '"' else value
        elif closing and path:
            values = stack.pop()
            yield path, values
            if path.pop() == "graphics":
                stack[-1] |= {f"graphics.{axis}": values[axis] for axis in "xy" if axis in values}
        elif closing or stray:
            line = text.count("\n", 0, token.end()) + 1
            raise file.error(f"the GML is broken at {quoted(closing or stray)}.", line, "line")
    if path:
        raise file.error(f"the GML ends too early: {quoted(path[-1] + ' [')} is never closed.")


def _unquoted(value: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), value[1:-1].replace('\\"', '"'))


def _flat(values: dict[str, str]) -> dict[str, str]:
    values.pop("graphics.x", None)
    values.pop("graphics.y", None)
    return values
