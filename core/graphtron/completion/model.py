"""The max-margin model: Φ, the loss and the objective. Inference owns the argmax; a learner only moves the weights.

The weights are those of the pair features, then γ_out and γ_in. A node's d-th edge gains −γ·(d − μ)/√μ.
"""

import math
from dataclasses import replace

import numpy as np

from graphtron.arrays import Floats
from graphtron.completion.features import PairFeatures
from graphtron.completion.inference.family import Family, Gains, Selection
from graphtron.completion.inference.flow import best_graph
from graphtron.completion.problem import Degrees, Problem

DEGREE_WEIGHTS = ("out-degree penalty", "in-degree penalty")


class MaxMarginModel:
    def __init__(
        self, problem: Problem, transductive: bool, degrees: Degrees | None = None, thin: bool = False
    ) -> None:
        """`thin` lets a candidate take only a small part of each known non-edge; see `signal_is_weak`."""
        self.problem = problem
        self.features = PairFeatures.of(problem)
        self.loss = problem.known - 2.0 * problem.edges  # Δ(y, z) = observed edges + loss · z.
        self.edge_total = float(problem.edges.sum())
        self.observed = self.features.at(np.flatnonzero(problem.edges))

        cap = degree_cap(problem)
        seen = np.count_nonzero(problem.seen)
        mean_degree = problem.density * (problem.size - 1) if transductive else self.edge_total / seen
        self.basis = (mean_degree - np.arange(1, cap + 1)) / math.sqrt(mean_degree) if degrees is None else np.zeros(0)

        self.observed_units = self._in_unary(
            np.array([problem.edges.sum(axis=1), problem.edges.sum(axis=0)], dtype=float)
        )

        # v ranges over the completions of what is observed, and z over all candidate graphs.
        self.completions = Family(problem.unknown & transductive, problem.edges, cap, degrees)
        self.candidates = Family(problem.known | self.completions.free, np.zeros_like(problem.edges), cap, degrees)
        if thin:
            absent = problem.known & ~problem.edges
            parts = max(1, round(absent.sum() / (2 * self.edge_total)))
            self.candidates = replace(self.candidates, thin=absent, parts=parts)
        self._observed_total = self.observed.total(np.ones(int(self.edge_total)))

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.features.names, *DEGREE_WEIGHTS)

    def scores(self, weights: Floats) -> Floats:
        return self.features.scores(weights[:-2]).reshape(self.problem.size, -1)

    def gains(self, weights: Floats) -> Gains:
        return Gains(weights[-2] * self.basis, weights[-1] * self.basis)

    def phi(self, family: Family, selection: Selection, units: Floats | None = None) -> Floats:
        """The features of a graph of this family. `units` are its degrees in unary, where a projection gives them."""
        chosen = self.features.at(selection.pairs)
        of_pairs = chosen.total(selection.amounts) + (self._observed_total if family is self.completions else 0)
        if units is None:
            taken = Degrees.of(family.fixed)
            added = [np.bincount(end, selection.amounts, family.size) for end in (chosen.sources, chosen.targets)]
            units = self._in_unary(np.add(added, (taken.outgoing, taken.incoming)))
        return np.concatenate([of_pairs, units.sum(axis=1) @ self.basis])

    def _in_unary(self, degrees: Floats) -> Floats:
        return np.asarray(np.clip(degrees[:, :, None] - np.arange(len(self.basis)), 0, 1))

    def argmax(self, family: Family, weights: Floats, with_loss: bool = False) -> Selection:
        """The family's graph with the highest score, or score plus loss."""
        scores = self.scores(weights)
        return best_graph(scores + self.loss if with_loss else scores, self.gains(weights), family)

    def best(self, family: Family, weights: Floats) -> Floats:
        """Φ of the family's highest-scoring graph."""
        return self.phi(family, self.argmax(family, weights))

    def worst_candidate(self, weights: Floats) -> tuple[Floats, float]:
        """Φ and Δ of the graph with the highest score plus loss."""
        return self.phi_and_loss(self.argmax(self.candidates, weights, with_loss=True))

    def phi_and_loss(self, candidate: Selection) -> tuple[Floats, float]:
        loss = self.edge_total + float(self.loss.flat[candidate.pairs] @ candidate.amounts)
        return self.phi(self.candidates, candidate), loss

    def objective(self, weights: Floats, c: float) -> float:
        """½‖w‖² + C·[max_z (Δ(y, z) + w·Φ(z)) − max_v w·Φ(v)]."""
        phi, loss = self.worst_candidate(weights)
        return float(weights @ weights / 2 + c * (loss + weights @ (phi - self.best(self.completions, weights))))


def degree_cap(problem: Problem) -> int:
    """Two more than the largest degree that the known pairs suggest."""
    observed, known = Degrees.of(problem.edges), Degrees.of(problem.known)
    if problem.original is not None:  # One checked edge at a node does not suggest that it links to every node.
        largest = int(max(observed.outgoing.max(), observed.incoming.max()))
        return min(max(degree_cap(problem.original), largest + 2), problem.size - 1)
    shares = np.concatenate([observed.outgoing, observed.incoming]) / np.maximum(
        np.concatenate([known.outgoing, known.incoming]), 1
    )
    return min(math.ceil(shares.max() * (problem.size - 1)) + 2, problem.size - 1)


def feasible(weights: Floats) -> Floats:
    """γ ≥ 0 keeps the degree score concave."""
    return np.concatenate([weights[:-2], np.maximum(weights[-2:], 0)])
