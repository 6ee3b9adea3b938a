"""A whole graph with node attributes, before any of it is hidden."""

import hashlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices, Mask, read_only
from graphtron.completion.direction import MIRRORED, OneWay, one_way_sign
from graphtron.errors import InputError, check_type, look_up, warn
from graphtron.graphs import Arcs, Graph
from graphtron.graphs.arcs import check_weights, is_mirrored, without_loops
from graphtron.graphs.attribute_values import Categories as Categories
from graphtron.graphs.classes import hashable
from graphtron.graphs.conversion import arcs_of, networkx_nodes
from graphtron.phrases import counted, kind_of, normalised, quoted

MOST_NODES = 2_000  # Every pair is scored, so time and memory grow with the square.


def rearranged(values: Sequence[Any], positions: Iterable[int]) -> Sequence[Any]:
    taken = [values[at] for at in positions]
    return Categories(taken) if isinstance(values, Categories) else taken


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """A graph with node attributes, before any of it is hidden. It has no weights.

    Parameters
    ----------
    nodes : sequence
        The nodes' names. All arrays follow this order.
    edges : ndarray of bool
        `edges[j, k]` is True if there is an edge from j to k. It is symmetric unless `directed` is True.
    attributes : mapping
        For each attribute's name, one value for each node.
    notes, title
        What was dropped or merged when the graph was read, and its name in exported tables.
    clusters, positions : ndarray, optional
        Used only for sorting and drawing. No method sees them.
    senders : ndarray of bool, optional
        The nodes that the file lists as a source, even if the graph is undirected.
    """

    nodes: Sequence[Hashable]
    edges: Mask
    attributes: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    directed: bool = True
    notes: tuple[str, ...] = ()
    clusters: Indices | None = None
    positions: Floats | None = None
    senders: Mask | None = None
    title: str = ""

    def __post_init__(self) -> None:
        read_only(self.edges)

    @classmethod
    def from_arcs(cls, arcs: Arcs, directed: bool | None = True) -> "Network":
        """Convert the result of `read_arcs`. With `directed=None`, it is directed unless every arc has its reverse."""
        check_size(len(arcs.nodes))
        keep, dropped = without_loops(arcs)
        notes = [*arcs.notes, *dropped]
        if arcs.weights is not None:
            check_weights(arcs, arcs.weights)
            keep &= arcs.weights > 0
            if (arcs.weights[keep] != 1).any():
                notes.append("Completion predicts whether an edge exists, so any weight above 0 counts as one edge.")
        edges = np.zeros((len(arcs.nodes),) * 2, dtype=bool)
        edges[arcs.sources[keep], arcs.targets[keep]] = True
        mirrored = is_mirrored(arcs)
        if directed is None and mirrored and not arcs.from_matrix:
            notes.append(MIRRORED)
        directed = not mirrored if directed is None else bool(directed)
        senders = np.isin(np.arange(len(edges)), arcs.sources)
        network = cls(tuple(arcs.nodes), edges if directed else edges | edges.T, arcs.attributes, directed)
        if repeats := int(np.count_nonzero(keep)) - (int(edges.sum()) if mirrored else network.edge_count):
            notes.append(f"Merged {counted(repeats, 'repeat')} of an edge.")
        return replace(network, notes=tuple(notes), senders=senders)

    @classmethod
    def from_networkx(cls, graph: Any, weight: str | None = "weight", directed: bool | None = None) -> "Network":
        """Convert a networkx graph, with all its node attributes.

        Parameters
        ----------
        graph : networkx graph
        weight : str or None
            The edge attribute with the weights. An edge of weight 0 is dropped. None ignores the weights.
        directed : bool, optional
            By default, a directed graph stays directed unless every arc has its reverse.
        """
        check_type(directed, bool | None, "directed", "True, False or None")
        arcs = Arcs.from_networkx(graph, weight)
        return cls.from_arcs(arcs, directed if graph.is_directed() else False).warned(directed)

    def to_networkx(self) -> Any:
        """Return a `networkx.DiGraph` or `networkx.Graph` with the same nodes, edges and attributes."""
        graph = networkx_nodes(self.nodes, self.attributes, self.directed)
        graph.add_edges_from((self.nodes[j], self.nodes[k]) for j, k in np.argwhere(self.edges).tolist())
        return graph

    @cached_property
    def one_way(self) -> OneWay | None:
        """Evidence that the file lists undirected edges in one direction only, or None."""
        return one_way_sign(self.nodes, self.edges) if self.directed and self.senders is not None else None

    def warned(self, directed: bool | None) -> "Network":
        """Give a warning if `one_way` has evidence and `directed` is None. Return the network, with it as a note."""
        if directed is None and self.one_way is not None:
            return replace(self, notes=(*self.notes, warn(self.one_way.warning)))
        return self

    @property
    def edge_count(self) -> int:
        """The number of edges. An undirected edge counts once."""
        return int(self.edges.sum()) // (1 if self.directed else 2)

    def without(self, columns: Iterable[str]) -> "Network":
        """Return a copy without these attributes."""
        dropped = set(one_or_many(columns))
        return replace(
            self, attributes={name: values for name, values in self.attributes.items() if name not in dropped}
        )

    def with_categories(self, columns: Iterable[str]) -> "Network":
        """Return a copy in which the numbers in these attributes are category codes, with no order or size."""
        coded = {name: Categories(self.attributes[name]) for name in map(self.column, one_or_many(columns))}
        return replace(self, attributes={**self.attributes, **coded})

    def column(self, name: str) -> str:
        """Return the exact name of an attribute, from its name in any letter case."""
        columns = {str(column).casefold(): column for column in self.attributes}
        exact = isinstance(name, Hashable) and name in self.attributes
        return name if exact else look_up(columns, str(name).casefold(), "column in the node table")

    def indices(self, nodes: Iterable[Hashable]) -> Indices:
        """Return the positions of the nodes with these names. Names from a file are text, so 7 also finds "7"."""
        return positions_of(self.nodes, nodes)

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"<Network: {counted(len(self.nodes), 'node')}, {counted(self.edge_count, kind + ' edge')}>"


def positions_of(names: Sequence[Hashable], nodes: Iterable[Hashable]) -> Indices:
    if not np.iterable(nodes):
        raise InputError(f"The nodes must come as a list, but they are {kind_of(nodes)}.")
    index = {node: position for position, node in enumerate(names)}
    positions = []
    for node in nodes:
        if (position := index.get(hashable(node), index.get(normalised(str(node))))) is None:
            raise InputError(f"{quoted(node)} is not a node of this graph.")
        positions.append(position)
    return np.array(positions, dtype=int)


def as_network(graph: Any, directed: bool | None = None) -> Network:
    """What every public function of completion does with its graph: any other form becomes a `Network`."""
    if isinstance(graph, Network):
        return graph
    if isinstance(graph, Graph):
        check_size(graph.node_count)
        arcs = Arcs(graph.nodes, *graph.edges(), graph.attributes, graph.notes)
        return replace(Network.from_arcs(arcs, directed=False), positions=graph.positions)
    arcs, may_be_directed = arcs_of(graph)
    return Network.from_arcs(arcs, directed if may_be_directed else False).warned(directed)


def recorded_inputs(network: Network) -> dict[str, Any]:
    """What identifies the network in the record file of a study."""
    columns = {name: np.array(values, dtype=object).tolist() for name, values in network.attributes.items()}
    digest = hashlib.sha256(np.packbits(network.edges).tobytes() + ascii((network.directed, columns)).encode())
    coded = [str(name) for name, values in network.attributes.items() if isinstance(values, Categories)]
    return {"graph": digest.hexdigest(), "categories": coded or None}


def one_or_many(names: Any) -> list[Any]:
    """A lone name is not a list of letters."""
    if names is None:
        return []
    return list(map(hashable, names if np.iterable(names) and not isinstance(names, str) else [names]))


def check_size(node_count: int) -> None:
    if node_count > MOST_NODES:
        raise InputError(
            f"The graph has {node_count:,} nodes. Completion scores every pair, so it takes up to {MOST_NODES:,}. "
            "You can still find its missing links (graphtron links, or predict_links in Python)."
        )
