"""The standard scores of link prediction. To add one, write a function from a graph to a `Scorer`, and list it below.

A, the adjacency matrix, has the weights divided by their mean. In a directed graph, paths follow the arcs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from graphtron.arrays import Floats, Indices
from graphtron.completion.ranking import search
from graphtron.completion.ranking.link_graph import LinkGraph
from graphtron.completion.ranking.paths import MOST_WALKS, inverse, scaled, thinned, three_steps, two_steps, walk_counts
from graphtron.completion.ranking.search import Adjust, Ranked, Score
from graphtron.jobs import Progress, part_of

KATZ_SHARE, DAMPING, DIMENSIONS = 0.5, 0.85, 16
MOST_SEARCHED_NODES = 6_000  # Up to here, a score with no faster search is computed for every pair.
_MOST_SERIES_WORK = 2 * 10**8  # Nodes × entries of A.
_THIN_WALKS = 30_000_000
_SHORTLISTED = "The graph is too large to score every pair, so the list comes from a shortlist of likely pairs."


@dataclass(frozen=True, eq=False)
class Scorer:
    """A method that is ready for one graph."""

    graph: LinkGraph
    score: Score
    notes: tuple[str, ...] = ()  # On its scores.

    @property
    def search_notes(self) -> tuple[str, ...]:
        return () if self.graph.node_count <= MOST_SEARCHED_NODES else (_SHORTLISTED,)

    def best(self, top: int, progress: Progress) -> Ranked:
        if self.graph.node_count <= MOST_SEARCHED_NODES:
            return search.best_of_all(self.graph, self.score, top, progress)
        codes = search.shortlist(self.graph, max(4 * top, 20_000), part_of(progress, 0, 0.7))
        return search.best_among(self.graph, self.score, codes, top, part_of(progress, 0.7, 1))


@dataclass(frozen=True, eq=False)
class _PathScorer(Scorer):
    """Its scores are the entries of a sparse product, so only pairs with a path between them are met."""

    steps: tuple[sparse.csr_array, ...] = ()
    adjust: Adjust | None = None

    @cached_property
    def search_notes(self) -> tuple[str, ...]:
        return () if walk_counts(self.steps).sum() <= MOST_WALKS else (_SHORTLISTED,)

    def best(self, top: int, progress: Progress) -> Ranked:
        graph = self.graph
        if not self.search_notes:
            found = search.best_by_walks(graph, self.steps, top, progress, self.adjust)
        else:
            steps, count = thinned(self.steps, _THIN_WALKS), max(10 * top, 50_000)
            codes = search.best_by_walks(graph, steps, count, progress, self.adjust, symmetric=False).codes
            found = search.best_among(graph, self.score, np.union1d(codes, search.shortlist(graph, count)), top)
        if len(found.codes) == top:
            return found
        others = np.setdiff1d(search.random_pairs(graph, 2 * top, np.random.default_rng(0)), found.codes)
        return search.best(np.r_[found.codes, others], np.r_[found.scores, np.zeros(len(others))], top)


def _by_paths(graph: LinkGraph, middle: Floats, adjust: Adjust | None = None) -> Scorer:
    """A sum over the shortest paths that a missing link can have, with `middle` as the weight of each inner node."""
    leaving, onward = graph.adjacency, scaled(graph.adjacency, rows=middle)
    notes: tuple[str, ...] = ()
    if graph.sides is not None:
        inner, last = _affordable(leaving, onward), scaled(leaving, columns=middle)
        notes = ("In a two-mode graph the ends of a link share no neighbour, so paths of three steps are counted.",)
        notes += () if inner.nnz == onward.nnz else ("Only some of the paths through the largest hubs are counted.",)

    def score(sources: Indices, targets: Indices) -> Floats:
        if graph.sides is None:
            sums = two_steps(leaving, graph.reverse, middle[:, None], (sources, targets))[:, 0]
        else:
            sums = three_steps(leaving, inner, last, (sources, targets))
        return sums if adjust is None else adjust(sums, sources, targets)

    return _PathScorer(graph, score, notes, (leaving, *[onward] * (1 if graph.sides is None else 2)), adjust)


def _affordable(first: sparse.csr_array, second: sparse.csr_array) -> sparse.csr_array:
    return thinned([first, second], MOST_WALKS)[1]


def _strengths(graph: LinkGraph) -> tuple[Floats, Floats]:
    """The total weight that leaves each node, and that arrives."""
    return graph.adjacency.sum(axis=1), graph.reverse.sum(axis=1)


def common_neighbours(graph: LinkGraph) -> Scorer:
    return _by_paths(graph, np.ones(graph.node_count))


def jaccard(graph: LinkGraph) -> Scorer:
    """With weights it is Tanimoto's form. In a two-mode graph, it is the share of possible paths that exist."""
    leaving, arriving = (matrix.power(2).sum(axis=1) for matrix in (graph.adjacency, graph.reverse))

    def share(shared: Floats, sources: Indices, targets: Indices) -> Floats:
        ours, theirs = leaving[sources], arriving[targets]
        return shared * inverse(ours + theirs - shared if graph.sides is None else ours * theirs)

    return _by_paths(graph, np.ones(graph.node_count), share)


def adamic_adar(graph: LinkGraph) -> Scorer:
    return _by_paths(graph, inverse(np.log(np.diff(graph.neighbours.indptr).clip(1))))


def resource_allocation(graph: LinkGraph) -> Scorer:
    return _by_paths(graph, inverse(graph.adjacency.sum(axis=1)))


def preferential_attachment(graph: LinkGraph) -> Scorer:
    leaving, arriving = _strengths(graph)
    return Scorer(graph, lambda sources, targets: leaving[sources] * arriving[targets])


def katz(graph: LinkGraph) -> Scorer:
    """Σ (βA)^k for k ≥ 1. β is half of what would make the sum infinite, were all arcs made two-way."""
    largest = _eigenpairs(graph.adjacency.maximum(graph.reverse), 1)[0].max()
    return _by_series(graph, KATZ_SHARE / largest * graph.adjacency, 40)


def pagerank(graph: LinkGraph) -> Scorer:
    """The share of its time that a walk which restarts at one end spends at the other. If undirected, both ways."""
    strengths = graph.adjacency.sum(axis=1)
    series = _by_series(graph, DAMPING * scaled(graph.adjacency, rows=inverse(strengths)), 90)
    visits = np.ones(graph.node_count)  # From one start to the next. A node with no way out restarts the walk.
    for _ in range(90):
        visits = 1 + DAMPING * inverse(strengths) * (graph.adjacency @ visits)

    # Where longer walks are not followed, they are taken to end at a node of their component, by its degree.
    part = csgraph.connected_components(graph.neighbours, directed=False)[1]
    settled = DAMPING**4 / (1 - DAMPING) * strengths * inverse(np.bincount(part, strengths).astype(float))[part]
    settled *= bool(series.notes) and not graph.directed

    def score(sources: Indices, targets: Indices) -> Floats:
        back = 0 if graph.directed else strengths[sources] * inverse(strengths[targets])
        walks = series.score(sources, targets) + settled[targets] * (part[sources] == part[targets])
        return np.asarray(walks / visits[sources] * (1 + back))

    return Scorer(graph, score, series.notes)


def _by_series(graph: LinkGraph, step: sparse.csr_array, terms: int) -> Scorer:
    """The entries of step + step² + step³ + …"""
    size, back = graph.node_count, step.T.tocsr()
    if size * step.nnz > _MOST_SERIES_WORK or size > MOST_SEARCHED_NODES:
        inner, ones = _affordable(step, step), np.ones((size, 1))
        return Scorer(
            graph,
            lambda *ends: step[ends] + two_steps(step, back, ones, ends)[:, 0] + three_steps(step, inner, back, ends),
            ("The graph is large, so only walks of up to three steps are followed.",),
        )

    def score(sources: Indices, targets: Indices) -> Floats:
        starts, column = np.unique(sources, return_inverse=True)
        scores = np.zeros(len(sources))
        for first in range(0, len(starts), width := 32):
            term = step[starts[first : first + width]].T.toarray(order="C")
            total = term.copy()
            for _ in range(terms - 1):
                total += (term := back @ term)
            here = np.flatnonzero((column >= first) & (column < first + width))
            scores[here] = total[targets[here], column[here] - first]
        return scores

    return Scorer(graph, score)


def spectral(graph: LinkGraph) -> Scorer:
    """A's entry, rebuilt from its leading eigenvectors. A directed graph uses singular vectors."""
    size, matrix = graph.node_count, graph.adjacency
    if graph.directed:  # Its eigenvectors are the left and the right singular vectors, one above the other.
        matrix = sparse.block_array([[None, matrix], [graph.reverse, None]], format="csr")
    values, vectors = _eigenpairs(matrix, max(min(DIMENSIONS, size // 8), 1))
    places = vectors * np.sqrt(values.clip(0) * (2 if graph.directed or graph.sides is not None else 1))
    return Scorer(graph, lambda sources, targets: np.einsum("ij,ij->i", places[sources], places[-size:][targets]))


def _eigenpairs(matrix: sparse.csr_array, count: int) -> tuple[Floats, Floats]:
    """Those with the largest eigenvalues, of a symmetric matrix."""
    if matrix.shape[0] <= 500:
        values, vectors = np.linalg.eigh(matrix.toarray())
        return values[-count:], vectors[:, -count:]
    start = np.random.default_rng(0).random(matrix.shape[0])
    tolerance = 1e-8 if matrix.shape[0] <= MOST_SEARCHED_NODES else 1e-3  # A long path has almost equal eigenvalues.
    values, vectors = linalg.eigsh(matrix, count, which="LA", v0=start, tol=tolerance)
    return values, vectors


@dataclass(frozen=True)
class Baseline:
    title: str
    summary: str
    prepare: Callable[[LinkGraph], Scorer]


BASELINES = {
    "common-neighbours": Baseline(
        "Common neighbours", "Counts the neighbours that two nodes share.", common_neighbours
    ),
    "jaccard": Baseline("Jaccard", "The shared neighbours, as a share of all the two nodes' neighbours.", jaccard),
    "adamic-adar": Baseline("Adamic–Adar", "Each shared neighbour counts 1 / log(its degree).", adamic_adar),
    "resource-allocation": Baseline(
        "Resource allocation", "Each shared neighbour counts 1 / its degree.", resource_allocation
    ),
    "preferential-attachment": Baseline(
        "Preferential attachment", "Multiplies the two nodes' degrees.", preferential_attachment
    ),
    "katz": Baseline("Katz", "Counts all walks between two nodes. Longer walks count less.", katz),
    "pagerank": Baseline(
        "Personalised PageRank", "How often a random walk that keeps restarting at one node visits the other.", pagerank
    ),
    "spectral": Baseline(
        "Spectral embedding", "Rebuilds the adjacency matrix from its leading eigenvectors.", spectral
    ),
}
