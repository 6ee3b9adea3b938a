"""The standard scores of link prediction, as methods for a partly known graph. They learn nothing."""

import numpy as np
from scipy import sparse

from graphtron.completion.learners.contract import Fit, Options
from graphtron.completion.problem import Problem
from graphtron.completion.ranking import LinkGraph, search
from graphtron.completion.ranking.baselines import Baseline
from graphtron.jobs import Progress

NO_EDGES_TO_USE = (
    "The baselines that use only known edges cannot rank the pairs of a node that has none. When the split is by "
    "nodes, every hidden pair has such a node, so they can only guess. Split by pairs to compare them fairly."
)


def by_baseline(baseline: Baseline, problem: Problem, options: Options, progress: Progress) -> Fit:
    """Directions are ignored: in a survey, no known arc leaves the source of any unknown pair."""
    graph = LinkGraph.of(sparse.csr_array(problem.edges), directed=False, two_mode=False)
    scorer, scores = baseline.prepare(graph), np.zeros((problem.size, problem.size))
    codes = np.flatnonzero(np.triu(problem.unknown | problem.unknown.T))
    found = search.scores_of(graph, scorer.score, codes, progress)
    # Equal scores would be taken in the order of the nodes, which can reveal the edges.
    scores.flat[codes] = found - (np.abs(found).max() or 1) * 1e-9 * search.scrambled(codes) / 2**52
    scores += scores.T
    notes = (*scorer.notes, *([NO_EDGES_TO_USE] if problem.pattern == "nodes" else []))
    return Fit(scores, lambda source, target: {baseline.title: float(scores[source, target])}, notes=notes)
