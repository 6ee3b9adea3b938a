"""A graph whose edges are known, while every other pair may be a missing link."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices, Mask, Signs
from graphtron.completion.network import Network, positions_of
from graphtron.errors import InputError, check_type
from graphtron.files import ParsedGraph, is_source, read
from graphtron.graphs import Arcs, Graph
from graphtron.graphs.arcs import is_networkx, one_way, undirected
from graphtron.graphs.conversion import arcs_of, is_frame
from graphtron.phrases import counted, kind_of, paired_with_itself, quoted

MOST_NODES, MOST_EDGES = 1_000_000, 10_000_000
_FEWEST_TWO_MODE_EDGES = 10  # Fewer may avoid each other's ends by chance.


@dataclass(frozen=True, eq=False, repr=False)
class LinkGraph:
    """A sparse graph to find links in: undirected, directed or two-mode. Make one with `LinkGraph.of`.

    A pair of nodes is stored as one number, its *code*: source × number of nodes + target. In an undirected graph the
    lower position is the source.

    Attributes
    ----------
    nodes, attributes, directed
        The names, one value for each node under each attribute's name, and whether the edges are arcs.
    listed, weights : ndarray
        The codes of the edges as they were given, in order, and their weights divided by the mean weight.
    sides : ndarray or None
        In a two-mode graph, +1 or −1 for each node. A node without edges has 0, and may link to either side.
    answers : mapping
        For the code of each pair that was checked, whether it is an edge.
    """

    nodes: Sequence[Hashable]
    listed: Indices
    weights: Floats
    directed: bool = False
    sides: Signs | None = None
    attributes: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    answers: Mapping[int, bool] = field(default_factory=dict)

    @classmethod
    def of(cls, graph: Any, directed: bool | None = None, two_mode: bool | None = None) -> "LinkGraph":
        """Make one from a path or any form of graph. The parameters are those of `predict_links`."""
        check_type(directed, bool | None, "directed", "True, False or None")
        check_type(two_mode, bool | None, "two_mode", "True, False or None")
        if isinstance(graph, LinkGraph):
            if directed not in (None, graph.directed) or two_mode not in (None, graph.sides is not None):
                raise InputError("A LinkGraph has its kind already. Give directed and two_mode to LinkGraph.of.")
            return graph
        arcs, says_directed = _arcs(graph)
        size = len(arcs.nodes)
        if size > MOST_NODES or len(arcs.sources) > MOST_EDGES:
            raise InputError(
                f"The graph has {counted(size, 'node')} and {counted(len(arcs.sources), 'edge')}. Link prediction "
                f"takes up to {MOST_NODES:,} nodes and {MOST_EDGES:,} edges."
            )
        sides = _sides(arcs, two_mode, guess=not directed)
        if directed and sides is not None:
            raise InputError("A two-mode graph has no direction. Choose directed or two-mode, not both.")
        directed = sides is None and (says_directed if directed is None else directed)
        notes: list[str] = []
        if isinstance(graph, Graph):  # It has no loops or repeats, and is the same in both directions.
            edges = (
                graph.adjacency.tocoo()
                if directed
                else sparse.coo_array((arcs.weights, (arcs.sources, arcs.targets)), (size, size))
            )
        elif directed:
            matrix, notes = one_way(arcs)
            edges = matrix.tocoo()
        else:
            matrix, notes = undirected(replace(arcs, one_way=arcs.one_way and sides is None))
            edges = sparse.triu(matrix, format="coo")
        if sides is not None and two_mode is None:
            notes.append(
                "The graph is read as two-mode, because every edge joins two separate groups of nodes. Links inside a "
                "group are not proposed. To allow them, choose one kind of node (--modes one, or two_mode=False)."
            )
        codes = edges.row.astype(np.int64) * size + edges.col
        order = np.argsort(codes, kind="stable")  # They are nearly sorted.
        weights = edges.data[order] / (edges.data.mean() if len(codes) else 1)
        nodes = arcs.nodes if isinstance(arcs.nodes, range) else tuple(arcs.nodes)
        return cls(nodes, codes[order], weights, directed, sides, dict(arcs.attributes), (*arcs.notes, *notes))

    @property
    def node_count(self) -> int:
        """The number of nodes."""
        return len(self.nodes)

    @property
    def edge_count(self) -> int:
        """The number of edges, after the answers. An undirected edge counts once."""
        return len(self.edges)

    @property
    def pair_count(self) -> int:
        """The number of pairs that can be edges, including those that are."""
        counts = [self.node_count] if self.sides is None else [int((self.sides == side).sum()) for side in (1, -1)]
        within = 0 if self.sides is None else sum(count * (count - 1) for count in counts)
        return (self.node_count * (self.node_count - 1) - within) // (1 if self.directed else 2)

    @cached_property
    def edges(self) -> Indices:
        """The codes of the edges, after the answers, in order."""
        if not self.answers:
            return self.listed
        return np.setdiff1d(np.union1d(self.listed, self.answered(True)), self.answered(False), assume_unique=True)

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """The weight of each edge, after the answers. It is symmetric unless the graph is directed."""
        weights = self.weights
        if self.answers:
            weights = np.ones(len(self.edges))
            weights[among(self.edges, self.listed)] = self.weights[among(self.listed, self.edges)]
        ends = tuple(end.astype(np.int32) for end in self.ends(self.edges))
        matrix = sparse.csr_array((weights, ends), shape=(self.node_count, self.node_count))
        return matrix if self.directed else matrix + matrix.T

    @cached_property
    def reverse(self) -> sparse.csr_array:
        """The transpose of `adjacency`: each row holds the arcs into a node."""
        return self.adjacency.T.tocsr() if self.directed else self.adjacency

    @cached_property
    def neighbours(self) -> sparse.csr_array:
        """1 for two nodes that are joined, in either direction."""
        return (self.adjacency + self.reverse if self.directed else self.adjacency).sign()

    @property
    def is_weighted(self) -> bool:
        """Whether the edges differ in weight."""
        return bool(len(self.weights)) and not np.allclose(self.weights, 1)

    def codes(self, sources: Indices, targets: Indices) -> Indices:
        """Return the codes of pairs, from the positions of their ends."""
        if not self.directed:
            sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
        return np.asarray(sources, dtype=np.int64) * self.node_count + targets

    def ends(self, codes: Indices) -> tuple[Indices, Indices]:
        """Return the positions of the sources and of the targets of pairs."""
        return np.divmod(codes, self.node_count)

    def positions(self, pairs: Iterable[Any]) -> tuple[Indices, Indices]:
        """Return the positions of the sources and of the targets of pairs that are given by name."""
        rows = pairs.iloc[:, :2].to_numpy(object) if is_frame(pairs) and hasattr(pairs, "iloc") else pairs
        if isinstance(rows, str) or not np.iterable(rows):
            raise InputError(f"The pairs must come as a list, but they are {kind_of(pairs)}.")
        names: list[Hashable] = []
        for row in rows:
            if isinstance(row, str) or not np.iterable(row) or len(pair := list(row)) != 2:
                raise InputError(f"Each pair must have two nodes, such as ('a', 'b'), but one is {quoted(row)}.")
            names += pair
        sources, targets = positions_of(self.nodes, names).reshape(-1, 2).T
        if len(loops := sources[sources == targets]):
            raise InputError(paired_with_itself(self.nodes[loops[0]]))
        return sources, targets

    def fits_sides(self, codes: Indices) -> Mask:
        """Mark the pairs that can be edges: two different nodes, which in a two-mode graph are not on one side."""
        sources, targets = self.ends(codes)
        return np.asarray(
            sources != targets
            if self.sides is None
            else (sources != targets) & (self.sides[sources] * self.sides[targets] < 1)
        )

    def is_open(self, codes: Indices) -> Mask:
        """Mark the pairs that may be missing links: those that can be edges, are not, and have no answer."""
        return self.fits_sides(codes) & ~among(codes, self.edges) & ~among(codes, self.answered(False))

    def answered(self, answer: bool) -> Indices:
        """Return the codes of the pairs that have this answer, in order."""
        return np.array(sorted(code for code, given in self.answers.items() if given == answer), dtype=np.int64)

    def with_answers(self, answers: Mapping[tuple[int, int], bool]) -> "LinkGraph":
        """Return a copy with more answers, by position. A true pair becomes an edge, and a false one is ruled out."""
        if not answers:
            return self
        codes = self.codes(*np.array(list(answers), dtype=np.int64).T)
        given: dict[int, bool] = {}
        for pair, code, fits, answer in zip(
            answers, codes.tolist(), self.fits_sides(codes), answers.values(), strict=True
        ):
            names = "–".join(quoted(self.nodes[end]) for end in pair)
            if answer not in (True, False):
                raise InputError(f"The answer for {names} is {quoted(answer)}, but it must be True or False.")
            if given.setdefault(code, bool(answer)) != answer:
                raise InputError(f"{names} is given both as true and as false.")
            if answer and not fits:
                raise InputError(f"{names} cannot be an edge: a two-mode graph has none inside a group.")
        return replace(self, answers=dict(sorted({**self.answers, **given}.items())))

    def hide(self, share: float, seed: int | Sequence[int]) -> tuple["LinkGraph", Indices]:
        """Hide a random share of the listed edges. Return the rest, without answers, and the hidden edges' codes."""
        count = min(max(round(share * len(self.listed)), share > 0), max(len(self.listed) - 1, 0))
        kept = np.random.default_rng(seed).permutation(len(self.listed)) >= count
        weights = self.weights[kept] / (self.weights[kept].mean() if kept.any() else 1)
        return replace(self, listed=self.listed[kept], weights=weights, answers={}), self.listed[~kept]

    def check_rankable(self) -> None:
        """Raise `InputError` unless there is an edge, and a pair that may be a missing link."""
        if not self.edge_count:
            raise InputError("The graph has no edges, so there is nothing to learn from.")
        if self.edge_count == self.pair_count:
            pairs = "pair of nodes" if self.sides is None else "pair across the two groups"
            raise InputError(f"The graph is complete: every {pairs} is an edge already, so no link is missing.")

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected" if self.sides is None else "two-mode"
        return f"<LinkGraph: {counted(self.node_count, 'node')}, {counted(self.edge_count, kind + ' edge')}>"


def among(codes: Indices, ordered: Indices) -> Mask:
    """Which codes are in the sorted array. `np.isin` would sort it again."""
    if not len(ordered):
        return np.zeros(len(codes), dtype=bool)
    return np.asarray(ordered[np.searchsorted(ordered, codes).clip(max=len(ordered) - 1)] == codes)


def _arcs(graph: Any) -> tuple[Arcs, bool]:
    """The flag says whether the input states that it is directed."""
    if is_source(graph) and not is_frame(graph):
        graph = read(graph)
    if isinstance(graph, ParsedGraph):
        graph = graph.arcs
    if isinstance(graph, Arcs):
        return graph, graph.one_way
    if isinstance(graph, Graph):
        return Arcs(graph.nodes, *graph.edges(), graph.attributes, graph.notes), False
    arcs, may_be_directed = arcs_of(graph)
    return arcs, may_be_directed and (is_networkx(graph) or isinstance(graph, Network) or arcs.one_way)


def _sides(arcs: Arcs, two_mode: bool | None, guess: bool) -> Signs | None:
    if two_mode is False or (two_mode is None and not guess):
        return None
    size = len(arcs.nodes)
    declared = np.array([{"0": 1, "1": -1}.get(str(each), 0) for each in arcs.attributes.get("bipartite", ())], np.int8)
    if len(declared) and len(arcs.sources) and (declared[arcs.sources] * declared[arcs.targets] == -1).all():
        return declared  # networkx's convention.
    as_source, as_target = (np.bincount(ends, minlength=size) for ends in (arcs.sources, arcs.targets))
    both = np.flatnonzero((as_source > 0) & (as_target > 0))
    if two_mode and len(both):
        raise InputError(
            f"The graph is not two-mode as it is listed: {quoted(arcs.nodes[both[0]])} is both a source and a target."
        )
    # Stars alone, each listed from its centre, are no sign of two kinds.
    evident = (
        len(arcs.sources) >= _FEWEST_TWO_MODE_EDGES and not len(both) and min(as_source.max(), as_target.max()) > 1
    )
    return (np.sign(as_source) - np.sign(as_target)).astype(np.int8) if two_mode or evident else None
