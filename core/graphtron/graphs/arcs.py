"""Arcs as they were written, and the rule that turns them into undirected edges."""

import sys
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices, Mask
from graphtron.errors import InputError, warn
from graphtron.graphs.headings import WEIGHT, heading_key
from graphtron.graphs.missing import is_missing
from graphtron.phrases import counted, figure, kind_of, listed, quoted

HEAVIEST = 1e100  # Far enough below the largest float that no sum of weights overflows.


@dataclass(frozen=True, eq=False)
class Arcs:
    """A list of directed edges as they were written, with any loops and repeats. `Graph(arcs)` makes it undirected.

    Attributes
    ----------
    nodes : sequence
        The names of the nodes.
    sources : array of int
        For each arc, the position in `nodes` of its start. `targets` holds that of its end.
    weights : array of float, optional
    attributes : mapping
        For each attribute name, one value for each node.
    """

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
        """From a networkx graph. `weight` names the edge attribute with the weights; None ignores them."""
        if not is_networkx(graph):
            raise InputError(f"from_networkx takes a networkx graph, not {kind_of(graph)}.")
        if not isinstance(weight, Hashable) or (weight is not None and is_missing(weight)):
            raise InputError(f"weight must name an edge attribute, but it is {kind_of(weight)}.")
        nodes, edges, notes = list(graph), list(graph.edges(data=True)), []
        index = {node: position for position, node in enumerate(nodes)}
        ends = np.array([(index[source], index[target]) for source, target, _ in edges], dtype=int).reshape(-1, 2)
        weights, weighed = None, sum(weight in data for _, _, data in edges)
        if weighed:
            weights = as_floats([data.get(weight, 1) for _, _, data in edges], f"The edge attribute {quoted(weight)}")
            if weighed < len(edges):
                notes.append(f"Gave the weight 1 to {counted(len(edges) - weighed, 'edge')} without one.")
        elif weight is not None and edges:
            others = list(dict.fromkeys(name for _, _, data in edges for name in data))
            if weight != "weight" or any(heading_key(name) in WEIGHT for name in others):
                found = f" The edges have {listed(map(quoted, others), len(others))}." if others else ""
                notes.append(warn(f"No edge has the attribute {quoted(weight)}, so every edge weighs 1.{found}"))
        names = dict.fromkeys(name for node in nodes for name in graph.nodes[node])
        attributes = {name: [graph.nodes[node].get(name) for node in nodes] for name in names}
        return without_missing_nodes(cls(nodes, ends[:, 0], ends[:, 1], weights, attributes, tuple(notes)))

    def among(self, kept: Sequence[bool]) -> "Arcs":
        """The nodes for which `kept` is true, and the arcs between them."""
        mask = np.array(kept, dtype=bool)
        moved, rows = np.cumsum(mask) - 1, mask[self.sources] & mask[self.targets]
        return replace(
            self,
            nodes=list(compress(self.nodes, kept)),
            sources=moved[self.sources[rows]],
            targets=moved[self.targets[rows]],
            weights=None if self.weights is None else self.weights[rows],
            attributes={name: list(compress(values, kept)) for name, values in self.attributes.items()},
        )

    def pair(self, source: int, target: int) -> str:
        """The names of the nodes at two positions, quoted for a message."""
        return f"{quoted(self.nodes[source])}–{quoted(self.nodes[target])}"


def is_networkx(value: object) -> bool:
    return "networkx" in sys.modules and isinstance(value, sys.modules["networkx"].Graph)


def as_floats(values: Any, subject: str) -> Floats:
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{subject} must hold numbers: {error}.") from None


def without_missing_nodes(arcs: Arcs) -> Arcs:
    kept = [isinstance(node, str) or not is_missing(node) for node in arcs.nodes]
    if all(kept):
        return arcs
    rest = arcs.among(kept)
    note = warn(f"A missing value is not a node. Dropped its {counted(len(arcs.sources) - len(rest.sources), 'edge')}.")
    return replace(rest, notes=(*rest.notes, note))


def without_loops(arcs: Arcs) -> tuple[Mask, list[str]]:
    """Which arcs to keep, and a note if any is dropped."""
    keep = arcs.sources != arcs.targets
    loops = int(np.count_nonzero(~keep))
    return keep, [f"Dropped {counted(loops, 'loop')} (an edge from a node to itself)."] if loops else []


def one_way(arcs: Arcs) -> tuple[sparse.csr_array, list[str]]:
    """The adjacency matrix with the arcs' directions, and a note for each thing dropped or added up."""
    return _one_way(arcs)[:2]


def _one_way(arcs: Arcs) -> tuple[sparse.csr_array, list[str], int]:
    """Also how many arcs were kept, repeats included."""
    keep, notes = without_loops(arcs)
    if arcs.weights is not None:
        check_weights(arcs, arcs.weights)
        if weightless := int(np.count_nonzero(keep & (arcs.weights == 0))):
            notes.append(f"Dropped {counted(weightless, 'edge')} of weight 0, which cannot vote.")
            keep &= arcs.weights != 0

    kept = int(np.count_nonzero(keep))
    directed = _summed(arcs, keep, arcs.weights)
    if arcs.weights is None:
        directed.data[:] = 1
    elif directed.nnz < kept:
        notes.append(_note_added_repeats(arcs, directed, _summed(arcs, keep, None)))
    return directed, notes, kept


def undirected(arcs: Arcs) -> tuple[sparse.csr_array, list[str]]:
    """The symmetric adjacency matrix, and a note for each thing dropped or merged.

    Without weights, a pair is one edge of weight 1 however often it is listed. With weights, repeats in one
    direction add up, and the edge takes the larger of its two directions.
    """
    directed, notes, kept = _one_way(arcs)
    reverse = directed.T.tocsr()
    adjacency = directed.maximum(reverse)

    if arcs.one_way and (single := adjacency.nnz - directed.nnz):
        notes.append(f"Made undirected: {counted(single, 'edge')} that the file has in one direction only.")
    if arcs.weights is not None:
        notes += _note_both_directions(arcs, directed, reverse, both_ways=directed.nnz - adjacency.nnz // 2)
    elif repeats := kept - adjacency.nnz // 2:
        notes.append(f"Merged {counted(repeats, 'repeat')} of an edge, in either direction: each pair is one edge.")
    return adjacency, notes


def is_mirrored(arcs: Arcs) -> bool:
    """Every arc has its reverse."""
    real = (arcs.sources != arcs.targets) & (arcs.weights is None or arcs.weights > 0)
    present = _summed(arcs, real, None).astype(bool)
    return bool(present.nnz) and not (present != present.T).nnz


def parallel_edges_aligned(arcs: Arcs) -> Arcs:
    """In an undirected file b–a repeats a–b, so it is turned round and its weight adds up.

    A file that lists every edge from both ends with one weight, as adjacency lists do, stays as it is.
    """
    if arcs.weights is None:
        return arcs
    totals = _summed(arcs, (arcs.sources != arcs.targets) & (arcs.weights > 0), arcs.weights)
    both_ways = totals.astype(bool).multiply(totals.T.astype(bool))
    if not both_ways.nnz or not (totals != totals.T).nnz:
        return arcs
    turned = (arcs.sources > arcs.targets) & both_ways[arcs.sources, arcs.targets]
    sources, targets = np.where(turned, (arcs.targets, arcs.sources), (arcs.sources, arcs.targets))
    return replace(arcs, sources=sources, targets=targets)


def _summed(arcs: Arcs, keep: Mask, weights: Floats | None) -> sparse.csr_array:
    rows = slice(None) if keep.all() else keep  # A slice copies nothing.
    size = len(arcs.nodes)
    ends = tuple(end[rows].astype(np.int32, copy=False) for end in (arcs.sources, arcs.targets))
    values = np.ones(len(ends[0])) if weights is None else weights[rows]
    return sparse.coo_array((values, ends), shape=(size, size)).tocsr()


def check_weights(arcs: Arcs, weights: Floats) -> None:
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
    return f"Added up the weights of {counted(len(sources), 'repeated edge')}: {listed(uses, len(sources))}."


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
