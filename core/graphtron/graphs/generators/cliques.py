"""The paper's own examples: one clique, separate cliques, and cliques with bridges."""

from itertools import pairwise

import numpy as np

from graphtron.arrays import Floats, Indices
from graphtron.errors import InputError
from graphtron.graphs.generators.generated_graph import GeneratedGraph, circle
from graphtron.phrases import counted
from graphtron.settings import Number, NumberList

CLIQUE = (
    Number("positives", "Nodes labelled +1", 4, "The size of the positive class.", 0, 150),
    Number("negatives", "Nodes labelled −1", 4, "The size of the negative class.", 0, 150),
)
_NUMBER = Number("cliques", "Cliques", 2, "How many cliques. Their labels alternate.", 1, 12)
_SIZE = Number("size", "Clique size", 5, "Nodes in each clique.", 1, 60)
_SIZES = NumberList(
    "sizes",
    "Unequal sizes",
    (),
    "Such as 5, 8, 3. If given, it replaces the number of cliques and their size.",
    1,
    60,
    12,
    replaces=("cliques", "size"),
)
SEPARATE = (_NUMBER, _SIZE, _SIZES)
JOINED = (
    _NUMBER,
    _SIZE,
    Number("bridges", "Bridges", 1, "Edges between each clique and the next.", 0, 30),
    Number("bridge_weight", "Bridge weight", 1.0, "Edges inside a clique weigh 1.", 0.1, 10.0, 0.1),
    _SIZES,
)


def clique(positives: int, negatives: int) -> GeneratedGraph:
    """Every node is joined to every other, so each pair of opposite labels is a cut edge."""
    size = positives + negatives
    if size == 0:
        raise InputError("A clique needs at least one node, but positives and negatives are both 0.")
    return GeneratedGraph(_all_pairs(size), np.arange(size) < positives, circle(size, np.pi / 2 + np.pi / size))


def separate(cliques: int, size: int, sizes: tuple[int, ...]) -> GeneratedGraph:
    """Cliques of alternating labels with no edge between them: the cut is 0."""
    return joined(cliques, size, 0, 1.0, sizes)


def joined(cliques: int, size: int, bridges: int, bridge_weight: float, sizes: tuple[int, ...]) -> GeneratedGraph:
    """Cliques of alternating labels. Only the bridges between them are cut.

    Bridges run from the first nodes of a clique to the last nodes of the next. With two cliques and one bridge,
    the listed order is then the paper's tight case.
    """
    sizes = sizes or (size,) * cliques
    starts = np.cumsum([0, *sizes])
    inside = np.concatenate([start + _all_pairs(count) for start, count in zip(starts, sizes, strict=False)])
    across, notes = [np.empty((0, 2), dtype=int)], []
    for number, (left, right) in enumerate(pairwise(sizes)):
        pairs = sorted(np.ndindex(left, right), key=lambda pair: (abs(pair[0] - pair[1]), pair))[:bridges]
        across += [np.array([[starts[number] + i, starts[number + 2] - 1 - j]]) for i, j in pairs]
        if len(pairs) < bridges:
            notes.append(f"Cliques of {left} and {right} nodes have room for only {counted(len(pairs), 'bridge')}.")
    edges = np.concatenate([inside, *across])
    return GeneratedGraph(
        edges,
        positive=np.repeat(np.arange(len(sizes)) % 2 == 0, sizes),
        positions=_positions(sizes),
        weights=np.where(np.arange(len(edges)) < len(inside), 1.0, bridge_weight),
        notes=tuple(dict.fromkeys(notes)),
    )


def _all_pairs(size: int) -> Indices:
    return np.column_stack(np.triu_indices(size, 1))


def _positions(sizes: tuple[int, ...]) -> Floats:
    """Each clique is a ring, turned so that its bridge ends face the neighbouring cliques."""
    radii = np.sqrt(np.array(sizes) / max(sizes))
    if len(sizes) == 2:
        left, right = (
            radius * circle(size, 0) * (1, 1.35) - (1.7, 0) for radius, size in zip(radii, sizes, strict=True)
        )
        return np.vstack([left, right[::-1] * (-1, 1)])
    centres = 1.65 / np.sin(np.pi / max(len(sizes), 2)) * circle(len(sizes), np.pi)
    rings = [
        centre + radius * circle(size, np.arctan2(-centre[1], -centre[0]) + np.pi / size)[::-1]
        for centre, radius, size in zip(centres, radii, sizes, strict=True)
    ]
    return np.vstack(rings)
