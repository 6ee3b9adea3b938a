"""The derived inputs of the boosted learner: two logistic models with their ranks, look-alikes, and known structure."""

import numpy as np
from scipy import sparse, special, stats

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.features import PairFeatures
from graphtron.completion.learners.contract import Options
from graphtron.completion.learners.independent import logistic_weights
from graphtron.completion.problem import Problem
from graphtron.jobs import Progress, part_of

_LOOK_ALIKES = 10
_CROWD = 5


class StackedInputs:
    """Worked out from one problem's known pairs. NaN is an input that those pairs cannot give."""

    def __init__(
        self,
        problem: Problem,
        features: PairFeatures,
        c: float,
        progress: Progress,
        like: "StackedInputs | None" = None,
    ) -> None:
        """With `like`, its logistic models are used, and none is learned."""
        size, options = problem.size, Options(c=c)
        pairs = np.flatnonzero(problem.known)
        known, is_edge = features.at(pairs), problem.edges.flat[pairs]
        self.weights: Floats = (
            like.weights if like else logistic_weights(known, is_edge, options, part_of(progress, 0, 0.5))[0]
        )
        first = features.scores(self.weights).reshape(size, size)
        ranks = _log_ranks(first)
        rank_columns = ranks.reshape(2, -1).T[pairs]
        self.with_ranks: Floats = (
            like.with_ranks
            if like
            else logistic_weights(known, is_edge, options, part_of(progress, 0.5, 1), rank_columns)[0]
        )
        weights = self.with_ranks
        second = features.scores(weights[:-2]).reshape(size, size) + np.tensordot(weights[-2:], ranks, 1)

        self._features = features
        self._columns = {
            "logistic score": first,
            "score with ranks": second,
            "rank among the source’s pairs": ranks[0],
            "rank among the target’s pairs": ranks[1],
            **_known_structure(problem, problem.known * special.expit(second)),
            **_look_alikes(problem, features, self.weights),
        }
        self.names = (*features.names[:-1], *self._columns)
        # Trees that see an end's own attributes learn which observed nodes are hubs, which says nothing of the others.
        self.stacked_columns = np.r_[: features.differences.shape[1], len(features.names) - 1 : len(self.names)]
        self.plain_columns = np.arange(len(features.names) - 1)

    def at(self, pairs: Indices) -> Floats:
        chosen, shape = self._features.at(pairs), (len(self._features.as_source),) * 2
        derived = [np.broadcast_to(column, shape)[chosen.sources, chosen.targets] for column in self._columns.values()]
        return np.column_stack([chosen.matrix()[:, :-1], *derived])


def _log_ranks(scores: Floats) -> Floats:
    """log(1 + how many pairs of the same row, and of the same column, score higher)."""
    others = np.where(np.eye(len(scores), dtype=bool), np.inf, -scores)
    return np.log([stats.rankdata(others, axis=axis) for axis in (1, 0)])


def _known_structure(problem: Problem, expected: Floats) -> dict[str, Floats]:
    def busier_than_expected(axis: int) -> Floats:
        seen, due = (np.sum(counts, axis=axis, keepdims=True) + 1 for counts in (problem.edges, expected))
        return np.where(problem.known.any(axis=axis, keepdims=True), np.log(seen / due), np.nan)

    linked = sparse.csr_array(problem.edges | problem.edges.T, dtype=float)
    per_neighbour = sparse.diags_array(1 / np.sqrt(np.maximum(linked.sum(axis=1), 1)))
    return {
        "source’s known degree": busier_than_expected(1),
        "target’s known degree": busier_than_expected(0),
        "shared known neighbours": (per_neighbour @ linked @ linked @ per_neighbour).toarray(),
        "the reverse edge": np.where(problem.known.T & problem.directed, problem.edges.T, np.nan),
    }


def _look_alikes(problem: Problem, features: PairFeatures, weights: Floats) -> dict[str, Floats]:
    """A node's look-alikes are its nearest, by the differences that the logistic model counts against an edge."""
    size, count = problem.size, min(_LOOK_ALIKES, problem.size - 1)
    distances = (features.differences @ np.maximum(-weights[: features.differences.shape[1]], 0)).reshape(size, size)
    distances -= distances.min()
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, :count]
    closeness = np.tile(1 / np.sqrt(np.arange(1, count + 1)), size)
    alike = sparse.csr_array((closeness, nearest.ravel(), count * np.arange(size + 1)), shape=(size, size))

    def links_of_look_alikes(edges: Mask, known: Mask) -> Floats:
        rate = (alike @ edges.astype(float) + problem.density) / (alike @ known.astype(float) + 1)
        return np.where(known.any(axis=0), np.log(rate / problem.density), np.nan)

    spacing = np.log(np.take_along_axis(distances, nearest, axis=1) + 1e-6)
    gap, crowd = spacing[:, 0], spacing[:, min(_CROWD, count) - 1]
    return {
        "the source’s look-alikes link to the target": links_of_look_alikes(problem.edges, problem.known),
        "the source links to the target’s look-alikes": links_of_look_alikes(problem.edges.T, problem.known.T).T,
        "distance to the source’s nearest": gap[:, None],
        "distance to the target’s nearest": gap,
        "distance to the source’s fifth nearest": crowd[:, None],
        "distance to the target’s fifth nearest": crowd,
    }
