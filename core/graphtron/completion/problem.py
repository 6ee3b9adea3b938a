"""The observed part of a graph, which methods see, and the whole graph, which only scoring sees."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from graphtron.arrays import Indices, Mask, read_only
from graphtron.errors import InputError, check_type

Pattern = Literal["nodes", "rows", "pairs"]


@dataclass(frozen=True, eq=False)
class Problem:
    """The observed part of a graph: all that a method may see. `split` and the `known_*` functions make one.

    Attributes
    ----------
    nodes, attributes, directed
        As in `Network`.
    known, edges : ndarray of bool
        Square matrices: the known pairs, and those of them that are edges. An edge elsewhere raises `ValueError`.
    pattern : {"nodes", "rows", "pairs"}
        How the known pairs were observed. Hold-out sets copy this pattern.
    sampled : ndarray of bool or None
        The nodes whose rows, or whose pairs with each other, were observed.
    notes : tuple of str
        Reasons why scores on this problem may mislead.
    original : Problem or None
        Set by `edit`: the problem before the edits. Only its known pairs count as a sample of the graph.
    pins : optional
        Set by `edit`: the degrees that the completed graph must have, with -1 for a degree that is free.
    """

    nodes: Sequence[Hashable]
    attributes: Mapping[str, Sequence[Any]]
    known: Mask
    edges: Mask
    directed: bool
    pattern: Pattern
    sampled: Mask | None = None
    notes: tuple[str, ...] = ()
    original: "Problem | None" = None
    pins: "Degrees | None" = None

    def __post_init__(self) -> None:
        if (self.edges & ~self.known).any() or self.known.diagonal().any():
            raise ValueError("A problem holds edges only at known pairs of distinct nodes.")
        if not self.directed and ((self.known != self.known.T) | (self.edges != self.edges.T)).any():
            raise ValueError("In an undirected problem, both directions of a pair are known or hidden together.")
        read_only(self.known)
        read_only(self.edges)

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.nodes)

    @property
    def unknown(self) -> Mask:
        """A matrix that marks the pairs to predict."""
        return ~self.known & ~np.eye(self.size, dtype=bool)

    @property
    def seen(self) -> Mask:
        """Marks the nodes that are in at least one known pair."""
        return np.asarray((self.known | self.known.T).any(axis=1))

    @property
    def observed(self) -> Mask:
        """Marks the sampled nodes, such as a survey's respondents. With the pattern "pairs", it equals `seen`."""
        if self.sampled is not None:
            return self.sampled
        return np.asarray(self.known.sum(axis=1) == self.size - 1) if self.pattern == "rows" else self.seen

    @property
    def density(self) -> float:
        """The share of the known pairs that are edges. Edits do not count, since they are not picked at random."""
        sample = self.original or self
        return float(sample.edges.sum() / max(sample.known.sum(), 1))

    @property
    def expected_edges(self) -> int:
        """The number of unknown edges that the density suggests, less those revealed and plus those hidden."""
        if (original := self.original) is None:
            return round(self.density * int(self.once(self.unknown).sum()))
        found, hidden = (int(self.once(a.edges & b.unknown).sum()) for a, b in ((self, original), (original, self)))
        return max(original.expected_edges - found, 0) + hidden

    def once(self, pairs: Mask) -> Mask:
        """Return the matrix `pairs` with each pair marked once: its upper triangle, if the graph is undirected."""
        return pairs if self.directed else np.triu(pairs)

    def check_learnable(self) -> None:
        """Raise `InputError` unless there is a known edge, a known non-edge and an unknown pair."""
        if not self.unknown.any():
            raise InputError("Every pair is known, so there is nothing to predict.")
        if not self.edges.any():
            raise InputError("No known pair is an edge, so there is nothing to learn from. Observe more of the graph.")
        if not (self.known & ~self.edges).any():
            raise InputError(
                "Every known pair is an edge. Learning also needs pairs that are known to be absent. With edges alone, "
                "you can still find missing links (graphtron links, or predict_links in Python)."
            )


def check_problem(problem: object) -> None:
    check_type(
        problem, Problem, "The problem", "the first result of `split`, `known_nodes`, `known_rows` or `known_pairs`"
    )


@dataclass(frozen=True)
class Degrees:
    outgoing: Indices
    incoming: Indices

    @classmethod
    def of(cls, edges: Mask) -> "Degrees":
        return cls(edges.sum(axis=1), edges.sum(axis=0))


@dataclass(frozen=True, eq=False)
class Truth:
    """The whole graph, as the matrix `edges`. It is used for scoring, and is never given to a method."""

    edges: Mask

    @property
    def degrees(self) -> Degrees:
        """Each node's true out-degree and in-degree, for the method "dxg-oracle"."""
        return Degrees.of(self.edges)

    def given(self, problem: Problem) -> "Truth":
        """Return the whole graph as it would be if all that an edited problem knows were so."""
        return Truth(np.where(problem.known, problem.edges, self.edges))
