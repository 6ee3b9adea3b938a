"""The default method: boosted trees that learn to find hidden edges, blended with a baseline where that helps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from scipy import special
from threadpoolctl import threadpool_limits

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.ranking import search
from graphtron.completion.ranking.baselines import BASELINES, Scorer
from graphtron.completion.ranking.features import Attributes, PairFeatures
from graphtron.completion.ranking.hold_outs import Tested, found_by_depth, hold_out_count, hold_outs
from graphtron.completion.ranking.link_graph import LinkGraph, among
from graphtron.completion.ranking.search import Ranked
from graphtron.jobs import Progress, part_of, unwatched

FEWEST_EDGES = 30
TREES = "trees"
_GROUPS = 3
_BLENDED = ("resource-allocation", "adamic-adar", "common-neighbours", "jaccard", "preferential-attachment")
_SHARES = (0.25, 0.5, 0.75, 0.98)  # Never 1, so that the trees still order the pairs that a baseline scores alike.
_MOST_POSITIVES = 20_000  # From one hold-out.


class _Examples(NamedTuple):
    codes: Indices
    features: Floats
    is_edge: Mask


class _Test(NamedTuple):
    """The shortlist of a hold-out."""

    codes: Indices
    features: Floats
    baselines: dict[str, Floats]
    hidden: Mask
    held_edges: int


class _Curve(NamedTuple):
    """From a baseline's score to the log-odds of an edge, as a rising line in the score's logarithm."""

    floor: float
    slope: float
    offset: float

    def __call__(self, scores: Floats) -> Floats:
        return np.asarray(self.slope * np.log(scores + self.floor) + self.offset)


@dataclass(frozen=True, eq=False)
class Learned:
    """The pairs are dealt into groups, and each group is scored by trees that learned from the other groups.

    A link that is really missing looks like a non-edge in every hold-out. Trees that had seen it would learn just that.
    """

    forests: Sequence[Any]
    draws: int  # For each hold-out. An undirected pair can be drawn in two orders, which counts as twice the draws.
    attributes: Attributes
    seed: int
    blended: Mapping[str, tuple[float, _Curve]] = field(default_factory=dict)  # Each baseline's share.

    @property
    def weights(self) -> dict[str, float]:
        shares = {name: share for name, (share, _) in self.blended.items()}
        return dict(sorted({TREES: 1 - sum(shares.values()), **shares}.items(), key=lambda each: -each[1]))

    def blend(self, odds: Floats, baselines: Mapping[str, Floats]) -> Floats:
        return odds + sum(share * (curve(baselines[name]) - odds) for name, (share, curve) in self.blended.items())

    def prepare(self, graph: LinkGraph, progress: Progress = unwatched) -> Scorer:
        features = PairFeatures(graph, self.attributes, self.seed, progress)
        plain = {name: BASELINES[name].prepare(graph) for name in self.blended}

        def score(sources: Indices, targets: Indices) -> Floats:
            odds = _log_odds(self, graph.codes(sources, targets), features(sources, targets))
            baselines = {name: each.score(sources, targets) for name, each in plain.items()}
            return np.asarray(special.expit(self.blend(odds, baselines)))

        return _LearnedScorer(graph, score, self.attributes.notes, attributes=self.attributes)


@dataclass(frozen=True, eq=False)
class _LearnedScorer(Scorer):
    attributes: Attributes = field(kw_only=True)

    @property
    def search_notes(self) -> tuple[str, ...]:
        return ()  # It always uses a shortlist, as it did when it learned.

    def best(self, top: int, progress: Progress) -> Ranked:
        codes = _shortlist(self.graph, self.attributes, top, part_of(progress, 0, 0.7))
        return search.best_among(self.graph, self.score, codes, top, part_of(progress, 0.7, 1))


def _shortlist(graph: LinkGraph, attributes: Attributes, top: int, progress: Progress) -> Indices:
    count = max(int(np.clip(len(graph.listed) // 5, 600, 15_000)), top)
    alike = attributes.alike(graph, count)
    return np.union1d(search.shortlist(graph, count, progress), alike[graph.is_open(alike)])


def learn(graph: LinkGraph, seed: int, progress: Progress) -> tuple[Learned, list[Tested]] | None:
    """None if the graph has too few edges or non-edges to learn from."""
    if min(len(graph.listed), graph.pair_count - len(graph.listed)) < FEWEST_EDGES:
        return None
    attributes, count, sets = Attributes.of(graph), hold_out_count(graph), []
    for number, (rest, hidden) in enumerate(hold_outs(graph, count, seed)):
        share = part_of(progress, 0.6 * number / count, 0.6 * (number + 1) / count)
        sets.append(_examples(graph, rest, hidden, attributes, seed + number + 1, share))
    examples, tests = zip(*sets, strict=True)
    codes, features, is_edge = (np.concatenate(parts) for parts in zip(*examples, strict=True))
    forests = []
    for group in range(_GROUPS):
        progress(0.6 + 0.35 * group / _GROUPS)
        rows = _group(codes) != group
        if is_edge[rows].all() or not is_edge[rows].any():
            return None
        forests.append(_forest(features[rows], is_edge[rows], seed))
    progress(0.95)
    return _blend(Learned(forests, _draws(graph) * (1 if graph.directed else 2), attributes, seed), tests)


def _examples(
    graph: LinkGraph, rest: LinkGraph, hidden: Indices, attributes: Attributes, seed: int, progress: Progress
) -> tuple[_Examples, _Test]:
    """The hidden edges and random pairs, to learn from; and the shortlist, to test on.

    Most random pairs are drawn near each other, since distant ones teach little. `_log_odds` undoes this bias.
    """
    rng = np.random.default_rng([seed, 3])
    shortlist = _shortlist(rest, attributes, 0, part_of(progress, 0, 0.5))
    features = PairFeatures(rest, attributes, seed, part_of(progress, 0.5, 0.75))
    answered = np.array(list(graph.answers), dtype=np.int64)
    positives = np.r_[rng.permutation(hidden)[:_MOST_POSITIVES], answered]
    codes = np.union1d(positives[among(positives, graph.edges)], features.draw(_draws(graph), rng))
    codes = codes[rest.is_open(codes)]
    ends = rest.ends(shortlist)
    baselines = {name: BASELINES[name].prepare(rest).score(*ends) for name in _BLENDED}
    rows = search.scores_of(rest, features, np.r_[shortlist, codes], part_of(progress, 0.75, 1))
    test = _Test(shortlist, rows[: len(shortlist)], baselines, among(shortlist, hidden), len(hidden))
    return _Examples(codes, rows[len(shortlist) :], among(codes, graph.edges)), test


def _draws(graph: LinkGraph) -> int:
    return int(np.clip(2 * len(graph.listed), 3_000, 150_000))


def _group(codes: Indices) -> Indices:
    return search.scrambled(codes) % _GROUPS


def _forest(features: Floats, is_edge: Mask, seed: int) -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier

    forest = HistGradientBoostingClassifier(
        learning_rate=0.15,
        max_iter=50,
        max_leaf_nodes=7,
        min_samples_leaf=min(300, len(is_edge) // 100 + 1),
        l2_regularization=min(100, is_edge.sum() / 10),
        max_features=0.4,
        max_bins=63,
        early_stopping=False,
        random_state=seed % 2**32,
    )
    with threadpool_limits(1, "openmp"):  # Beside other work, its idle threads spin and slow it down.
        return forest.fit(features, is_edge)


def _log_odds(model: Learned, codes: Indices, features: Floats) -> Floats:
    """The trees give the odds among the examples. A non-edge was an example only with the chance of being drawn."""
    odds, groups = np.log(-np.expm1(-model.draws * np.exp(features[:, 0], dtype=float))), _group(codes)
    with threadpool_limits(1, "openmp"):
        for group in np.unique(groups):
            odds[groups == group] += model.forests[group].decision_function(features[groups == group])
    return np.asarray(odds)


def _blend(trees: Learned, sets: Sequence[_Test]) -> tuple[Learned, list[Tested]]:
    """The mean of the blends whose lists do about as well as the best one's. Choosing one would follow the noise."""
    odds = [_log_odds(trees, each.codes, each.features) for each in sets]
    hidden = np.concatenate([each.hidden for each in sets])

    def tested(model: Learned) -> list[Tested]:
        return [
            Tested(each.hidden[search.best_first(each.codes, model.blend(own, each.baselines))], each.held_edges)
            for own, each in zip(odds, sets, strict=True)
        ]

    fitted = {name: _curve(np.concatenate([each.baselines[name] for each in sets]), hidden) for name in _BLENDED}
    curves = {name: curve for name, curve in fitted.items() if curve}
    blends = [{}, *({name: (share, curve)} for name, curve in curves.items() for share in _SHARES)]
    merits = np.array([list(map(_merit, tested(replace(trees, blended=each)))) for each in blends])
    behind = merits[merits.mean(axis=1).argmax()] - merits
    errors = behind.std(axis=1, ddof=1).clip(1e-9) / len(sets) ** 0.5
    votes = special.softmax(-((behind.mean(axis=1) / errors) ** 2) / 2)
    shares = dict(zip(curves, (votes[1:].reshape(-1, len(_SHARES)) @ _SHARES).tolist(), strict=True))
    model = replace(trees, blended={name: (share, curves[name]) for name, share in shares.items() if share >= 0.02})
    return model, tested(model)


def _curve(scores: Floats, is_edge: Mask) -> _Curve | None:
    from sklearn.linear_model import LogisticRegression

    if not scores.any() or is_edge.all() or not is_edge.any():
        return None
    floor = float(np.median(scores[scores > 0])) / 4
    line = LogisticRegression().fit(np.log(scores + floor)[:, None], is_edge)
    return _Curve(floor, float(line.coef_[0, 0]), float(line.intercept_[0])) if line.coef_[0, 0] > 0 else None


def _merit(test: Tested) -> float:
    """The mean precision of lists of many lengths, from 20 pairs up to as many as were hidden."""
    found, depths = np.r_[0, found_by_depth(test.hits)], np.geomspace(20, max(test.held_edges, 100), 12).astype(int)
    return float(np.mean(found[depths.clip(max=len(found) - 1)] / depths))
