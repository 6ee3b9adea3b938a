"""The default method: boosted trees that learn to find hidden edges, blended with a baseline where that helps."""

from collections.abc import Sequence
from dataclasses import dataclass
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
P = {"trees": 120, "rate": 0.07, "leaves": 15, "l2": 5.0, "leaf": 40, "feat": 0.4, "neg": 2, "wneg": 10.0, "pool": 0.25}


class _Examples(NamedTuple):
    codes: Indices
    features: Floats
    is_edge: Mask
    weights: Floats
    shortlisted: Mask
    hidden: Mask
    held_edges: int
    baselines: dict[str, Floats]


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
    attributes: Attributes
    seed: int
    baseline: str = ""
    share: float = 0.0
    curve: _Curve | None = None

    @property
    def weights(self) -> dict[str, float]:
        return {TREES: 1 - self.share, self.baseline: self.share} if self.share else {TREES: 1.0}

    def prepare(self, graph: LinkGraph, progress: Progress = unwatched) -> Scorer:
        features = PairFeatures(graph, self.attributes, self.seed, progress)
        plain = BASELINES[self.baseline].prepare(graph) if self.share else None

        def score(sources: Indices, targets: Indices) -> Floats:
            odds = _log_odds(self.forests, graph.codes(sources, targets), features(sources, targets))
            if plain and self.curve:
                odds += self.share * (self.curve(plain.score(sources, targets)) - odds)
            return np.asarray(special.expit(odds))

        return _LearnedScorer(graph, score, self.attributes.notes, self.attributes)


@dataclass(frozen=True, eq=False)
class _LearnedScorer(Scorer):
    attributes: Attributes | None = None

    @property
    def search_notes(self) -> tuple[str, ...]:
        return ()  # It always uses a shortlist, as it did when it learned.

    def best(self, top: int, progress: Progress) -> Ranked:
        assert self.attributes is not None
        codes = _shortlist(self.graph, self.attributes, top, part_of(progress, 0, 0.7))
        return search.best_among(self.graph, self.score, codes, top, part_of(progress, 0.7, 1))


def _shortlist(graph: LinkGraph, attributes: Attributes, top: int, progress: Progress) -> Indices:
    count = max(int(np.clip(len(graph.listed) * P["pool"], 600, 15_000)), top)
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
    codes, features, is_edge, weights = (np.concatenate(parts) for parts in list(zip(*sets, strict=True))[:4])
    forests = []
    for group in range(_GROUPS):
        progress(0.6 + 0.35 * group / _GROUPS)
        rows = _group(codes) != group
        if is_edge[rows].all() or not is_edge[rows].any():
            return None
        forests.append(_forest(features[rows], is_edge[rows], weights[rows], seed))
    progress(0.95)
    return _blend(Learned(forests, attributes, seed), sets)


def _examples(
    graph: LinkGraph, rest: LinkGraph, hidden: Indices, attributes: Attributes, seed: int, progress: Progress
) -> _Examples:
    """The shortlist, as it will be at prediction; and for the other pairs, the hidden edges and random non-edges."""
    rng = np.random.default_rng([seed, 3])
    shortlist = _shortlist(rest, attributes, 0, part_of(progress, 0, 0.5))
    positives = rng.permutation(hidden)[:_MOST_POSITIVES]
    others = search.random_pairs(rest, max(int(P["neg"] * len(positives)), 500), rng)
    answered = np.array(list(graph.answers), dtype=np.int64)
    codes = np.unique(np.r_[shortlist, positives, others, answered[rest.is_open(answered)]])
    shortlisted, is_edge = among(codes, shortlist), among(codes, graph.edges)
    # A random non-edge stands for many. Its full weight would leave the trees nothing to learn about distant pairs.
    stands_for = (rest.pair_count - rest.edge_count) / len(others)
    weights = np.where(
        shortlisted,
        1,
        np.where(is_edge, len(hidden) / len(positives), min(stands_for, P["wneg"] * len(hidden) / len(positives))),
    )
    ends = rest.ends(codes)
    features = PairFeatures(rest, attributes, seed, part_of(progress, 0.5, 0.8))(*ends)
    baselines = {name: BASELINES[name].prepare(rest).score(*rest.ends(shortlist)) for name in _BLENDED}
    return _Examples(codes, features, is_edge, weights, shortlisted, among(shortlist, hidden), len(hidden), baselines)


def _group(codes: Indices) -> Indices:
    return search.scrambled(codes) % _GROUPS


def _forest(features: Floats, is_edge: Mask, weights: Floats, seed: int) -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier

    forest = HistGradientBoostingClassifier(
        learning_rate=P["rate"],
        max_iter=P["trees"],
        max_leaf_nodes=P["leaves"],
        min_samples_leaf=P["leaf"],
        l2_regularization=P["l2"],
        max_features=P["feat"],
        max_bins=63,
        early_stopping=False,
        random_state=seed % 2**32,
    )
    with threadpool_limits(1, "openmp"):  # Beside other work, its idle threads spin and slow it down.
        return forest.fit(features, is_edge, weights)


def _log_odds(forests: Sequence[Any], codes: Indices, features: Floats) -> Floats:
    odds, groups = np.zeros(len(codes)), _group(codes)
    with threadpool_limits(1, "openmp"):
        for group in np.unique(groups):
            odds[groups == group] = forests[group].decision_function(features[groups == group])
    return odds


def _blend(trees: Learned, sets: Sequence[_Examples]) -> tuple[Learned, list[Tested]]:
    """Of the trees alone and their blends with each baseline, the one whose lists find hidden edges earliest."""
    codes = [each.codes[each.shortlisted] for each in sets]
    odds = [_log_odds(trees.forests, at, each.features[each.shortlisted]) for at, each in zip(codes, sets, strict=True)]
    hidden = np.concatenate([each.hidden for each in sets])

    def tested(model: Learned) -> list[Tested]:
        tests = []
        for at, own, each in zip(codes, odds, sets, strict=True):
            scores = own + model.share * (model.curve(each.baselines[model.baseline]) - own) if model.curve else own
            tests.append(Tested(each.hidden[search.best_first(at, scores)], each.held_edges))
        return tests

    models = [trees]
    for name in _BLENDED:
        if curve := _curve(np.concatenate([each.baselines[name] for each in sets]), hidden):
            models += [Learned(trees.forests, trees.attributes, trees.seed, name, each, curve) for each in _SHARES]
    return max(((model, tested(model)) for model in models), key=lambda each: _merit(each[1]))


def _curve(scores: Floats, is_edge: Mask) -> _Curve | None:
    from sklearn.linear_model import LogisticRegression

    if not scores.any() or is_edge.all() or not is_edge.any():
        return None
    floor = float(np.median(scores[scores > 0])) / 4
    line = LogisticRegression().fit(np.log(scores + floor)[:, None], is_edge)
    return _Curve(floor, float(line.coef_[0, 0]), float(line.intercept_[0])) if line.coef_[0, 0] > 0 else None


def _merit(tests: Sequence[Tested]) -> float:
    """The mean precision of lists of many lengths, from 20 pairs up to as many as were hidden."""
    total = 0.0
    for test in tests:
        if len(found := found_by_depth(test.hits)):
            depths = np.geomspace(20, max(test.held_edges, 100), 12).astype(int)
            total += float(np.mean(found[depths.clip(max=len(found)) - 1] / depths))
    return total
