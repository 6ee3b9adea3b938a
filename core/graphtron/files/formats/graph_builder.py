"""Nodes and edges as graph formats list them, one record each, with any named values."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import count, islice

import numpy as np

from graphtron.arrays import Floats
from graphtron.errors import InputError
from graphtron.files.parsed_graph import NONE, ParsedGraph, ReaderChoices, usable_positions, with_direction
from graphtron.files.source import File
from graphtron.files.tables.numbers import is_number, read_weights, sign_notes
from graphtron.graphs import Arcs
from graphtron.graphs.headings import WEIGHT, heading_key
from graphtron.graphs.missing import looks_missing
from graphtron.phrases import counted, listed, normalised, quoted

Values = Mapping[str, str]
_NOT_DATA = {"id", "key", "name", "sharedname", "suid", "selected"}  # Of an edge.


class Records:
    def __init__(self, file: File) -> None:
        self.file = file
        self.directed: bool | None = None  # For the edges that do not say. None if the file does not say either.
        self.nodes: dict[str, Values] = {}
        self.places: dict[str, tuple[str | None, str | None]] = {}
        self.node_defaults: dict[str, str] = {}
        self.edge_defaults: dict[str, str] = {}
        self.notes: list[str] = []
        self.unused: dict[str, None] = {}  # The names of values that a reader cannot keep, in order.
        self.ends: list[str] = []
        self._one_way: list[bool | None] = []
        self._edge_values: dict[str, dict[int, str]] = defaultdict(dict)
        self._repeats = 0

    def add_node(self, node: str | None, values: Values) -> None:
        if node is None:
            raise self.file.error(f"node {len(self.nodes) + 1:,} has no id.")
        node = normalised(node)
        if node in self.nodes:
            if self.nodes[node] != values:
                raise self.file.error(f"two nodes have the id {quoted(node)}, with different values.")
            self._repeats += 1
        self.nodes[node] = values
        self.file.check(len(self.nodes), "nodes")

    def add_edge(self, source: str | None, target: str | None, values: Values, directed: bool | None = None) -> None:
        number = len(self._one_way)
        if source is None or target is None:
            raise self.file.error(f"edge {number + 1:,} has no {'source' if source is None else 'target'}.")
        self.file.check(number + 1, "edges")
        self.ends += normalised(source), normalised(target)
        self._one_way.append(directed)
        for name, value in values.items():
            self._edge_values[name][number] = value

    def parsed(self, kind: str, choices: ReaderChoices) -> ParsedGraph:
        if self._repeats:
            self.notes.append(f"Skipped {counted(self._repeats, 'repeat')} of a node.")
        index = defaultdict(count(len(self.nodes)).__next__, zip(self.nodes, count()))
        ends = np.fromiter(map(index.__getitem__, self.ends), dtype=np.int32, count=len(self.ends))
        if strays := list(islice(index, len(self.nodes), None)):
            if self.nodes:
                examples = listed(map(quoted, strays), len(strays), most=5)
                self.notes.append(f"Added {counted(len(strays), 'node')} that only edges name: {examples}.")
            self.nodes |= {node: {} for node in strays}
        names = dict.fromkeys([*(name for values in self.nodes.values() for name in values), *self.node_defaults])
        self.file.check(len(names) * len(index), "cells")
        attributes = {
            normalised(name): [
                normalised(values.get(name, self.node_defaults.get(name, ""))) or None for values in self.nodes.values()
            ]
            for name in names
        }
        weights = self._weights(choices)
        if self.unused:
            self.notes.append(f"Not used: {listed(map(quoted, self.unused), len(self.unused), most=8)}.")
        arcs = Arcs(list(index), ends[::2], ends[1::2], weights, attributes, tuple(self.notes))
        said = [self.directed if one_way is None else one_way for one_way in self._one_way]
        one_way = (
            np.array([each is not False for each in said]) if any(each is not None for each in said) else self.directed
        )
        return replace(with_direction(arcs, kind, one_way), positions=self._positions())

    def _weights(self, choices: ReaderChoices) -> Floats | None:
        given = {name: Counter(map(str.strip, values.values())) for name, values in self._edge_values.items()}
        for name, value in self.edge_defaults.items():
            counts = given.setdefault(name, Counter())
            counts[value.strip()] += len(self._one_way) - counts.total()
        numeric = [
            name
            for name, values in given.items()
            if name != NONE and any(map(is_number, values))
            if heading_key(name) == "weight"
            or all(is_number(word) or not word or looks_missing(word) for word in values)
        ]
        guess = next((name for key in WEIGHT for name in numeric if heading_key(name) == key), NONE)
        name = choices.pick("weight", {name: name for name in numeric} | {NONE: "None"}, guess) if numeric else NONE
        if unused := [other for other in given if other != name and heading_key(other) not in _NOT_DATA]:
            every_edge = "Every edge weighs 1. " if name == NONE else ""
            self.notes.append(
                f"{every_edge}Edge attributes not used: {listed(map(quoted, unused), len(unused), most=5)}."
            )
            self.notes += [note for other in unused for note in sign_notes(other, given[other])]
        if name == NONE:
            return None
        if heading_key(name) != "weight":
            self.notes.append(f"The edge attribute {quoted(name)} is read as the weight.")
        # An edge that leaves its weight out has the usual one. A weight that is there but missing is refused.
        values, default = self._edge_values[name], self.edge_defaults.get(name, "1")
        if name not in self.edge_defaults and (absent := len(self._one_way) - len(values)):
            self.notes.append(f"Gave the weight 1 to {counted(absent, 'edge')} without one.")

        def refuse(cause: str, at: int) -> InputError:
            return self.file.error(f"on the edge {quoted(self.ends[2 * at])}–{quoted(self.ends[2 * at + 1])}, {cause}")

        return read_weights([values.get(at, default).strip() for at in range(len(self._one_way))], refuse, choices)

    def _positions(self) -> Floats | None:
        given = {normalised(node): place for node, place in self.places.items()}
        places = (given.get(node) or (values.get("x"), values.get("y")) for node, values in self.nodes.items())
        try:
            return usable_positions(np.array([(float(x or ""), float(y or "")) for x, y in places]))
        except ValueError:
            return None


def named_by(parsed: ParsedGraph, attribute: str) -> ParsedGraph:
    """For formats that only number their nodes: each takes its name, provided that all have one of their own."""
    arcs = parsed.arcs
    names = arcs.attributes.get(attribute)
    if names is None:
        return parsed
    if None in names or len(set(names)) < len(names):
        return parsed.noting(f"The nodes keep their numbers, since each needs a different {attribute}.")
    # One or two names, left among the attributes, would pass for classes.
    attributes = arcs.attributes if len(names) > 2 else {k: v for k, v in arcs.attributes.items() if k != attribute}
    return replace(parsed, arcs=replace(arcs, nodes=names, attributes=attributes), ids=arcs.nodes)
