"""GML: keys with values, nested in brackets.

Published files have ids that are text, words without quotes, and repeated edges with no flag to announce them. Each of
these stops igraph's parser or networkx's.
"""

import html
import re
from collections.abc import Iterator

from graphtron.files.formats.graph_builder import Records, named_by
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.source import File
from graphtron.phrases import listed, quoted

_STRING = r'"[^"]*+(?:(?<=\\)"(?![ \t]*+[\]\n])[^"]*+)*+"'
_TOKEN = re.compile(rf'\s*+(?:([^\s\[\]"#]++)\s*+(\[|{_STRING}|[^\s\[\]"]++)|(\])|#.*+|(\S++)|\Z)')
_LIST_START = "_networkx_list_start"  # networkx writes it before a list of one value.
_ENTITY = re.compile(r"&#?\w{1,10};")


def read_gml(file: File, choices: ReaderChoices) -> ParsedGraph:
    records, graphs = Records(file), 0
    repeated: dict[str, None] = {}
    for path, values in _lists(file, repeated):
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
        elif len(path) == 3 and path[1] in ("node", "edge") and not path[2].endswith("graphics"):
            records.unused[path[2]] = None
    if repeated:
        keys = listed(map(quoted, repeated), len(repeated))
        records.notes.append(f"A key that is repeated in one node or edge is read as one list of its values: {keys}.")
    if graphs != 1:
        raise file.error(f"a GML file holds one list called graph, but this one has {graphs}.")
    return named_by(records.parsed("GML", choices), "label")


def _lists(file: File, repeated: dict[str, None]) -> Iterator[tuple[list[str], dict[str, str]]]:
    """Each list as it closes: the keys that lead to it, and its values. `repeated` gathers repeated keys."""
    text = file.lines()
    path: list[str] = []
    stack: list[dict[str, str]] = [{}]
    several: dict[tuple[int, str], list[str]] = {}  # By depth and key.
    for token in _TOKEN.finditer(text):
        key, value, closing, stray = token.groups()
        if value == "[":
            path.append(key.lower())
            stack.append({})
            file.check(len(path), "levels of nesting")
        elif key:
            value = _unquoted(value) if value[0] == '"' else "nan" if value == "NAN" else value
            if stack[-1].setdefault(key, value) != value:
                several.setdefault((len(path), key), [stack[-1][key]]).append(value)
        elif closing and path:
            values = stack.pop()
            for depth, name in [place for place in several if place[0] == len(path)]:
                items = [item for item in several.pop((depth, name)) if item != _LIST_START]
                is_data = path[1:] in (["node"], ["edge"]) and name not in ("id", "source", "target")
                values[name] = f"({', '.join(items)})" if is_data and len(items) > 1 else items[-1]
                if path[1:] in (["node"], ["edge"]) and len(items) > 1:
                    repeated[name] = None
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
