"""What a learner may see, and, apart from it, what only the scorer may."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from graphtron.arrays import Indices, Mask, read_only
from graphtron.errors import InputError, check_type

Pattern = Literal["nodes", "rows", "pairs"]


@dataclass(frozen=True, eq=False)
class Problem:
    """Only what is observed. It refuses an edge outside the known pairs, so it cannot carry a hidden one."""

    nodes: Sequence[Hashable]
    attributes: Mapping[str, Sequence[Any]]
    known: Mask
    edges: Mask
    directed: bool
    pattern: Pattern  # How the known pairs came to be known. Hold-outs imitate it.
    sampled: Mask | None = None  # The nodes whose rows, or whose pairs with each other, were observed.
    notes: tuple[str, ...] = ()  # On what a score for this problem may rest.

    def __post_init__(self) -> None:
        if (self.edges & ~self.known).any() or self.known.diagonal().any():
            raise ValueError("A problem holds edges only at known pairs of distinct nodes.")
        if not self.directed and ((self.known != self.known.T) | (self.edges != self.edges.T)).any():
            raise ValueError("In an undirected problem, both directions of a pair are known or hidden together.")
        read_only(self.known)
        read_only(self.edges)

    @property
    def size(self) -> int:
        return len(self.nodes)

    @property
    def unknown(self) -> Mask:
        return ~self.known & ~np.eye(self.size, dtype=bool)

    @property
    def seen(self) -> Mask:
        """The nodes that are in at least one known pair."""
        return np.asarray((self.known | self.known.T).any(axis=1))

    @property
    def observed(self) -> Mask:
        """The nodes that were sampled, such as a survey's respondents. With scattered pairs, those in any of them."""
        if self.sampled is not None:
            return self.sampled
        return np.asarray(self.known.sum(axis=1) == self.size - 1) if self.pattern == "rows" else self.seen

    @property
    def density(self) -> float:
        return float(self.edges.sum() / max(self.known.sum(), 1))

    def once(self, pairs: Mask) -> Mask:
        """Each pair once: an undirected pair is otherwise in the matrix twice."""
        return pairs if self.directed else np.triu(pairs)

    def check_learnable(self) -> None:
        if not self.unknown.any():
            raise InputError("Every pair is known, so there is nothing to predict.")
        if not self.edges.any():
            raise InputError("No known pair is an edge, so there is nothing to learn from. Observe more of the graph.")
        if not (self.known & ~self.edges).any():
            raise InputError("Every known pair is an edge. Learning also needs pairs that are known to be absent.")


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
    """The whole graph. Scoring receives it; the degree oracle receives its degrees; nothing else does."""

    edges: Mask

    @property
    def degrees(self) -> Degrees:
        return Degrees.of(self.edges)
