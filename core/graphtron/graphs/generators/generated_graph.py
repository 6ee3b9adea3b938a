"""What a generator returns, and the pieces that generators share."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.settings import Number

MOST_NODES = 20_000


@dataclass(frozen=True, eq=False)
class GeneratedGraph:
    """A graph on the nodes 0 … n − 1, before label noise and random weights."""

    edges: Indices  # One row an edge, each edge once.
    positive: Mask
    positions: Floats | None = None
    weights: Floats | None = None
    classes: tuple[Hashable, Hashable] = (1, -1)
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class ManyClassGraph:
    """The same for more than two classes, with attributes to predict them from."""

    edges: Indices
    codes: Indices  # For each node, the position of its class in `classes`.
    classes: Sequence[str]
    attributes: Mapping[str, Sequence[Any]]
    positions: Floats | None = None
    weights: Floats | None = None
    notes: tuple[str, ...] = ()


def node_count(default: int, low: int = 1) -> Number:
    return Number("nodes", "Nodes", default, "How many nodes the graph has.", low, MOST_NODES)


def edge_array(pairs: Iterable[tuple[int, int]]) -> Indices:
    """Sorted, so that random weights do not depend on the order in which a library lists its edges."""
    return np.unique(np.sort(np.array(list(pairs), dtype=int).reshape(-1, 2), axis=1), axis=0)


def first_half(size: int) -> Mask:
    return np.arange(size) < size / 2


def circle(size: int, start: float = np.pi / 2) -> Floats:
    """Points on the unit circle, anticlockwise from the angle `start`."""
    angles = start + 2 * np.pi * np.arange(size) / size
    return np.column_stack([np.cos(angles), np.sin(angles)]) if size > 1 else np.zeros((size, 2))
