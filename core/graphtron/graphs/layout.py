"""Where to draw each node. Labels play no part, so flipping one moves nothing."""

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices
from graphtron.graphs.graph import Graph

ASPECT = 1.4  # Width over height of the picture.


def layout(graph: Graph) -> Floats:
    """The graph's own positions if it has them; otherwise each component drawn apart, the largest on the left."""
    if graph.positions is not None:
        return graph.positions
    from scipy.sparse import csgraph

    matrix = graph.adjacency
    _, component = csgraph.connected_components(matrix, directed=False)
    by_component = np.argsort(component, kind="stable")
    groups = sorted(np.split(by_component, np.cumsum(np.bincount(component))[:-1]), key=len, reverse=True)
    shapes = [_component(matrix, nodes) for nodes in groups]
    positions = np.empty((graph.node_count, 2))
    for nodes, shape, corner in zip(groups, shapes, _pack([np.ptp(shape, axis=0) for shape in shapes]), strict=True):
        positions[nodes] = shape + corner
    return positions * (1, -1)


def _component(matrix: sparse.csr_array, nodes: Indices) -> Floats:
    """With its corner at the origin."""
    from graphtron.graphs.forces import place

    if len(nodes) <= 3:
        return np.array([(0.0, 0.0), (1.0, 0.0), (0.5, 0.9)])[: len(nodes)]
    points = place(matrix[nodes][:, nodes])
    return np.asarray(points - points.min(axis=0))


def _pack(sizes: list[Floats]) -> Floats:
    """Corners for boxes stacked in columns, with a gap of one unit around each, at the height that fits best."""
    padded = np.array(sizes) + 1
    lowest = max(padded[:, 1].max(), 0.8 * np.sqrt(padded.prod(axis=1).sum() / ASPECT))
    packings = [_columns(padded, lowest * stretch) for stretch in (1, 1.25, 1.5, 1.75, 2)]
    return min(packings, key=lambda corners: float(((corners + padded).max(axis=0) / (ASPECT, 1)).max()))


def _columns(boxes: Floats, height: float) -> Floats:
    corners = []
    left = top = column_width = 0.0
    for box_width, box_height in boxes.tolist():
        if top and top + box_height > height:
            left, top, column_width = left + column_width, 0.0, 0.0
        corners.append((left, top))
        top, column_width = top + box_height, max(column_width, box_width)
    return np.array(corners)
