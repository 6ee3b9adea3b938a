"""Labelled graphs with their worst cases: every connected one of up to 7 nodes, and seeded larger ones."""

from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from graphtron.cache import cached
from graphtron.files.links import player_link
from graphtron.graphs import Graph, Labeling
from graphtron.jobs import Progress, unwatched
from graphtron.online.bounds import count_bound
from graphtron.online.search import Found, worst_order

ATLAS_NODES = 7
LARGER_NODES = range(8, 14)
QUANTITIES = ("nodes", "edges", "density", "cut", "alpha", "mistakes", "degree_sum")

Pairs = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Case:
    """A connected, unweighted graph on the nodes 0, 1, …, its labels, and its proved worst cases.

    `pairs` are its edges, and `alpha` is its independence number. `mistakes` and `degree_sum` are the largest
    values over all orders.
    """

    pairs: Pairs
    labels: tuple[int, ...]
    cut: int
    alpha: int
    mistakes: int
    degree_sum: int

    @property
    def nodes(self) -> int:
        """The number of nodes."""
        return len(self.labels)

    @property
    def edges(self) -> int:
        """The number of edges."""
        return len(self.pairs)

    @property
    def density(self) -> float:
        """The share of the pairs of nodes that are joined; 1 for a single node, which is a clique."""
        return self.edges / (self.nodes * (self.nodes - 1) / 2) if self.nodes > 1 else 1.0

    @property
    def graph(self) -> Graph:
        """The case as a `Graph`."""
        return Graph.from_scipy(_matrix(self.nodes, self.pairs))

    @property
    def labeling(self) -> Labeling:
        """The labels as a `Labeling`."""
        return Labeling(np.array(self.labels))

    @property
    def size(self) -> tuple[int, int, int]:
        """The key by which cases are sorted: nodes, edges and cut."""
        return self.nodes, self.edges, self.cut

    def to_networkx(self) -> Any:
        """Return a networkx graph, with the labels in the attribute "label"."""
        import networkx as nx

        graph = nx.Graph()
        graph.add_nodes_from((node, {"label": label}) for node, label in enumerate(self.labels))
        graph.add_edges_from(self.pairs)
        return graph

    def swapped(self) -> "Case":
        """Return the case with its two classes exchanged. Graphtron makes the same mistakes on it."""
        return replace(self, labels=tuple(-label for label in self.labels))

    def worst_order(self, maximise: str = "mistakes") -> Found:
        """Find the order with the most "mistakes" or the largest "degree-sum"."""
        return worst_order(self.graph, self.labeling, maximise)

    def link(self, maximise: str = "mistakes", base: str = "http://localhost:8501") -> str:
        """Return a link that opens the worst order in the player, at the last step."""
        order = self.worst_order(maximise).trace.order.tolist()
        return player_link(self.graph, self.labeling, order, len(order), base)


@cached()
def small_cases(nodes: int) -> tuple[Case, ...]:
    """Every connected graph of that many nodes, with every labeling in which node 0 is +1.

    One pass over the subsets of the nodes finds which are reachable as M, for all graphs and labelings at once.
    """
    graphs = [pairs for size, pairs in _connected_graphs() if size == nodes]
    a = np.array([_matrix(nodes, pairs) for pairs in graphs])
    subsets = (np.arange(2**nodes)[:, None] >> np.arange(nodes) & 1).astype(np.int8)
    y = 1 - 2 * subsets[::2]
    reached = np.zeros((len(subsets), len(graphs), len(y)), dtype=bool)
    reached[0] = True
    for subset, members in enumerate(subsets):
        voters = (y * members).T.astype(np.float32)
        for node in np.flatnonzero(members == 0):
            reached[subset | 1 << node] |= reached[subset] & (a[:, node] @ voters * y[:, node] <= 0)
    sizes, degree_sums = subsets.sum(axis=1, dtype=np.int8), np.einsum("si,gij,sj->sg", subsets, a, subsets)
    alphas = (sizes[:, None] * (degree_sums == 0)).max(axis=0).tolist()
    cuts = (np.einsum("gij,lij->gl", a, (y[:, :, None] != y[:, None, :]).astype(np.int8)) // 2).tolist()
    most = (reached * sizes[:, None, None]).max(axis=0).tolist()
    largest = (reached * degree_sums[:, :, None]).max(axis=0).tolist()
    labelings = list(map(tuple, y.tolist()))
    return tuple(
        Case(pairs, labels, cuts[g][k], alphas[g], most[g][k], largest[g][k])
        for g, pairs in enumerate(graphs)
        for k, labels in enumerate(labelings)
    )


def larger_cases(numbers: range, seed: int, progress: Progress = unwatched) -> list[Case]:
    """Random trees with random further edges, from sparse to complete, and from small cuts to large ones."""
    cases = []
    for done, number in enumerate(numbers):
        progress(done / len(numbers))
        rng = np.random.default_rng([seed, number])
        nodes = LARGER_NODES[number % len(LARGER_NODES)]
        y = np.where(rng.random(nodes) < rng.uniform(0.5, 0.9), 1, -1)
        chance = rng.random() ** 2 * np.where(np.equal.outer(y, y), 1, rng.random() ** 2)
        upper = np.triu(rng.random((nodes, nodes)) < chance, 1)
        for node in range(1, nodes):
            upper[rng.integers(node), node] = True
        graph, labels = Graph.from_scipy(upper | upper.T), Labeling(y)
        bound = count_bound(graph, labels)
        most, largest = (worst_order(graph, labels, measure) for measure in ("mistakes", "degree-sum"))
        if most.optimal and largest.optimal:
            pairs = tuple((i, j) for i, j in np.argwhere(upper).tolist())
            figures = bound.cut_edges, bound.alpha, most.mistakes, int(largest.degree_sum)
            cases.append(Case(pairs, tuple(y.tolist()), *figures))
    return cases


@cached()
def _connected_graphs() -> tuple[tuple[int, Pairs], ...]:
    import networkx as nx

    return tuple((len(graph), tuple(graph.edges)) for graph in nx.graph_atlas_g()[1:] if nx.is_connected(graph))


def _matrix(nodes: int, pairs: Pairs) -> Any:
    matrix = np.zeros((nodes, nodes), dtype=np.int8)
    for i, j in pairs:
        matrix[i, j] = matrix[j, i] = 1
    return matrix


class CaseGroup(NamedTuple):
    """The labelled graphs that agree in both quantities."""

    case: Case  # The smallest of those whose worst case is highest.
    cases: int
    lowest: int
    highest: int


CaseGroups = dict[str, list[CaseGroup]]  # For each measure.


def group_cases(quantities: tuple[str, str], progress: Progress = unwatched, up_to: int = ATLAS_NODES) -> CaseGroups:
    groups: dict[tuple[float, float], list[Case]] = {}
    place_of = attrgetter(*quantities)
    for nodes in range(1, up_to + 1):
        progress((nodes - 1) / up_to)
        for case in small_cases(nodes):
            groups.setdefault(place_of(case), []).append(case)
    return {
        measure: [_place(group, field) for _, group in sorted(groups.items())]
        for measure, field in (("mistakes", "mistakes"), ("degree-sum", "degree_sum"))
    }


def _place(group: list[Case], field: str) -> CaseGroup:
    values = list(map(attrgetter(field), group))
    highest = max(values)
    worst = (case for case, value in zip(group, values, strict=True) if value == highest)
    return CaseGroup(min(worst, key=attrgetter("size")), len(group), min(values), highest)
