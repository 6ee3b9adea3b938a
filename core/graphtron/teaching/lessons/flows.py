"""A picture of inference on a handful of scored pairs. Step k is the best graph of exactly k edges."""

from functools import cached_property

import numpy as np

from graphtron.arrays import Indices
from graphtron.completion.inference.family import Family, Gains
from graphtron.completion.inference.flow import best_graph
from graphtron.teaching.lessons.facts import Fact, Picture
from graphtron.teaching.lessons.spec import FieldError, FlowSpec

_FACTS = {
    "edges": Fact("Edges", "The pairs chosen: one for each unit of flow.", lambda _, k: k),
    "pair_scores": Fact("Pair scores", "The scores of the chosen pairs, added up.", lambda p, k: p.pair_scores(k)),
    "degree_costs": Fact("Degree costs", "What the nodes pay for edges after their first.", lambda p, k: p.costs(k)),
    "total": Fact("Total", "Pair scores minus degree costs.", lambda p, k: p.pair_scores(k) - p.costs(k)),
    "penalty": Fact("Penalty", "What an edge costs for each earlier one at either end.", lambda p, _: p.spec.penalty),
    "top_score": Fact("Top score", "The highest score of any pair.", lambda p, _: p.scores.max()),
    "top_chosen": Fact(
        "Top chosen", "The highest score of a chosen pair.", lambda p, k: max(p.scores[p.chosen[k]], default=None)
    ),
    "silent": Fact("Nodes sending none", "Senders left with no edge.", lambda p, k: p.silent(k)),
}


class FlowPicture(Picture):
    FACTS = _FACTS
    FIGURES = ("pair_scores", "degree_costs", "total")

    def __init__(self, spec: FlowSpec, field: str) -> None:
        self.spec = spec
        if len({(j, k) for j, k, _ in spec.pairs if j != k}) < len(spec.pairs):
            raise FieldError(f"{field}.pairs", "Each pair joins two different nodes, and is listed once.")
        if spec.edges > len(spec.pairs):
            raise FieldError(f"{field}.edges", "There are fewer pairs than that to choose from.")
        sources, targets, scores = zip(*spec.pairs, strict=True)
        self.names, ends = np.unique(sources + targets, return_inverse=True)
        self.sources, self.targets = ends.reshape(2, -1)
        self.scores = np.array(scores)

    @property
    def steps(self) -> int:
        return self.spec.edges

    @cached_property
    def chosen(self) -> list[Indices]:
        """For each step, positions in `spec.pairs`."""
        size = len(self.names)
        scores, free = np.zeros((size, size)), np.zeros((size, size), dtype=bool)
        scores[self.sources, self.targets], free[self.sources, self.targets] = self.scores, True
        gains = -self.spec.penalty * np.arange(size, dtype=float)
        family = Family(free, np.zeros_like(free), size)
        best = (best_graph(scores, Gains(gains, gains), family, count).pairs for count in range(self.steps + 1))
        return [np.flatnonzero(np.isin(self.sources * size + self.targets, pairs)) for pairs in best]

    def pair_scores(self, step: int) -> float:
        return float(self.scores[self.chosen[step]].sum())

    def node_costs(self, ends: Indices, step: int) -> list[float]:
        """One a node, for its edges as a source or as a target."""
        degrees = np.bincount(ends[self.chosen[step]], minlength=len(self.names))
        return [self.spec.penalty * degree * (degree - 1) / 2 + 0.0 for degree in degrees.tolist()]

    def costs(self, step: int) -> float:
        return sum(self.node_costs(self.sources, step) + self.node_costs(self.targets, step))

    def silent(self, step: int) -> int:
        return len(np.setdiff1d(self.sources, self.sources[self.chosen[step]]))
