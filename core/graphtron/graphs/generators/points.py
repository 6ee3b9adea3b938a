"""Graphs over points: near points are joined."""

import numpy as np

from graphtron.arrays import Floats, Indices
from graphtron.graphs.generators.generated_graph import GeneratedGraph, edge_array, first_half, node_count
from graphtron.settings import Number

NEIGHBOURS = Number("neighbours", "Nearest neighbours", 5, "Each point is joined to this many nearest points.", 1, 15)
GEOMETRIC = (
    node_count(60),
    Number(
        "degree", "Mean degree", 8.0, "Sets the radius: the expected neighbours away from the border.", 0.0, 30.0, 0.5
    ),
)
TWO_MOONS = (
    node_count(100, low=4),
    NEIGHBOURS,
    Number("spread", "Spread", 0.15, "The standard deviation of the points around their moon.", 0.0, 0.5, 0.01),
)


def geometric(nodes: int, degree: float, seed: int) -> GeneratedGraph:
    """Random points in a square, joined within a radius. The left half is labelled +1."""
    from scipy.spatial import KDTree

    points = np.random.default_rng([seed, 0]).random((nodes, 2))
    radius = np.sqrt(degree / (np.pi * max(nodes - 1, 1)))
    return GeneratedGraph(edge_array(KDTree(points).query_pairs(radius)), points[:, 0] < 0.5, points)


def two_moons(nodes: int, neighbours: int, spread: float, seed: int) -> GeneratedGraph:
    """Two interleaved arcs of points, one label each, joined to their nearest neighbours."""
    from scipy.spatial import KDTree

    rng = np.random.default_rng([seed, 0])
    upper = first_half(nodes)
    angles = rng.uniform(0, np.pi, nodes)
    arc = np.column_stack([np.cos(angles), np.sin(angles)])
    points = np.where(upper[:, None], arc, (1, 0.5) - arc) + spread * rng.standard_normal((nodes, 2))
    # The nearest point to each point is itself.
    _, nearest = KDTree(points).query(points, range(2, min(neighbours + 1, nodes) + 1))
    return GeneratedGraph(_edges_to(nearest), upper, points)


def nearest_neighbour_edges(points: Floats, neighbours: int) -> Indices:
    """Equal distances go to the earlier point, so that pixel data gives one graph on every machine."""
    from scipy.spatial.distance import cdist

    distances = cdist(points, points, "sqeuclidean")
    np.fill_diagonal(distances, np.inf)
    return _edges_to(np.argsort(distances, axis=1, kind="stable")[:, :neighbours])


def _edges_to(nearest: Indices) -> Indices:
    return edge_array((node, other) for node, others in enumerate(nearest.tolist()) for other in others)
