"""A labelled graph, ready to be shown."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from graphtron.arrays import Floats
from graphtron.files.saved_graph import SavedGraph
from graphtron.graphs import Graph, Labeling
from graphtron.graphs.layout import layout

MOST_NODES_DRAWN = 30_000
MOST_EDGES_DRAWN = 150_000


@dataclass(frozen=True, eq=False)
class Scene:
    source: str  # When this changes, the player goes back to step 0.
    title: str
    about: str
    graph: Graph
    labels: Labeling
    positions: Floats | None  # None if the graph is too large to draw.
    settings: Mapping[str, Any] | None = None  # For a built-in graph, whose name is `source`.
    original: SavedGraph | None = None  # For the visitor's own.

    @property
    def described(self) -> str:
        """For a table that leaves: a built-in graph with its settings, or else the title."""
        if self.settings is None:
            return self.title
        return " ".join([self.source, *(f"{key}={value}" for key, value in self.settings.items())])

    @cached_property
    def saved(self) -> SavedGraph:
        if self.original is None:
            return SavedGraph.of(self.graph, self.labels, self.title, self.positions)
        computed = self.graph.positions is None
        positions = self.positions if computed else self.graph.positions
        return replace(self.original, labels=self.labels, positions=positions, stretch=computed, _graph=self.graph)


def is_drawable(graph: Graph) -> bool:
    return graph.node_count <= MOST_NODES_DRAWN and graph.edge_count <= MOST_EDGES_DRAWN


def positions_if_drawable(graph: Graph) -> Floats | None:
    return layout(graph) if is_drawable(graph) else None
