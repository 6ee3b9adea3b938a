"""Positions for one connected graph. The same graph always gets the same picture."""

import numpy as np
from scipy import fft, ndimage, sparse
from scipy.sparse import csgraph
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from graphtron.arrays import Floats

_LARGEST_FOR_STRESS = 200
_LANDMARKS = 30
_MESH = 64
_ROUNDS = 150


def place(matrix: sparse.csr_array) -> Floats:
    """Points with the long side across and about one unit between near neighbours."""
    size = matrix.shape[0]
    rng = np.random.default_rng(0)
    small = size <= _LARGEST_FOR_STRESS
    landmarks = np.arange(size) if small else rng.choice(size, _LANDMARKS, replace=False)
    hops = csgraph.dijkstra(matrix, indices=landmarks, unweighted=True).T
    # Pivot MDS (Brandes and Pich) settles the overall shape. The jitter parts nodes with the same neighbours.
    points = _principal_axes(hops**2 - (hops**2).mean(axis=1, keepdims=True))
    points = points / points.std() + 0.05 * rng.standard_normal((size, 2))
    points = _principal_axes(_match_hops(points, hops) if small else _balance_forces(points, matrix))
    points *= 1.7 * np.sqrt(size) / np.ptp(points, axis=0).max()
    return _part_neighbours(points + 0.001 * rng.standard_normal((size, 2)), gap=1.0 if small else 0.7)


def _principal_axes(points: Floats) -> Floats:
    left, lengths, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    projected = left[:, :2] * lengths[:2]
    return np.asarray(projected * np.where(projected[0] > 0, -1, 1))  # The first node goes to the left.


def _match_hops(points: Floats, hops: Floats) -> Floats:
    """Stress majorisation: distances on the page approach distances in the graph."""
    stiffness = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    solve = np.linalg.inv(np.diag(stiffness.sum(axis=1)) - stiffness + 1 / len(hops))
    strength = stiffness * hops
    for _ in range(_ROUNDS):
        push = strength / (cdist(points, points) + 1e-9)
        points = solve @ (push.sum(axis=1)[:, None] * points - push @ points)
    return points


def _balance_forces(points: Floats, matrix: sparse.csr_array) -> Floats:
    """Each node moves towards its neighbours' mean and away from the crowd.

    The crowd's push is one convolution on a mesh, so a round costs time linear in the graph.
    """
    to_mean = sparse.diags_array(1 / matrix.sum(axis=1)) @ matrix
    offsets = np.array(np.meshgrid(*[fft.fftfreq(2 * _MESH, 1 / (2 * _MESH))] * 2, indexing="ij"))
    kernel = fft.rfft2(offsets / np.maximum((offsets**2).sum(axis=0), 1))
    for _ in range(_ROUNDS):
        points = (points - points.mean(axis=0)) / points.std(axis=0).max()
        scale = (_MESH - 1) / np.ptp(points, axis=0).max()
        on_mesh = ((points - points.min(axis=0)) * scale).T
        cells = np.ravel_multi_index(tuple(np.rint(on_mesh).astype(int)), (2 * _MESH, 2 * _MESH))
        crowd = np.bincount(cells, minlength=4 * _MESH**2).reshape(2 * _MESH, -1) / len(points)
        field = fft.irfft2(fft.rfft2(crowd) * kernel) * scale
        push = np.column_stack([ndimage.map_coordinates(axis, on_mesh, order=1) for axis in field])
        pull = to_mean @ points - points
        # A weaker push would leave clusters as dots; the last term keeps loose chains from flying off.
        points = points + 0.5 * pull + 0.32 * push - 0.02 * points * (points**2).sum(axis=1, keepdims=True) ** 0.5
    return points


def _part_neighbours(points: Floats, gap: float) -> Floats:
    for _ in range(20):
        distances, nearest = KDTree(points).query(points, range(2, min(6, len(points)) + 1))
        overlap = np.maximum(gap - distances, 0) / (distances + 1e-9)
        if not overlap.any():
            break
        points = points + 0.4 * ((points[:, None] - points[nearest]) * overlap[..., None]).sum(axis=1)
    return points
