"""Experiments on a fully labelled graph: hide labels, and see how accuracy grows as nodes are checked."""

from dataclasses import replace
from typing import Any

import numpy as np

from graphtron.classification.prediction import SEED, LabelPrediction
from graphtron.classification.problem import LabelProblem
from graphtron.graphs import Labels
from graphtron.graphs.columns import LABEL
from graphtron.graphs.graph import as_graph
from graphtron.graphs.labels import read_labels
from graphtron.jobs import Progress, unwatched
from graphtron.settings import Number

KNOWN_SHARE = Number(
    "known", "Share of labels known", 0.2, "The others are hidden, and then predicted.", 0.0, 1.0, 0.01
)
CHECKS = Number("checks", "Nodes to check", 20, "How many nodes are checked in each trial.", 1, 1000)


def hide_labels(graph: Any, labels: Any = LABEL, known: float = KNOWN_SHARE.default, seed: int = 0) -> Labels:
    """Keep a random share of the labels, for `predict_labels`.

    Parameters
    ----------
    graph, labels
        As for `predict_labels`.
    known : float
        The share of the labels to keep. A larger share keeps the same labels and more.
    seed : int
    """
    truth = read_labels(as_graph(graph), labels, as_signs=False)
    order = np.random.default_rng([SEED.check(seed), 4]).permutation(np.flatnonzero(truth.codes >= 0))
    codes = truth.codes.copy()
    codes[order[int(KNOWN_SHARE.check(known) * len(order) + 0.5) :]] = -1
    return replace(truth, codes=codes)


def check_curve(
    start: LabelPrediction,
    truth: Any,
    checks: int = CHECKS.default,
    *,
    by_choice: bool = True,
    batch: int = 1,
    seed: int = 0,
    progress: Progress = unwatched,
) -> dict[int, float]:
    """Check nodes against the true labels, refit, and repeat.

    Parameters
    ----------
    start : LabelPrediction
    truth : str, mapping or array
        The true labels.
    checks, batch : int
        How many nodes to check in all, and how many before each refit. At least one node stays unchecked.
    by_choice : bool
        Check the nodes that `to_check` proposes, or else random ones.
    seed : int
        For the random nodes.

    Returns
    -------
    dict
        For each number of checks, the true accuracy on the nodes that are still unchecked.
    """
    graph, actual = start.graph, read_labels(start.graph, truth, as_signs=False)
    hidden = np.flatnonzero(~start.known & (actual.codes >= 0))
    shuffled = np.random.default_rng([SEED.check(seed), 5]).permutation(hidden)
    checks, batch = min(CHECKS.check(checks), len(hidden) - 1), replace(CHECKS, key="batch").check(batch)
    unanswerable, result, done, curve = int((~start.known).sum()) - len(hidden), start, 0, {}
    while (accuracy := result.accuracy(actual)) is not None:
        curve[done] = accuracy
        if (count := min(batch, checks - done)) <= 0:
            break
        nodes = graph.indices(result.to_check(count + unanswerable)) if by_choice else shuffled[done:]
        nodes = nodes[actual.codes[nodes] >= 0][:count].tolist()
        result = result.with_answers({graph.nodes[at]: actual.classes[actual.codes[at]] for at in nodes})
        done += count
        progress(done / checks)
    return curve


def simulated_checks(
    problem: LabelProblem, method: str, truth: Labels, checks: int, by_choice: bool, batch: int, progress: Progress
) -> dict[int, float]:
    """`check_curve` as a job."""
    start = LabelPrediction(problem, method)
    return check_curve(start, truth, checks, by_choice=by_choice, batch=batch, seed=problem.seed, progress=progress)
