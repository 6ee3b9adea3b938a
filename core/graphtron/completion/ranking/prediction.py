"""`predict_links`, and its two halves: fitting a method to a graph, and ranking pairs with it."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices
from graphtron.completion.network import positions_of
from graphtron.completion.ranking import search
from graphtron.completion.ranking.baselines import BASELINES, Scorer
from graphtron.completion.ranking.hold_outs import ASSUMPTION, MISSING, Tested, estimate, hold_out_count, hold_outs
from graphtron.completion.ranking.learned import FEWEST_EDGES, TREES, Learned, learn
from graphtron.completion.ranking.link_graph import LinkGraph, among
from graphtron.completion.scores import Estimate
from graphtron.errors import InputError, check_type, look_up
from graphtron.frames import notebook_html
from graphtron.jobs import Progress, part_of, unwatched
from graphtron.phrases import counted, quoted
from graphtron.settings import Choice, Number, seed_setting

OwnScorer = Callable[[LinkGraph, Indices, Indices], Any]
Method = str | OwnScorer

LEARNED, _FALLBACK = "learned", "resource-allocation"
TITLES = {LEARNED: "Learned", **{name: baseline.title for name, baseline in BASELINES.items()}}
SUMMARIES = {
    LEARNED: "Boosted trees that learn to find hidden edges of this graph. A baseline is blended in if that helps.",
    **{name: baseline.summary for name, baseline in BASELINES.items()},
}
PARTS = {TREES: "Boosted trees", **TITLES}  # The titles of the keys of `LinkPrediction.weights`.
METHOD = Choice("method", "Method", LEARNED, "How a pair is scored.", TITLES)
TOP = Number("top", "Links to list", 100, "The length of the list.", 1, 1_000_000)
SEED = seed_setting("seed", "Seed", "It chooses the edges that are hidden for learning and testing.")
_TESTED_RANKS = 2_000
_SLOW = ("katz", "pagerank", "spectral")


@dataclass(frozen=True, eq=False, repr=False)
class LinkPrediction:
    """The result of `predict_links`: pairs of nodes, best first.

    Attributes
    ----------
    nodes : sequence
        The names of the graph's nodes.
    sources, targets : ndarray
        The positions in `nodes` of each pair's ends.
    scores : ndarray
        Higher is likelier. They are not probabilities.
    method : str
    weights : mapping
        What the score is made of: the share of the trees, and of a baseline.
    estimate : Estimate or None
        The estimated share of real links among the first 1, 2, … pairs. It may stop before a long list does. Only the
        list for a whole graph has one, and only if the graph has enough edges to test on.
    assumption : str
        What the estimate assumes, or why there is none.
    notes : tuple of str
    """

    nodes: Sequence[Hashable]
    sources: Indices
    targets: Indices
    scores: Floats
    method: str
    weights: Mapping[str, float]
    estimate: Estimate | None = None
    assumption: str = ""
    notes: tuple[str, ...] = ()

    def links(self) -> list[tuple[Hashable, Hashable, float]]:
        """Return (source, target, score) for each pair, with the nodes' names."""
        rows = zip(self.sources.tolist(), self.targets.tolist(), self.scores.tolist(), strict=True)
        return [(self.nodes[source], self.nodes[target], score) for source, target, score in rows]

    def to_frame(self) -> Any:
        """Return a pandas DataFrame with the columns source, target, score and estimated_precision."""
        import pandas as pd

        frame = pd.DataFrame(self.links(), columns=["source", "target", "score"])
        return frame.assign(
            estimated_precision=pd.Series(self.estimate.precision if self.estimate else [], dtype=float)
        )

    def __repr__(self) -> str:
        return f"<LinkPrediction: {counted(len(self.scores), 'pair')} by {self.method}>"

    def _repr_html_(self) -> str:
        return notebook_html(" ".join([self.assumption, *self.notes]), self.to_frame())


@dataclass(frozen=True, eq=False)
class LinkModel:
    """A method that is fitted to a graph: the result of `fit_links`. It can rank that graph with any answers."""

    method: Method
    learned: Learned | None = None
    tests: Sequence[Tested] = ()
    notes: tuple[str, ...] = ()

    def scorer(self, graph: LinkGraph, progress: Progress = unwatched) -> Scorer:
        """Return the method, ready to score pairs of this graph."""
        if self.learned:
            return self.learned.prepare(graph, progress)
        if callable(self.method):
            return Scorer(graph, partial(_own_scores, self.method, graph))
        return BASELINES[_FALLBACK if self.method == LEARNED else self.method].prepare(graph)

    def rank(
        self,
        graph: LinkGraph,
        top: int = TOP.default,
        node: int | None = None,
        candidates: tuple[Indices, Indices] | None = None,
        missing: float = MISSING.default,
        progress: Progress = unwatched,
    ) -> LinkPrediction:
        """Like `predict_links`, but `node` is a position, and `candidates` are the positions of sources and targets."""
        graph.check_rankable()
        top, missing = TOP.check(top), MISSING.check(missing)
        scorer, progress = self.scorer(graph, part_of(progress, 0, 0.3)), part_of(progress, 0.3, 1)
        notes, found = [*self.notes, *scorer.notes], None
        assumption = "There is an estimate of precision only for the whole graph's list."
        if candidates is not None:
            sources, targets, scores = _of_candidates(scorer, *candidates, notes, progress)
        elif node is not None:
            sources, targets, scores = _of_node(scorer, node, top, notes, progress)
        else:
            codes, scores = scorer.best(top, progress)
            sources, targets = graph.ends(codes)
            if graph.sides is not None:
                sources, targets = _turned(graph.sides[sources] < graph.sides[targets], sources, targets)
            notes += scorer.search_notes
            found = estimate(graph, self.tests, len(codes), missing)
            assumption = ASSUMPTION.format(missing) if found else "Too few pairs can be tested to estimate precision."
        if candidates is None and len(scores) > 1 and (tied := int((scores == scores[-1]).sum())) > len(scores) / 2:
            notes.append(f"The last {tied:,} pairs have the same score, so their order means nothing.")
        name = name_of(self.method)
        weights = self.learned.weights if self.learned else {_FALLBACK if self.method == LEARNED else name: 1.0}
        return LinkPrediction(graph.nodes, sources, targets, scores, name, weights, found, assumption, tuple(notes))


def _of_candidates(
    scorer: Scorer, sources: Indices, targets: Indices, notes: list[str], progress: Progress
) -> tuple[Indices, Indices, Floats]:
    graph = scorer.graph
    codes = graph.codes(sources, targets)
    distinct, place = np.unique(codes, return_inverse=True)
    scores = search.scores_of(graph, scorer.score, distinct, progress)[place]
    if known := int(among(codes, graph.edges).sum()):
        notes.append(
            f"Already an edge: {counted(known, 'candidate')}. Such a score cannot be compared with the others."
        )
    if (ruled_out := ~graph.fits_sides(codes) | among(codes, graph.answered(False))).any():
        scores[ruled_out] = scores.min(initial=0)
        notes.append(
            f"Given the lowest score: {counted(int(ruled_out.sum()), 'candidate')} marked false, or inside one group "
            "of a two-mode graph."
        )
    order = search.best_first(codes, scores)
    return sources[order], targets[order], scores[order]


def _of_node(
    scorer: Scorer, node: int, top: int, notes: list[str], progress: Progress
) -> tuple[Indices, Indices, Floats]:
    graph = scorer.graph
    others, own = np.arange(graph.node_count), np.full(graph.node_count, node)
    codes = np.union1d(graph.codes(own, others), graph.codes(others, own))
    codes, scores = search.best_among(graph, scorer.score, codes[graph.is_open(codes)], top, progress)
    if not len(codes):
        notes.append(f"No link of {quoted(graph.nodes[node])} can be missing: all its pairs are known.")
    sources, targets = graph.ends(codes)
    return *_turned((targets == node) & (not graph.directed), sources, targets), scores


def _turned(turn: Any, sources: Indices, targets: Indices) -> tuple[Indices, Indices]:
    return np.where(turn, targets, sources), np.where(turn, sources, targets)


def _own_scores(function: OwnScorer, graph: LinkGraph, sources: Indices, targets: Indices) -> Floats:
    given = function(graph, sources, targets)
    try:
        scores = np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        scores = np.array(math.nan)
    if scores.shape != sources.shape or not np.isfinite(scores).all():
        raise InputError(f"The scorer {quoted(name_of(function))} must return one finite number for each pair.")
    return scores


def name_of(method: Method) -> str:
    return method if isinstance(method, str) else getattr(method, "__name__", type(method).__name__)


def check_method(method: Method) -> None:
    if not callable(method):
        look_up(TITLES, method, "method")


def fit_seconds(graph: LinkGraph, method: str) -> float:
    """A rough guess at the time of `fit_links`."""
    return 3 + graph.edge_count * 1e-4 if method == LEARNED or method in _SLOW else 0.05 + graph.edge_count * 2e-5


def fit_links(
    graph: LinkGraph, method: Method = LEARNED, seed: int = 0, progress: Progress = unwatched, *, tested: bool = True
) -> LinkModel:
    """Do the slow part of `predict_links` once, so that the model's `rank` can be called many times.

    With `tested=False`, a baseline is not tried on hidden edges. That is faster, and gives no estimate of precision.
    """
    check_type(graph, LinkGraph, "The graph", "a `LinkGraph`")
    check_method(method)
    graph.check_rankable()
    seed, notes = SEED.check(seed), tuple[str, ...]()
    if method == LEARNED:
        if found := learn(graph, seed, progress):
            return LinkModel(method, *found)
        notes = (f"Learning needs {FEWEST_EDGES} edges and as many non-edges, so resource allocation is used.",)
    tests, count = [], min(hold_out_count(graph), 3 if method in _SLOW and graph.node_count > 1_000 else 10)
    for number, (rest, hidden) in enumerate(hold_outs(graph, count, seed) if tested and len(graph.listed) > 1 else ()):
        share = part_of(progress, number / count, (number + 1) / count)
        codes = LinkModel(method).scorer(rest).best(_TESTED_RANKS + min(len(hidden), 10 * _TESTED_RANKS), share).codes
        tests.append(Tested(among(codes, hidden), len(hidden)))
    return LinkModel(method, None, tests, notes)


def predict_links(
    graph: Any,
    method: Method = LEARNED,
    *,
    top: int = 100,
    node: Hashable | None = None,
    candidates: Iterable[tuple[Hashable, Hashable]] | None = None,
    answers: Mapping[tuple[Hashable, Hashable], bool] | None = None,
    directed: bool | None = None,
    two_mode: bool | None = None,
    missing: float | None = 0.1,
    seed: int = 0,
    progress: Progress = unwatched,
) -> LinkPrediction:
    """Find the likeliest missing links of a graph, from its edges and any weights and node attributes.

    Parameters
    ----------
    graph : path, or any form of graph that `run` takes
        To add a node table to a file, pass the result of `graphtron.files.read`.
    method : str or function
        "learned", or a baseline: "common-neighbours", "jaccard", "adamic-adar", "resource-allocation",
        "preferential-attachment", "katz", "pagerank" or "spectral". A function of your own gets a `LinkGraph` and two
        arrays, with the positions of the sources and of the targets, and returns a score for each pair.
    top : int
        The length of the list.
    node : optional
        List only this node's links.
    candidates : list of pairs, optional
        Score all of these pairs, and no others.
    answers : mapping, optional
        For each pair that you have checked, whether it is a link.
    directed : bool, optional
        By default a graph is undirected, unless it is a directed networkx graph or its file says that it is directed.
    two_mode : bool, optional
        Whether links join only two groups of nodes. By default they do if no node is both a source and a target.
    missing : float or None
        The share of the true links that the estimate of precision assumes to be missing. None asks for no estimate,
        which makes a baseline several times faster.
    seed : int
    progress : function, optional
        It is called with the share that is done. It may raise an exception to stop the work.

    Returns
    -------
    LinkPrediction

    Examples
    --------
    >>> square = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "a"), ("d", "e"), ("b", "e")]
    >>> predict_links(square, "common-neighbours", top=1).links()
    [('b', 'd', 3.0)]
    """
    graph, top = LinkGraph.of(graph, directed, two_mode), TOP.check(top)
    assumed = MISSING.check(MISSING.default if missing is None else missing)
    if node is not None and candidates is not None:
        raise InputError("Give a node or a list of candidates, not both.")
    if answers is not None:
        check_type(answers, Mapping, "answers", "a dictionary from pairs to True or False")
        pairs = zip(*(end.tolist() for end in graph.positions(answers)), strict=True)
        graph = graph.with_answers(dict(zip(pairs, answers.values(), strict=True)))
    position = None if node is None else int(positions_of(graph.nodes, [node])[0])
    ends = None if candidates is None else graph.positions(candidates)
    tested = missing is not None and node is None and candidates is None
    model = fit_links(graph, method, seed, part_of(progress, 0, 0.8), tested=tested)
    result = model.rank(graph, top, position, ends, assumed, part_of(progress, 0.8, 1))
    if missing is None:
        result = replace(result, estimate=None, assumption="No estimate of precision was asked for.")
    return replace(result, notes=(*graph.notes, *result.notes))
