"""A labelled graph, and its JSON. Workspace files and links hold that JSON, so changing it needs a new version."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import msgspec
import numpy as np

from graphtron.arrays import Floats
from graphtron.errors import InputError
from graphtron.graphs import AnyLabels, Arcs, Graph, Labeling, Labels
from graphtron.graphs.missing import is_missing
from graphtron.phrases import counted

# Version 2 adds more than two classes, and 3 a list of known pairs. The oldest that can hold the content is written.
VERSION = 3
_FARTHEST = 1e15

Position = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
_Coordinate = Annotated[float, msgspec.Meta(ge=-_FARTHEST, le=_FARTHEST)]
_Value = str | int | float | bool | None


class _Positions(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    x: list[_Coordinate]
    y: list[_Coordinate]
    stretch: bool = False


class GraphRecord(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The fields are described in docs/reference/saved-files.md."""

    title: str
    nodes: list[str | int]
    labels: list[Annotated[int, msgspec.Meta(ge=-1, lt=2**31)]]
    sources: list[Position]
    targets: list[Position]
    weights: list[float] | None = None
    directed: bool = False
    classes: Annotated[tuple[str, ...], msgspec.Meta(min_length=2)] = ("+1", "-1")
    attributes: dict[str, list[_Value]] = {}
    positions: _Positions | None = None

    @classmethod
    def of(
        cls, title: str, arcs: Arcs, labels: AnyLabels, xy: Floats | None, stretch: bool = False, directed: bool = False
    ) -> "GraphRecord":
        return cls(
            title,
            [int(node) if isinstance(node, int | np.integer) else str(node) for node in arcs.nodes],
            labels.numbers.tolist(),
            arcs.sources.tolist(),
            arcs.targets.tolist(),
            None if arcs.weights is None else _numbers(arcs.weights),
            directed,
            labels.classes,
            {str(name): list(map(plain_value, values)) for name, values in arcs.attributes.items()},
            None if xy is None else _Positions(_numbers(xy[:, 0]), _numbers(xy[:, 1]), stretch),
        )

    @property
    def version(self) -> int:
        """The oldest format that can hold it, so that older releases open as much as they can."""
        return 2 if len(self.classes) > 2 else 1


@dataclass(frozen=True, eq=False)
class Scene:
    """A graph with its labels, a title and positions: what a page shows, a link holds and a workspace file saves."""

    graph: Graph
    labels: AnyLabels
    title: str = "Graph"
    positions: Floats | None = None  # Where to draw each node. None without a layout, as for a very large graph.
    directed: bool = False
    listed_arcs: Arcs | None = None  # As they were read from a file or a link, since completion needs their direction.
    # The rest is not saved.
    source: str = ""  # A built-in graph's name, or what a link calls the graph. When it changes, the player restarts.
    about: str = ""
    settings: Mapping[str, Any] | None = None  # Only a built-in graph has them.

    @classmethod
    def unlabelled(cls, title: str, arcs: Arcs, positions: Floats | None, directed: bool) -> "Scene":
        labels = Labeling(np.zeros(len(arcs.nodes), np.int8))
        return cls(Graph(arcs, positions), labels, title, positions, directed, arcs)

    @cached_property
    def arcs(self) -> Arcs:
        """The arcs as they were listed, or else each edge once. Showing a scene does not need them."""
        if self.listed_arcs is not None:
            return self.listed_arcs
        sources, targets, weights = self.graph.edges()
        attributes = dict(self.graph.attributes)
        return Arcs(self.graph.nodes, sources, targets, None if np.all(weights == 1) else weights, attributes)

    @property
    def stretch(self) -> bool:
        """Whether a picture may stretch the positions. A computed layout has no true proportions."""
        return self.graph.positions is None

    @property
    def labeling(self) -> Labeling:
        """For work that needs two classes. Of more than two, the first is set against the rest."""
        return self.labels.first_against_rest() if isinstance(self.labels, Labels) else self.labels

    @property
    def is_built_in(self) -> bool:
        return self.settings is not None

    @property
    def described(self) -> str:
        """The graph's name in an exported table: a built-in graph with its settings, or else the title."""
        if self.settings is None:
            return self.title
        return " ".join([self.source, *(f"{key}={value}" for key, value in self.settings.items())])

    def to_record(self) -> GraphRecord:
        positions = self.positions if self.stretch else self.graph.positions
        return GraphRecord.of(self.title, self.arcs, self.labels, positions, self.stretch, self.directed)

    @classmethod
    def from_record(cls, record: GraphRecord) -> "Scene":
        _check(record)
        size, place = len(record.nodes), record.positions
        nodes: Sequence[Hashable] = range(size) if record.nodes == list(range(size)) else record.nodes
        sources, targets = (np.array(ends, dtype=np.int32) for ends in (record.sources, record.targets))
        weights = None if record.weights is None else np.array(record.weights, dtype=float)
        arcs = Arcs(nodes, sources, targets, weights, record.attributes)
        positions = np.array([place.x, place.y], dtype=float).T if place else None
        graph = Graph(arcs, None if place and place.stretch else positions)
        numbers, classes = np.array(record.labels), record.classes
        labels = Labels(classes, numbers - 1) if len(classes) > 2 else Labeling(numbers, classes[0], classes[1])
        return cls(graph, labels, record.title, positions, record.directed, arcs)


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
    low, high = (0, len(record.classes)) if len(record.classes) > 2 else (-1, 1)
    if not low <= min(record.labels, default=0) <= max(record.labels, default=0) <= high:
        raise InputError(f"'labels' must hold whole numbers from {low} to {high}.")
    _check_lengths(record.attributes, size, "node")
    _check_lengths({"targets": record.targets, "weights": record.weights}, len(record.sources), "source")
    if max(record.sources + record.targets, default=-1) >= size:
        raise InputError(f"an edge ends at a position past the {counted(size, 'node')}.")


def _check_lengths(lists: Mapping[str, Any], size: int, noun: str) -> None:
    for name, values in lists.items():
        if values is not None and len(values) != size:
            raise InputError(f"{name!r} has {counted(len(values), 'entry', 'entries')} for {counted(size, noun)}.")
