"""A whole graph with node attributes, before any of it is hidden."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices, Mask, read_only
from graphtron.errors import InputError
from graphtron.graphs import Arcs
from graphtron.graphs.arcs import without_loops
from graphtron.phrases import counted, quoted

MOST_NODES = 2_000  # Every pair is scored, so time and memory grow with the square.


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    nodes: Sequence[Hashable]
    edges: Mask  # edges[j, k] is the arc from j to k; symmetric if undirected.
    attributes: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    directed: bool = True
    notes: tuple[str, ...] = ()
    # Only for sorting and drawing. No learner sees them.
    clusters: Indices | None = None
    positions: Floats | None = None

    def __post_init__(self) -> None:
        read_only(self.edges)

    @classmethod
    def from_arcs(cls, arcs: Arcs, directed: bool = True) -> "Network":
        check_size(len(arcs.nodes))
        keep, dropped = without_loops(arcs)
        notes = [*arcs.notes, *dropped]
        if arcs.weights is not None:
            notes.append("Completion predicts whether an edge exists, so any weight above 0 counts as one edge.")
            keep &= arcs.weights > 0
        edges = np.zeros((len(arcs.nodes),) * 2, dtype=bool)
        edges[arcs.sources[keep], arcs.targets[keep]] = True
        network = cls(tuple(arcs.nodes), edges if directed else edges | edges.T, arcs.attributes, directed)
        if repeats := int(np.count_nonzero(keep)) - network.edge_count:
            notes.append(f"Merged {counted(repeats, 'repeat')} of an edge.")
        return replace(network, notes=tuple(notes))

    @classmethod
    def from_networkx(cls, graph: Any) -> "Network":
        """Directed if the graph is. Every node attribute becomes an input."""
        return cls.from_arcs(Arcs.from_networkx(graph, weight=None), graph.is_directed())

    @property
    def edge_count(self) -> int:
        return int(self.edges.sum()) // (1 if self.directed else 2)

    def without(self, columns: Iterable[str]) -> "Network":
        dropped = set(columns)
        return replace(
            self, attributes={name: values for name, values in self.attributes.items() if name not in dropped}
        )

    def indices(self, nodes: Iterable[Hashable]) -> Indices:
        index = {node: position for position, node in enumerate(self.nodes)}
        try:
            return np.array([index[node] for node in nodes], dtype=int)
        except KeyError as error:
            raise InputError(f"{quoted(error.args[0])} is not a node of this graph.") from None

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"<Network: {counted(len(self.nodes), 'node')}, {counted(self.edge_count, kind + ' edge')}>"


def check_size(node_count: int) -> None:
    if node_count > MOST_NODES:
        raise InputError(
            f"The graph has {node_count:,} nodes. Completion scores every pair, so it takes up to {MOST_NODES:,}."
        )
