"""A labelled graph as JSON. Workspace files and links both hold it, so a change here needs a new format version."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from graphtron.arrays import Floats
from graphtron.errors import InputError
from graphtron.graphs import Arcs, Graph, Labeling
from graphtron.graphs.missing import is_missing
from graphtron.phrases import counted

VERSION = 1
_FARTHEST = 1e15

Position = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
_Coordinate = Annotated[float, msgspec.Meta(ge=-_FARTHEST, le=_FARTHEST)]
_Value = str | int | float | bool | None


class _Positions(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    x: list[_Coordinate]
    y: list[_Coordinate]
    stretch: bool = False


class GraphRecord(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The fields are described in docs/how-to/share.md."""

    title: str
    nodes: list[str | int]
    labels: list[Literal[1, -1, 0]]
    sources: list[Position]
    targets: list[Position]
    weights: list[float] | None = None
    directed: bool = False
    classes: tuple[str, str] = ("+1", "-1")
    attributes: dict[str, list[_Value]] = {}
    positions: _Positions | None = None


@dataclass(frozen=True, eq=False)
class SavedGraph:
    title: str
    arcs: Arcs  # As they were read, since completion needs their direction.
    labels: Labeling
    positions: Floats | None = None
    stretch: bool = False  # A computed layout has no true proportions, so a picture may stretch it.
    directed: bool = False
    _graph: Graph | None = field(default=None, repr=False)

    @classmethod
    def of(cls, graph: Graph, labels: Labeling, title: str = "Graph", layout: Floats | None = None) -> "SavedGraph":
        """`layout` serves for a graph without positions of its own."""
        sources, targets, weights = graph.edges()
        arcs = Arcs(graph.nodes, sources, targets, None if np.all(weights == 1) else weights, dict(graph.attributes))
        computed = graph.positions is None
        return cls(title, arcs, labels, layout if computed else graph.positions, computed, _graph=graph)

    @classmethod
    def unlabelled(cls, title: str, arcs: Arcs, positions: Floats | None, directed: bool) -> "SavedGraph":
        return cls(title, arcs, Labeling(np.zeros(len(arcs.nodes), np.int8)), positions, directed=directed)

    @cached_property
    def graph(self) -> Graph:
        return self._graph or Graph(self.arcs, None if self.stretch else self.positions)

    def to_record(self) -> GraphRecord:
        arcs = self.arcs
        positions = None
        if self.positions is not None:
            positions = _Positions(_numbers(self.positions[:, 0]), _numbers(self.positions[:, 1]), self.stretch)
        return GraphRecord(
            self.title,
            [int(node) if isinstance(node, int | np.integer) else str(node) for node in arcs.nodes],
            self.labels.signs.tolist(),
            arcs.sources.tolist(),
            arcs.targets.tolist(),
            None if arcs.weights is None else _numbers(arcs.weights),
            self.directed,
            (self.labels.positive, self.labels.negative),
            {str(name): list(map(plain_value, values)) for name, values in arcs.attributes.items()},
            positions,
        )

    @classmethod
    def from_record(cls, record: GraphRecord) -> "SavedGraph":
        _check(record)
        size, place = len(record.nodes), record.positions
        nodes: Sequence[Hashable] = range(size) if record.nodes == list(range(size)) else record.nodes
        sources, targets = (np.array(ends, dtype=np.int32) for ends in (record.sources, record.targets))
        weights = None if record.weights is None else np.array(record.weights, dtype=float)
        return cls(
            record.title,
            Arcs(nodes, sources, targets, weights, record.attributes),
            Labeling(np.array(record.labels), *record.classes),
            np.array([place.x, place.y], dtype=float).T if place else None,
            bool(place and place.stretch),
            record.directed,
        )


def check_version(version: int) -> None:
    if version > VERSION:
        raise InputError(
            f"it was made by a newer Graphtron Explorer (format {version}; this one reads up to {VERSION}). "
            "Update Graphtron Explorer to open it."
        )


def plain_value(value: Any) -> _Value:
    """An attribute's value in a type that JSON and XML have."""
    value = value.item() if isinstance(value, np.generic) else value
    if not isinstance(value, str) and is_missing(value):
        return None
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if isinstance(value, np.ndarray):
        return str(value.tolist())  # NumPy's own text leaves out the middle of a long one.
    return value if isinstance(value, _Value) else str(value)


def _numbers(values: Floats) -> list[float]:
    """Without ".0" on whole numbers, which keeps a link short."""
    return [int(value) if value.is_integer() and abs(value) < 2**53 else value for value in map(float, values)]


def _check(record: GraphRecord) -> None:
    size, place = len(record.nodes), record.positions
    if len(set(map(str, record.nodes))) < size:
        raise InputError("two nodes have the same name.")
    _check_lengths({"labels": record.labels, "x": place and place.x, "y": place and place.y}, size, "node")
    _check_lengths(record.attributes, size, "node")
    _check_lengths({"targets": record.targets, "weights": record.weights}, len(record.sources), "source")
    if max(record.sources + record.targets, default=-1) >= size:
        raise InputError(f"an edge ends at a position past the {counted(size, 'node')}.")


def _check_lengths(lists: Mapping[str, Any], size: int, noun: str) -> None:
    for name, values in lists.items():
        if values is not None and len(values) != size:
            raise InputError(f"{name!r} has {counted(len(values), 'entry', 'entries')} for {counted(size, noun)}.")
