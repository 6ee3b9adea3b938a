"""Arcs as they were written, and the rule that turns them into undirected edges."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices, Mask
from graphtron.errors import InputError
from graphtron.phrases import counted, figure, listed, quoted

HEAVIEST = 1e100  # Far enough below the largest float that no sum of weights overflows.


@dataclass(frozen=True, eq=False)
class Arcs:
    """Direction, loops and repeats intact. `sources` and `targets` are positions in `nodes`."""

    nodes: Sequence[Hashable]
    sources: Indices
    targets: Indices
    weights: Floats | None = None
    attributes: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    from_matrix: bool = False  # Then both directions of an edge are expected, and need no note.
    one_way: bool = False  # The file says that direction matters, so losing it needs a note.

    @classmethod
    def from_networkx(cls, graph: Any, weight: str | None) -> "Arcs":
        nodes = list(graph)
        index = {node: position for position, node in enumerate(nodes)}
        edges = list(graph.edges(data=True))
        ends = np.array([(index[source], index[target]) for source, target, _ in edges], dtype=int).reshape(-1, 2)
        weights = None
        if any(weight in data for _, _, data in edges):
            try:
                weights = np.array([data.get(weight, 1) for _, _, data in edges], dtype=float)
            except (TypeError, ValueError) as error:
                raise InputError(f"The edge attribute {quoted(weight)} must hold numbers: {error}.") from None
        names = dict.fromkeys(name for node in nodes for name in graph.nodes[node])
        attributes = {name: [graph.nodes[node].get(name) for node in nodes] for name in names}
        return cls(nodes, ends[:, 0], ends[:, 1], weights, attributes)

    def pair(self, source: int, target: int) -> str:
        return f"{quoted(self.nodes[source])}–{quoted(self.nodes[target])}"


def without_loops(arcs: Arcs) -> tuple[Mask, list[str]]:
    """Which arcs to keep, and a note if any is dropped."""
    keep = arcs.sources != arcs.targets
    loops = int(np.count_nonzero(~keep))
    return keep, [f"Dropped {counted(loops, 'loop')} (an edge from a node to itself)."] if loops else []


def undirected(arcs: Arcs) -> tuple[sparse.csr_array, list[str]]:
    """The symmetric adjacency matrix, and a note for each thing dropped or merged.

    Without weights, a pair is one edge of weight 1 however often it is listed. With weights, repeats in one
    direction add up, and the edge takes the larger of its two directions.
    """
    keep, notes = without_loops(arcs)
    if arcs.weights is not None:
        _check_weights(arcs, arcs.weights)
        if weightless := int(np.count_nonzero(keep & (arcs.weights == 0))):
            notes.append(f"Dropped {counted(weightless, 'edge')} of weight 0, which cannot vote.")
            keep &= arcs.weights != 0

    kept = int(np.count_nonzero(keep))
    directed = _summed(arcs, keep, arcs.weights)
    if arcs.weights is None:
        directed.data[:] = 1
    elif directed.nnz < kept:
        notes.append(_note_added_repeats(arcs, directed, _summed(arcs, keep, None)))
    reverse = directed.T.tocsr()
    adjacency = directed.maximum(reverse)

    if arcs.one_way and (single := adjacency.nnz - directed.nnz):
        notes.append(f"Made undirected: {counted(single, 'edge')} that the file has in one direction only.")
    if arcs.weights is not None:
        notes += _note_both_directions(arcs, directed, reverse, both_ways=directed.nnz - adjacency.nnz // 2)
    elif repeats := kept - adjacency.nnz // 2:
        notes.append(f"Merged {counted(repeats, 'repeat')} of an edge, in either direction: each pair is one edge.")
    return adjacency, notes


def _summed(arcs: Arcs, keep: Mask, weights: Floats | None) -> sparse.csr_array:
    rows = slice(None) if keep.all() else keep  # A slice copies nothing.
    size = len(arcs.nodes)
    ends = tuple(end[rows].astype(np.int32, copy=False) for end in (arcs.sources, arcs.targets))
    values = np.ones(len(ends[0])) if weights is None else weights[rows]
    return sparse.coo_array((values, ends), shape=(size, size)).tocsr()


def _check_weights(arcs: Arcs, weights: Floats) -> None:
    bad = np.flatnonzero(~((weights >= 0) & (weights <= HEAVIEST)))
    if len(bad):
        pair = arcs.pair(arcs.sources[bad[0]], arcs.targets[bad[0]])
        raise InputError(f"The edge {pair} has weight {weights[bad[0]]}. Weights run from 0 to {HEAVIEST:g}.")


def _note_added_repeats(arcs: Arcs, totals: sparse.csr_array, counts: sparse.csr_array) -> str:
    sources, targets = (counts > 1).nonzero()
    uses = (
        f"{arcs.pair(i, j)} ({counts[i, j]:.0f} rows make {figure(totals[i, j])})"
        for i, j in zip(sources, targets, strict=True)
    )
    return (
        f"Added up the weights of {counted(len(sources), 'edge')} repeated in one direction: "
        f"{listed(uses, len(sources))}."
    )


def _note_both_directions(
    arcs: Arcs, directed: sparse.csr_array, reverse: sparse.csr_array, both_ways: int
) -> list[str]:
    lighter = directed < reverse
    sources, targets = directed.multiply(lighter).nonzero()
    notes = []
    if (equal := both_ways - len(sources)) and not arcs.from_matrix:
        notes.append(f"Counted once: {counted(equal, 'edge')} listed in both directions with one weight.")
    if len(sources):
        uses = (
            f"{arcs.pair(i, j)} ({figure(reverse[i, j])}, not {figure(directed[i, j])})"
            for i, j in zip(sources, targets, strict=True)
        )
        notes.append(
            f"Kept the larger weight of {counted(len(sources), 'edge')} whose two directions differ: "
            f"{listed(uses, len(sources))}."
        )
    return notes
