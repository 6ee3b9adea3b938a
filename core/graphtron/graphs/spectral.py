"""Two classes for a graph that has none."""

import warnings

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Mask
from graphtron.graphs.graph import Graph
from graphtron.graphs.labels import Labeling

_NOTE = "The classes are a spectral split, made from the edges alone: its cut is small by design, so learning is easy."
_LARGEST_WHOLE = 0.75  # A component with more than this share of the linked nodes is cut in two.
_REGULARISER = 0.25  # Times the mean degree.
_MOST_DENSE = 400
_MOST_STEPS = 150


def spectral_split(graph: Graph) -> Labeling:
    """Two sides with few edges between them. The first node is on side A.

    A component that dominates is split by the signs of the second eigenvector of its normalised adjacency matrix.
    The other components stay whole, and join the smaller side, largest first.

    >>> from graphtron import generate
    >>> spectral_split(generate("path", nodes=6)).signs.tolist()
    [1, 1, 1, -1, -1, -1]
    """
    from scipy.sparse import csgraph

    matrix = graph.adjacency
    _, component = csgraph.connected_components(matrix, directed=False)
    sizes = np.bincount(component)
    by_size = np.argsort(-sizes, kind="stable").tolist()
    halved = np.array([], dtype=int)
    if sizes[by_size[0]] > max(_LARGEST_WHOLE * sizes[sizes > 1].sum(), 1):
        halved = np.flatnonzero(component == by_size.pop(0))
    halves = _halves(matrix[halved][:, halved]) if len(halved) else np.array([], dtype=bool)

    totals = np.bincount(halves, minlength=2).tolist()
    side_of = np.zeros(len(sizes), dtype=bool)
    for whole in by_size:
        side_of[whole] = smaller = totals[1] < totals[0]
        totals[smaller] += int(sizes[whole])
    sides = side_of[component]
    sides[halved] = halves
    return Labeling(np.where(sides == sides[0], 1, -1), "side A", "side B", (_NOTE,))


def _halves(matrix: sparse.csr_array) -> Mask:
    """A faint edge between all pairs keeps the eigenvector from picking out a dangling twig."""
    from scipy.sparse.linalg import lobpcg

    size = matrix.shape[0]
    matrix = matrix / matrix.max()
    matrix = matrix * (size / matrix.sum())  # The mean degree is now 1.
    root = np.sqrt(matrix.sum(axis=1) + _REGULARISER)[:, None]
    first = root / np.linalg.norm(root)

    def apply(vectors: Floats) -> Floats:
        """The normalised matrix, with its first eigenvector moved to the bottom of the spectrum."""
        scaled = vectors / root
        product = (matrix @ scaled + _REGULARISER * scaled.mean(axis=0)) / root
        return np.asarray(product - 3 * first * (first * vectors).sum(axis=0))

    start = _sweep(matrix)[:, None] * root
    if size <= _MOST_DENSE:
        values, vectors = np.linalg.eigh(apply(np.eye(size)))
        tied = vectors[:, values > values[-1] - 1e-9]  # Symmetry leaves a choice, which must not fall to rounding.
        vector = tied @ (tied.T @ start)
    else:
        with warnings.catch_warnings(action="ignore"):  # The signs settle long before the vector does.
            _, vector = lobpcg(apply, start, tol=1e-7, maxiter=_MOST_STEPS)
    return np.asarray(vector[:, 0] > 1e-9 * np.abs(vector).max())


def _sweep(matrix: sparse.csr_array) -> Floats:
    """Rises from one end of the graph to the other: on long thin graphs, which converge slowly, near the answer."""
    from scipy.sparse.csgraph import breadth_first_order

    far = breadth_first_order(matrix, 0, return_predecessors=False)[-1]
    order = breadth_first_order(matrix, far, return_predecessors=False)
    rising = np.empty(len(order))
    rising[order] = np.linspace(-1, 1, len(order))
    return rising + 1e-3 * np.random.default_rng(0).standard_normal(len(order))
