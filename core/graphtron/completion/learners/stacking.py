"""The inputs of the boosted learner: pair features, two logistic models with their ranks, and known structure."""

import numpy as np
from scipy import sparse, special, stats

from graphtron.arrays import Floats, Indices
from graphtron.completion.features import PairFeatures
from graphtron.completion.learners.contract import Options
from graphtron.completion.learners.independent import logistic_weights
from graphtron.completion.problem import Problem
from graphtron.jobs import Progress, part_of


class StackedInputs:
    """What the trees see of each pair, worked out from one problem's known pairs."""

    def __init__(self, problem: Problem, features: PairFeatures, options: Options, progress: Progress) -> None:
        size, options = problem.size, Options(c=options.c)
        pairs = np.flatnonzero(problem.known)
        known, is_edge = features.at(pairs), problem.edges.flat[pairs]
        self.weights, _, _ = logistic_weights(known, is_edge, options, part_of(progress, 0, 0.5))
        first = features.scores(self.weights).reshape(size, size)
        ranks = _log_ranks(first)
        weights, _, _ = logistic_weights(
            known, is_edge, options, part_of(progress, 0.5, 1), ranks.reshape(2, -1).T[pairs]
        )
        second = features.scores(weights[:-2]).reshape(size, size) + np.tensordot(weights[-2:], ranks, 1)

        expected = problem.known * special.expit(second)
        busy = [
            np.where(problem.known.any(axis), np.log((problem.edges.sum(axis) + 1) / (expected.sum(axis) + 1)), np.nan)
            for axis in (1, 0)
        ]
        linked = sparse.csr_array(problem.edges | problem.edges.T, dtype=float)
        per_neighbour = sparse.diags_array(1 / np.sqrt(np.maximum(linked.sum(axis=1), 1)))
        self.features = features
        self.columns = {
            "logistic score": first,
            "score with ranks": second,
            "rank among the source’s pairs": ranks[0],
            "rank among the target’s pairs": ranks[1],
            "source’s known degree": np.broadcast_to(busy[0][:, None], (size, size)),
            "target’s known degree": np.broadcast_to(busy[1], (size, size)),
            "shared known neighbours": (per_neighbour @ linked @ linked @ per_neighbour).toarray(),
            "the reverse edge": np.where(problem.known.T & problem.directed, problem.edges.T, np.nan),
        }

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.features.names[:-1], *self.columns)

    def at(self, pairs: Indices) -> Floats:
        chosen = self.features.at(pairs)
        derived = [column[chosen.sources, chosen.targets] for column in self.columns.values()]
        # Unknown is a value of its own, below the rest: some columns are unknown for every pair.
        return np.nan_to_num(np.column_stack([chosen.matrix()[:, :-1], *derived]), nan=-10)


def _log_ranks(scores: Floats) -> Floats:
    """log(1 + how many pairs of the same row, and of the same column, score higher)."""
    others = np.where(np.eye(len(scores), dtype=bool), np.inf, -scores)
    return np.log([stats.rankdata(others, axis=axis) for axis in (1, 0)])
