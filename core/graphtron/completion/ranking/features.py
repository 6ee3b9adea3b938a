"""What the learned method knows about a pair: its paths, its ends, how far apart they are, and their attributes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse import csgraph

from graphtron.arrays import Floats, Indices
from graphtron.completion.ranking.link_graph import LinkGraph
from graphtron.completion.ranking.paths import MOST_WALKS, inverse, scaled, thinned, three_steps, two_steps
from graphtron.graphs import Arcs, Graph
from graphtron.graphs.features import features_of
from graphtron.jobs import Progress, part_of, unwatched

_SIGNALS, _SMOOTHING_ROUNDS = 32, (2, 8, 32, 128)
_MOST_SMOOTHING_WORK = 4 * 10**7  # Rounds × entries of the matrix.
_DRAWS = np.array([0.1, 0.5, 0.2, 0.1, 0.1])  # Walks of one, two and three steps; by degree; uniform.
_EIGENVECTORS, _ITERATIONS, _MOST_VECTOR_CELLS = 64, 5, 3_000_000
_MOST_AXES, _MOST_COMPARED = 32, 12


@dataclass(frozen=True, eq=False)
class Attributes:
    """A few numbers for each node: its own columns, or their principal components if there are many."""

    table: Floats
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, graph: LinkGraph) -> "Attributes":
        none = np.zeros(0, dtype=int)
        found = features_of(Graph(Arcs(graph.nodes, none, none, attributes=graph.attributes)))
        if min(found.matrix.shape) <= _MOST_AXES and found.matrix.shape[1] <= _MOST_AXES:
            return cls(found.matrix.toarray(), found.notes)
        from sklearn.decomposition import TruncatedSVD

        axes = min(_MOST_AXES, *found.matrix.shape)
        return cls(TruncatedSVD(axes, random_state=0).fit_transform(found.matrix), found.notes)

    def alike(self, graph: LinkGraph, count: int) -> Indices:
        """The codes of about `count` pairs of nodes with the most similar attributes."""
        if not self.table.shape[1]:
            return np.zeros(0, dtype=np.int64)
        from scipy.spatial import KDTree

        rng, size = np.random.default_rng(0), graph.node_count
        points = self.table[:, :6] + rng.normal(0, 1e-4, (size, 1))  # Equal points would make the search slow.
        sources, each = rng.permutation(size)[:count], min(count // size + 2, size)
        targets = KDTree(points).query(points[sources], each)[1]
        return graph.codes(np.repeat(sources, each), targets.ravel())


class PairFeatures:
    """Call it with the positions of sources and targets, for a row of numbers about each pair."""

    def __init__(self, graph: LinkGraph, attributes: Attributes, seed: int, progress: Progress = unwatched) -> None:
        self._graph, self._attributes, joined = graph, attributes.table, graph.neighbours
        self._degrees = degrees = np.diff(joined.indptr).astype(float)
        self._root = root = inverse(degrees**0.5)
        self._middle = np.column_stack([np.ones(len(root)), inverse(np.log(degrees.clip(1))), root**2])
        self._inner = [_inner(joined, joined), _inner(joined, scaled(joined, root, root))]
        self._inner.append(scaled(self._inner[0], root**2, root**2))
        self._component = csgraph.connected_components(joined, directed=False)[1]
        progress(0.2)
        upper = sparse.triu(joined, format="coo")
        shared = two_steps(joined, joined, self._middle[:, :1], upper.coords)[:, 0]
        half = sparse.csr_array((shared, upper.coords), shape=joined.shape)
        self._triangles = half + half.T  # On each edge.
        self._close = scaled(self._triangles + joined, root, root)
        self._close_middle = np.column_stack([np.ones(len(root)), inverse(self._close.sum(axis=1))])
        triangles = self._triangles.sum(axis=1)
        self._returns = root**2 * (joined @ root**2)
        own = [degrees, np.bincount(self._component)[self._component], triangles * inverse(degrees * (degrees - 1))]
        own += [joined @ degrees * root**2, self._returns]
        if graph.directed:
            own += [np.diff(graph.adjacency.indptr), np.diff(graph.reverse.indptr)]
            self._back = _inner(graph.adjacency, scaled(graph.reverse, root, root))
        if graph.is_weighted:
            self._weights = graph.adjacency.maximum(graph.reverse)
            self._strengths = self._weights.sum(axis=1)
            faint = inverse(self._strengths**0.5)
            self._weighted_inner = _inner(joined, scaled(self._weights, faint, faint))
            own.append(self._strengths * root**2)
        self._own = np.column_stack(own)
        self._places = list(_smoothed_signals(joined, degrees, seed, part_of(progress, 0.3, 0.5)))
        self._spectra = [
            _spectrum(joined, seed, part_of(progress, 0.5, 0.75)),
            _spectrum(scaled(joined, root, root), seed, part_of(progress, 0.75, 1)),
        ]

    def __call__(self, sources: Indices, targets: Indices) -> Floats:
        graph = self._graph
        if not graph.directed:  # One order for each pair: by side, or else the lower degree first.
            rank = self._degrees + self._returns / 2 if graph.sides is None else -graph.sides
            turned = rank[sources] > rank[targets]
            sources, targets = np.where(turned, targets, sources), np.where(turned, sources, targets)
        columns = [*self._paths(sources, targets), *self._distances(sources, targets)]
        columns += [self._own[sources], self._own[targets], *self._compared(sources, targets)]
        return np.column_stack([column.astype(np.float32) for column in columns])

    def draw(self, count: int, rng: np.random.Generator) -> Indices:
        """The codes of random pairs, mostly near each other. The first feature is the log of a pair's chance."""
        joined, size = self._graph.neighbours, len(self._degrees)
        *walks, by_degree, uniform = rng.multinomial(count, _DRAWS)
        pairs = [joined.indices[rng.integers(joined.nnz, size=(2, by_degree))], rng.integers(size, size=(2, uniform))]
        for steps, number in enumerate(walks, start=1):
            end = start = joined.indices[rng.integers(joined.nnz, size=number)]
            for _ in range(steps):
                end = joined.indices[rng.integers(joined.indptr[end], joined.indptr[end + 1])]
            pairs.append(np.array([start, end]))
        return self._graph.codes(*np.hstack(pairs))

    def _paths(self, u: Indices, v: Indices) -> Iterator[Floats]:
        graph, joined, degrees, ends = self._graph, self._graph.neighbours, self._degrees, (u, v)
        roots = self._root[u] * self._root[v]
        two = two_steps(joined, joined, self._middle, ends)
        three = [three_steps(joined, inner, joined, ends) for inner in self._inner]
        one = graph.reverse[u, v] > 0 if graph.directed else np.zeros(len(u))
        total = max(joined.nnz, 1)
        chances = np.array([one, two[:, 2], three[2], degrees[u] * degrees[v] / total]) / total
        yield np.log(_DRAWS @ np.vstack([chances, np.full(len(u), len(degrees) ** -2.0)]))
        yield degrees[u] * degrees[v]
        yield from (*three, three[0] * roots**2, three[1] * roots)
        if graph.sides is None:
            yield two
            yield two[:, 0] * inverse(degrees[u] + degrees[v] - two[:, 0])
            yield two[:, 0] * inverse(np.minimum(degrees[u], degrees[v]))
            yield two[:, 2] * roots
            yield two[:, 2] * roots * inverse((self._returns[u] * self._returns[v]) ** 0.5)
            yield two_steps(self._close, self._close, self._close_middle, ends)
            by_end = [two_steps(self._triangles, joined, self._middle[:, 2:], each) for each in (ends, (v, u))]
            yield np.sort(np.hstack(by_end))
        if graph.directed:
            yield graph.reverse[u, v]
            for leaving in (graph.adjacency, graph.reverse):
                for arriving in (graph.adjacency, graph.reverse):
                    yield two_steps(leaving, arriving, self._middle[:, ::2], ends)
            yield three_steps(graph.adjacency, self._back, graph.reverse, ends)
        if graph.is_weighted:
            yield two_steps(self._weights, self._weights, inverse(self._strengths)[:, None], ends)
            yield three_steps(self._weights, self._weighted_inner, self._weights, ends)
            yield self._strengths[u] * self._strengths[v]

    def _distances(self, u: Indices, v: Indices) -> Iterator[Floats]:
        yield self._component[u] == self._component[v]
        for places in self._places:
            yield _squared(places[u] - places[v])
            yield _cosine(places[u], places[v])
        for vectors, filters in self._spectra:
            yield vectors[u] * vectors[v] @ filters

    def _compared(self, u: Indices, v: Indices) -> Iterator[Floats]:
        if self._attributes.shape[1]:
            ours, theirs = self._attributes[u], self._attributes[v]
            yield _squared(ours - theirs)
            yield _cosine(ours, theirs)
            yield np.abs(ours - theirs)[:, :_MOST_COMPARED]
            yield ours[:, : _MOST_COMPARED // 2]
            yield theirs[:, : _MOST_COMPARED // 2]


def _inner(first: sparse.csr_array, second: sparse.csr_array) -> sparse.csr_array:
    return thinned([first, second], MOST_WALKS / 2)[1]


def _squared(rows: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", rows, rows))


def _cosine(ours: Floats, theirs: Floats) -> Floats:
    lengths = np.sqrt(_squared(ours).astype(float) * _squared(theirs))
    return np.asarray(np.einsum("ij,ij->i", ours, theirs) * inverse(lengths))


def _spectrum(matrix: sparse.csr_array, seed: int, progress: Progress) -> tuple[Floats, Floats]:
    """Rough leading eigenvectors, by subspace iteration; and weights on them that rebuild the matrix at four ranks."""
    size, matrix = matrix.shape[0], matrix.astype(np.float32)
    count = min(_EIGENVECTORS, size // 2, max(_MOST_VECTOR_CELLS // size, 16))
    basis = np.random.default_rng([seed, 5]).standard_normal((size, count), dtype=np.float32)
    for done in range(_ITERATIONS):
        progress(done / _ITERATIONS)
        basis = linalg.qr(matrix @ (matrix @ basis), mode="economic", check_finite=False)[0]
    values, turn = np.linalg.eigh(basis.T @ (matrix @ basis))
    order, rank = np.argsort(-np.abs(values)), np.arange(count)
    values = values[order]
    smooth = values**2 * inverse(values**2 + values[min(16, count - 1)] ** 2)
    return basis @ turn[:, order], np.column_stack([rank < 4, rank < 16, rank >= 0, smooth]) * values[:, None]


def _smoothed_signals(joined: sparse.csr_array, degrees: Floats, seed: int, progress: Progress) -> Iterator[Any]:
    """Random numbers on the nodes, averaged with their neighbours' again and again.

    Nodes with many paths between them end with similar numbers. This measures distance at several scales, in time
    that grows only with the number of edges.
    """
    size = len(degrees)
    lazy = (scaled(joined, rows=inverse(degrees) / 2) + sparse.diags_array(1 - (degrees > 0) / 2)).astype(np.float32)
    signals = np.random.default_rng([seed, 1]).standard_normal((size, _SIGNALS), dtype=np.float32)
    scales = [each for each in _SMOOTHING_ROUNDS if each * joined.nnz <= _MOST_SMOOTHING_WORK or each <= 8]
    shares = (degrees / max(degrees.sum(), 1)).astype(np.float32)
    for done in range(1, scales[-1] + 1):
        signals = lazy @ signals
        if done in scales:
            progress(done / scales[-1])
            signals = signals - shares @ signals
            yield signals
