"""The graph that every learner runs on."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices, read_only
from graphtron.errors import InputError
from graphtron.graphs.arcs import Arcs, undirected
from graphtron.graphs.conversion import arcs_of, from_matrix, networkx_nodes
from graphtron.phrases import counted, quoted


class Graph:
    """An immutable, sparse, undirected graph with named nodes, positive weights and no loops.

    Make one with `from_networkx`, `from_scipy`, `graphtron.generate` or `graphtron.read_graph`.

    Parameters
    ----------
    arcs : Arcs, or any form of graph that `run` takes
    positions : array of shape (nodes, 2), optional
        Where to draw each node.

    Examples
    --------
    >>> graph = Graph.from_scipy([[0, 2, 0], [2, 0, 1], [0, 1, 0]])
    >>> graph
    <Graph: 3 nodes, 2 edges>
    >>> graph.degrees
    array([2., 3., 1.])
    """

    def __init__(self, arcs: Arcs, positions: Floats | None = None) -> None:
        arcs = arcs if isinstance(arcs, Arcs) else arcs_of(arcs)[0]
        if not len(arcs.nodes):
            raise InputError("The graph has no nodes.")
        adjacency, notes = undirected(arcs)
        self._csr = tuple(map(read_only, (adjacency.data, adjacency.indices, adjacency.indptr)))
        self._nodes = arcs.nodes if isinstance(arcs.nodes, range) else tuple(arcs.nodes)
        self._attributes = {name: tuple(values) for name, values in arcs.attributes.items()}
        self._notes = (*arcs.notes, *notes)
        self._positions = None if positions is None else read_only(np.array(positions, dtype=float))

    @classmethod
    def from_networkx(cls, graph: Any, weight: str | None = "weight") -> "Graph":
        """Make a `Graph` from a networkx graph, keeping the names, order and attributes of its nodes.

        Parameters
        ----------
        graph : networkx graph
        weight : str or None
            The edge attribute that holds the weights. None ignores the weights.
        """
        return cls(Arcs.from_networkx(graph, weight))

    @classmethod
    def from_scipy(cls, matrix: Any) -> "Graph":
        """Make a `Graph` from an adjacency matrix. The nodes are named 0 … n − 1, in the order of the rows.

        Parameters
        ----------
        matrix : square matrix, sparse or dense
            A DataFrame's columns are matched to its rows by name.
        """
        return cls(from_matrix(matrix))

    def to_networkx(self) -> Any:
        """A `networkx.Graph` with the same nodes, attributes and weights."""
        graph = networkx_nodes(self._nodes, self._attributes, directed=False)
        edges = zip(*(part.tolist() for part in self.edges()), strict=True)
        graph.add_weighted_edges_from((self._nodes[j], self._nodes[k], weight) for j, k, weight in edges)
        return graph

    @property
    def nodes(self) -> Sequence[Hashable]:
        """The names. Every array in the library follows this order."""
        return self._nodes

    @property
    def node_count(self) -> int:
        """The number of nodes."""
        return len(self._nodes)

    @property
    def edge_count(self) -> int:
        """The number of edges, each counted once."""
        return len(self._csr[0]) // 2

    @property
    def adjacency(self) -> sparse.csr_array:
        """The symmetric weight matrix. It is read-only, so copy it before changing it."""
        matrix = sparse.csr_array(self._csr, shape=(self.node_count, self.node_count))
        matrix.has_canonical_format = True
        return matrix

    @property
    def rows(self) -> tuple[Indices, Indices, Floats]:
        """The row starts, neighbours and weights of the CSR matrix, for use in a loop.

        They are unsigned because numba then skips its check for negative indices, which halves a long run.
        """
        weights, neighbours, starts = self._csr
        return starts.view(f"u{starts.itemsize}"), neighbours.view(f"u{neighbours.itemsize}"), weights

    @property
    def attributes(self) -> Mapping[str, Sequence[Any]]:
        """For each attribute name, one value for each node; None where a node has none."""
        return MappingProxyType(self._attributes)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was dropped, merged or assumed while the graph was read."""
        return self._notes

    @property
    def positions(self) -> Floats | None:
        """Coordinates, if the graph has natural ones."""
        return self._positions

    @property
    def degrees(self) -> Floats:
        """Each node's total edge weight."""
        return self._degrees.copy()

    @cached_property
    def _degrees(self) -> Floats:
        return np.asarray(self.adjacency.sum(axis=1))

    def edges(self) -> tuple[Indices, Indices, Floats]:
        """Each edge once: the lower end's position, the higher end's, and the weight."""
        upper = sparse.triu(self.adjacency, format="coo")
        return upper.row, upper.col, upper.data

    def indices(self, nodes: Iterable[Hashable]) -> Indices:
        """The positions of the named nodes; −1 for a name that the graph does not have."""
        if isinstance(self._nodes, range) and isinstance(nodes, np.ndarray) and nodes.dtype.kind in "iu":
            return np.where((nodes >= 0) & (nodes < self.node_count), nodes.astype(np.int64, copy=False), -1)
        return np.array(
            [self._index.get(node, -1) if type(node).__hash__ is not None else -1 for node in nodes], dtype=np.int64
        )

    def index(self, node: Hashable) -> int:
        """The position of one node in `nodes`. Raises `InputError` if the graph has no such node."""
        if node not in self._index:
            raise InputError(f"{quoted(node)} is not a node of this graph.")
        return self._index[node]

    def neighbours(self, node: Hashable) -> dict[Hashable, float]:
        """The neighbours of a node, by name, each with the weight of its edge to that node."""
        weights, neighbours, starts = self._csr
        i = self.index(node)
        row = slice(starts[i], starts[i + 1])
        return {self._nodes[j]: a_ij for j, a_ij in zip(neighbours[row].tolist(), weights[row].tolist(), strict=True)}

    @cached_property
    def _index(self) -> dict[Hashable, int]:
        return {node: position for position, node in enumerate(self._nodes)}

    def __repr__(self) -> str:
        return f"<Graph: {counted(self.node_count, 'node')}, {counted(self.edge_count, 'edge')}>"


def as_graph(graph: Any) -> Graph:
    """What every public function does with its graph: a `Graph` stays, and any other form becomes one."""
    return graph if isinstance(graph, Graph) else Graph(graph)
