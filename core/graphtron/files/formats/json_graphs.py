"""JSON as networkx, D3, graphology, vis.js and Cytoscape write it."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from graphtron.files.formats.graph_builder import Records, named_by
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.source import File
from graphtron.files.tables.cells import from_rows
from graphtron.files.tables.table_kinds import read_layout
from graphtron.phrases import listed, quoted

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')
_IDS = ("id", "key", "Id", "ID", "_id")
_ENDS = (("source", "target"), ("from", "to"), ("Source", "Target"), ("src", "dst"), ("sourceID", "targetID"))
_END_KEYS = frozenset(key for pair in _ENDS for key in pair)
_NON_NUMBERS = {"NaN": "NaN", "Infinity": "Infinity", "-Infinity": "-Infinity"}
_WRAPPERS = ("data", "attributes", "metadata", "properties")
_NESTED = (*_WRAPPERS, "position")  # The objects inside a node that are read.
_EDGE_FLAGS = frozenset(("directed", "undirected"))


class _Numeral(str):
    """A number, kept as it was written."""

    __slots__ = ()


def read_json(file: File, choices: ReaderChoices) -> ParsedGraph:
    top = _parse(file)
    if isinstance(top, list) and top and all(isinstance(row, list) for row in top):
        grid = from_rows(file, ([_text(cell) or "" for cell in row] for row in top))
        if len(grid):
            parsed = read_layout(grid, choices)
            return replace(parsed, format=f"{parsed.format} in JSON")
    graph = _unwrapped(top)
    kind, nodes, edges = _parts(file, graph)
    records = Records(file)
    if isinstance(graph, dict):
        declared = graph["options"].get("type") if isinstance(graph.get("options"), dict) else None
        directed = graph.get("directed", {"directed": True, "undirected": False}.get(str(declared)))
        records.directed = directed if isinstance(directed, bool) else None

    ids = [_id(node) for node in nodes]
    ends = [_ends(edge) for edge in edges]
    named = [end for pair in ends for end in pair]
    nameless = bool(ids) and all(node is None for node in ids)
    if nameless:
        spellings = ([_text(node.get(key)) for node in nodes] for key in ("name", "label", "index"))
        ids = next((names for names in spellings if _cover(names, named)), [str(at) for at in range(len(nodes))])
    # networkx 1 wrote the graph's own attributes as a list, and links by position whatever the ids.
    old = isinstance(graph, dict) and isinstance(graph.get("graph"), list)
    if old or not set(ids).issuperset(named):
        places = {str(at): node for at, node in enumerate(ids)}
        if all(isinstance(end, _Numeral) and end in places for end in named):
            ends = [(places[source or ""], places[target or ""]) for source, target in ends]
            records.notes.append("The links name their nodes by position in the list of nodes.")

    for identity, node in zip(ids, nodes, strict=True):
        records.add_node(identity and str(identity), _values(node))
        records.unused |= dict.fromkeys(
            key for key, value in node.items() if isinstance(value, dict) and key not in _NESTED
        )
        if identity is not None and isinstance(place := node.get("position"), dict):
            records.places[identity] = _text(place.get("x")), _text(place.get("y"))
    for (source, target), edge in zip(ends, edges, strict=True):
        values = {} if edge.keys() <= _END_KEYS else _values(edge, _END_KEYS | _EDGE_FLAGS, null="null")
        directed = False if edge.get("undirected") is True else edge.get("directed")
        records.add_edge(
            source and str(source), target and str(target), values, directed if isinstance(directed, bool) else None
        )
    parsed = records.parsed(kind, choices)
    return named_by(parsed, "name") if nameless else parsed


def _parse(file: File) -> Any:
    text = file.exact_text
    bare = np.frombuffer(_STRING.sub("", text).encode(), dtype=np.uint8) | 32  # Which turns [ and ] into { and }.
    opens = bare[(bare == ord("{")) | (bare == ord("}"))] == ord("{")
    file.check(int(np.cumsum(2 * opens.astype(np.int8) - 1, dtype=np.int32).max(initial=0)), "levels of nesting")
    file.check(int(opens.sum()), "lists and objects")
    file.check(int(np.count_nonzero(bare == ord(","))), "cells")
    try:
        return json.loads(
            text, parse_int=cache(_Numeral), parse_float=_Numeral, parse_constant=_NON_NUMBERS.get, strict=False
        )
    except json.JSONDecodeError as error:
        raise file.error(f"the JSON is broken ({error.msg}, at letter {error.colno}).", error.lineno, "line") from None


def _unwrapped(top: Any) -> Any:
    """The JSON Graph Format, among others, puts the graph one level down."""
    if isinstance(top, dict) and not top.keys() & {"nodes", "links", "edges", "elements"}:
        for value in top.values():
            inner = value[0] if isinstance(value, list) and len(value) == 1 else value
            if isinstance(inner, dict) and inner.keys() & {"nodes", "elements"}:
                return inner
    return top


def _parts(file: File, graph: Any) -> tuple[str, list[dict[str, Any]], list[dict[str, Any]]]:
    kind = "Node-link JSON"
    if isinstance(graph, dict) and "elements" in graph:
        kind, graph = "Cytoscape JSON", graph["elements"]
    if isinstance(graph, list) and graph and all(isinstance(item, dict) for item in graph):
        items = [(None in _ends(item) or item.get("group") == "nodes", item) for item in graph]
        if kind == "Cytoscape JSON" or not all(is_node for is_node, _ in items):
            return kind, [item for is_node, item in items if is_node], [item for is_node, item in items if not is_node]
    if isinstance(graph, dict):
        nodes = list(_items(graph.get("nodes", graph.get("vertices")), ("id",)))
        if isinstance(lists := graph.get("adjacency"), list) and len(lists) == len(nodes):
            pairs = (
                (node, other) for node, others in zip(nodes, lists, strict=True) for other in _items(others, ("id",))
            )
            return kind, nodes, [{**other, "source": _id(node), "target": _id(other)} for node, other in pairs]
        for key in ("links", "edges", "arcs"):
            if isinstance(graph.get(key), list | dict) and (graph[key] or not graph.get("edges")):
                return kind, nodes, list(_items(graph[key], ("source", "target", "weight")))
        if kind == "Cytoscape JSON":
            return kind, nodes, []
        if graph and "nodes" not in graph and all(_is_list_of_names(value) for value in graph.values()):
            edges = [{"source": node, "target": other} for node, others in graph.items() for other in others]
            return "Adjacency lists in JSON", [{"id": node} for node in graph], edges
    found = f" Its keys are {listed(map(quoted, graph), len(graph))}." if isinstance(graph, dict) and graph else ""
    raise file.error(f'this JSON holds no graph: it needs "nodes" with "links" or "edges", or "elements".{found}')


def _items(listing: Any, fields: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    """Objects, whether they come in a list, keyed by their ids, or as bare values for these fields."""
    if isinstance(listing, dict):
        yield from ({"id": key, **(item if isinstance(item, dict) else {})} for key, item in listing.items())
    for item in listing if isinstance(listing, list) else ():
        cells = item if isinstance(item, list) else [item]
        extras = cells[-1] if cells and isinstance(cells[-1], dict) else {}
        yield item if extras is item else dict(zip(fields, cells[: len(cells) - bool(extras)], strict=False)) | extras


def _is_list_of_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


def _cover(names: list[str | None], ends: list[str | None]) -> bool:
    return None not in names and len(set(names)) == len(names) and set(ends) <= set(names)


def _core(item: dict[str, Any]) -> dict[str, Any]:
    data = item.get("data")
    return {**data, **item} if isinstance(data, dict) else item


def _id(node: dict[str, Any]) -> str | None:
    core = _core(node)
    return next((_text(core[key]) for key in _IDS if key in core), None)


def _ends(edge: dict[str, Any]) -> tuple[str | None, str | None]:
    """After a simulation, D3 has put the nodes themselves at the ends."""
    core = _core(edge)
    pair = next(((core.get(one), core.get(other)) for one, other in _ENDS if one in core), (None, None))
    source, target = (_id(end) or _text(end.get("index")) if isinstance(end, dict) else _text(end) for end in pair)
    return source, target


def _values(item: dict[str, Any], skipped: frozenset[str] = frozenset(), null: str | None = None) -> dict[str, str]:
    inner = [item[key] for key in _WRAPPERS if isinstance(item.get(key), dict)]
    is_cytoscape = isinstance(item.get("data"), dict) and item.get("group", "nodes") in ("nodes", "edges")
    outer = (
        {key: item[key] for key in item.keys() & {"classes"}}
        if is_cytoscape and "id" not in item and "source" not in item
        else item
    )
    return {
        key: str(text)
        for source in (outer, *inner)
        for key, value in source.items()
        if not isinstance(value, dict)
        and key not in ("id", "index")
        and (text := null if value is None else _text(value)) is not None
        if key not in skipped and not (key in _IDS and text == _id(item))
    }


def _text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list):
        return f"({', '.join(_text(each) or '' for each in value)})"
    return json.dumps(value)
