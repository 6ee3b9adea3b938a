"""Random graph models. Density is set as a mean degree, so that it suits every size."""

from itertools import combinations_with_replacement

import numpy as np
from scipy import sparse

from graphtron.arrays import Indices, Mask
from graphtron.graphs.generators.generated_graph import (
    GeneratedGraph,
    ManyClassGraph,
    circle,
    edge_array,
    first_half,
    node_count,
)
from graphtron.settings import Number

_TOO_SMALL = ("There are too few nodes for this mean degree, so the graph has fewer edges.",)
_DEGREE = Number("degree", "Mean degree", 6.0, "The expected number of neighbours of a node.", 0.0, 30.0, 0.5)
ERDOS_RENYI = (node_count(40), _DEGREE)
PLANTED = (
    node_count(60, low=8),
    Number("groups", "Groups", 2, "How many groups. Their labels alternate.", 2, 8),
    _DEGREE,
    Number("mixing", "Mixing", 0.08, "The expected share of edges that join different groups.", 0.0, 1.0, 0.01),
)
_CLUBS = ("Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Ginkgo", "Hazel", "Ivy", "Juniper", "Kapok", "Larch")
_HOBBIES: tuple[str, ...] = (
    "chess",
    "cycling",
    "cooking",
    "music",
    "painting",
    "running",
    "dance",
    "films",
    "fishing",
    "gardening",
)
_HOBBIES += ("reading", "sailing")
COMMUNITIES = (
    node_count(150, low=12),
    Number("classes", "Classes", 5, "How many clubs there are.", 3, len(_CLUBS)),
    _DEGREE,
    Number("mixing", "Mixing", 0.24, "The expected share of edges that join different clubs.", 0.0, 1.0, 0.01),
)
PREFERENTIAL = (node_count(50, low=2), Number("links", "Links a new node", 2, "Edges that each newcomer adds.", 1, 10))
SMALL_WORLD = (
    node_count(30, low=3),
    Number("reach", "Neighbours on each side", 2, "How far along the ring a node's edges reach.", 1, 10),
    Number("rewiring", "Rewiring", 0.1, "The chance that an edge moves to a random node.", 0.0, 1.0, 0.01),
)


def erdos_renyi(nodes: int, degree: float, seed: int) -> GeneratedGraph:
    """Every pair is joined with the same chance. The half of the nodes nearest node 0 is labelled +1."""
    chance = degree / max(nodes - 1, 1)
    edges = _block_model(np.array([nodes]), chance, 0, seed)
    return GeneratedGraph(edges, _half_nearest_first_node(nodes, edges), notes=_TOO_SMALL if chance > 1 else ())


def planted(nodes: int, groups: int, degree: float, mixing: float, seed: int) -> GeneratedGraph:
    """Groups of alternating labels, with more edges inside a group than between groups."""
    group, edges, notes = _groups(nodes, groups, degree, mixing, seed)
    return GeneratedGraph(edges, group % 2 == 0, notes=notes)


def communities(nodes: int, classes: int, degree: float, mixing: float, seed: int) -> ManyClassGraph:
    """Made-up people in several clubs. Their friendships, hobby and age each give a hint of their club."""
    club, edges, notes = _groups(nodes, classes, degree, mixing, seed)
    rng = np.random.default_rng([seed, 3])
    hobby = np.where(rng.random(nodes) < 0.4, club, rng.integers(classes, size=nodes))
    age = (rng.uniform(28, 56, classes)[club] + 9 * rng.standard_normal(nodes)).clip(16, 90).round().astype(int)
    attributes = {"hobby": [_HOBBIES[at] for at in hobby], "age": age.tolist()}
    return ManyClassGraph(edges, club, _CLUBS[:classes], attributes, notes=notes)


def _groups(
    nodes: int, count: int, degree: float, mixing: float, seed: int
) -> tuple[Indices, Indices, tuple[str, ...]]:
    """Each node's group, the edges, and any note."""
    sizes = np.bincount(np.arange(nodes) % count)
    pairs_inside = int((sizes * (sizes - 1)).sum()) // 2
    pairs_across = nodes * (nodes - 1) // 2 - pairs_inside
    expected = nodes * degree / 2
    inside, across = expected * (1 - mixing) / max(pairs_inside, 1), expected * mixing / pairs_across
    edges = _block_model(sizes, inside, across, seed)
    return np.repeat(np.arange(len(sizes)), sizes), edges, _TOO_SMALL if max(inside, across) > 1 else ()


def preferential(nodes: int, links: int, seed: int) -> GeneratedGraph:
    """Newcomers favour well-linked nodes, so hubs grow. The half of the nodes nearest node 0 is labelled +1."""
    import networkx as nx

    edges = edge_array(nx.barabasi_albert_graph(nodes, min(links, nodes - 1), seed).edges)
    return GeneratedGraph(edges, _half_nearest_first_node(nodes, edges))


def small_world(nodes: int, reach: int, rewiring: float, seed: int) -> GeneratedGraph:
    """A ring lattice with a few random shortcuts. The two halves of the ring have opposite labels."""
    import networkx as nx

    graph = nx.watts_strogatz_graph(nodes, min(2 * reach, nodes), rewiring, seed)
    # Alternate nodes sit further in; on one circle the edges between near neighbours would hide each other.
    positions = circle(nodes, np.pi / 2 + np.pi / nodes) * (1 - 0.2 * (np.arange(nodes) % 2))[:, None]
    return GeneratedGraph(edge_array(graph.edges), first_half(nodes), positions)


def _block_model(sizes: Indices, inside: float, across: float, seed: int) -> Indices:
    """Draws each block's edge count and then its cells, so the cost follows the edges and not the pairs."""
    rng = np.random.default_rng([seed, 0])
    starts = np.cumsum([0, *sizes])
    blocks = []
    for a, b in combinations_with_replacement(range(len(sizes)), 2):
        cells = int(sizes[a]) * int(sizes[b])
        chosen = rng.choice(cells, rng.binomial(cells, min(inside if a == b else across, 1)), replace=False)
        blocks.append(np.column_stack(np.divmod(np.sort(chosen), sizes[b])) + starts[[a, b]])
    edges = np.concatenate(blocks)
    return np.asarray(edges[edges[:, 0] < edges[:, 1]])


def _half_nearest_first_node(nodes: int, edges: Indices) -> Mask:
    from scipy.sparse import csgraph

    matrix = sparse.csr_array((np.ones(len(edges)), edges.T.astype(np.int32)), shape=(nodes, nodes))
    hops = csgraph.dijkstra(matrix, directed=False, indices=0, unweighted=True)
    return first_half(nodes)[np.argsort(np.argsort(hops, kind="stable"))]
