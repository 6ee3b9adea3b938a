"""How far to trust the predictions, judged on known labels that the model did not see."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.classification.blend import LabelFit, guesses_of
from graphtron.classification.problem import LabelProblem
from graphtron.phrases import counted

FEWEST_LABELS = 20
FIRM = 0.85  # The confidence from which another class disputes a known label.
_MOST_ALONE = 0.15  # The share of known nodes that may be the only one of their class.
_Z = 1.96


class Estimate(NamedTuple):
    """An accuracy from 0 to 1, with its 95% interval."""

    mean: float
    low: float
    high: float


class Band(NamedTuple):
    """Nodes of similar confidence."""

    confidence: float
    accuracy: Estimate
    nodes: int


@dataclass(frozen=True, eq=False)
class Trust:
    """Figures from five-fold cross-validation. An undecided node counts as wrong.

    Attributes
    ----------
    accuracy : Estimate or None
        On the unlabelled nodes. None if there are too few labels to tell; `reason` then says why.
    baseline : float
        The accuracy of always naming the commonest class.
    methods : dict
        The estimated accuracy of each method alone.
    confusion : array of int
        A row for each true class, and a column for each predicted class. The last column is undecided.
    bands : list of Band
        Accuracy against confidence.
    """

    accuracy: Estimate | None
    reason: str
    scored: int
    baseline: float
    methods: dict[str, float]
    confusion: Indices
    bands: list[Band]
    notes: tuple[str, ...]


def trust_of(problem: LabelProblem, fit: LabelFit) -> Trust:
    sampled = problem.sampled[problem.known]
    nodes, truths, blank = problem.known[sampled], problem.targets[sampled], problem.labels.codes < 0
    guesses, count = guesses_of(fit.shares), len(problem.labels.classes)

    def estimate(own: Indices) -> Estimate:
        """Which unlabelled nodes are undecided is known exactly, so only the others need an estimate."""
        decided = own[nodes] >= 0
        share = np.mean(own[blank] >= 0) if blank.any() else np.mean(decided) if len(nodes) else 0
        return Estimate(*(float(share * value) for value in wilson((own[nodes] == truths)[decided])))

    confusion, decided = np.zeros((count, count + 1), int), guesses[nodes] >= 0
    np.add.at(confusion, (problem.classes[truths], np.append(problem.classes, count)[guesses[nodes]]), 1)
    reason = _too_few(problem, truths, int(decided.sum()))
    return Trust(
        None if reason else estimate(guesses),
        reason,
        len(nodes),
        float(np.bincount(truths, minlength=1).max() / max(len(truths), 1)),
        {name: estimate(own).mean for name, own in fit.guesses.items()},
        confusion,
        bands(fit.shares[:, nodes].max(axis=0)[decided], (guesses[nodes] == truths)[decided]),
        () if reason else _unlike_the_rest(problem, nodes, blank),
    )


def wilson(right: Mask) -> Estimate:
    """
    >>> [round(value, 3) for value in wilson(np.arange(100) < 80)]
    [0.8, 0.711, 0.867]
    """
    if not (size := len(right)):
        return Estimate(0.0, 0.0, 1.0)
    share = float(right.mean())
    middle, reach = share + _Z**2 / (2 * size), _Z * (share * (1 - share) / size + _Z**2 / (4 * size**2)) ** 0.5
    low, high = ((middle + sign * reach) / (1 + _Z**2 / size) for sign in (-1, 1))
    return Estimate(share, min(max(low, 0), share), max(min(high, 1), share))


def bands(confidence: Floats, right: Mask) -> list[Band]:
    """Up to eight bands of equal size, with at least ten nodes in each."""
    parts = np.array_split(np.argsort(confidence, kind="stable"), int(np.clip(len(right) // 10, 1, 8)))
    return [Band(float(confidence[part].mean()), wilson(right[part]), len(part)) for part in parts if len(part)]


def disputed(problem: LabelProblem, fit: LabelFit) -> Indices:
    """The known nodes for which the model, without their label, firmly names another class. The firmest is first."""
    shares = fit.shares[:, problem.known]
    confidence, alone = shares.max(axis=0), np.bincount(problem.targets)[problem.targets] == 1
    found = np.flatnonzero((shares.argmax(axis=0) != problem.targets) & (confidence >= FIRM) & ~alone)
    return problem.known[found[np.argsort(-confidence[found], kind="stable")]]


def _too_few(problem: LabelProblem, truths: Indices, decided: int) -> str:
    opening = "There are too few labels to estimate the accuracy"
    if len(truths) < FEWEST_LABELS:
        checked = (
            " Checked nodes do not count, as they are not a random sample." if len(problem.known) > len(truths) else ""
        )
        return f"{opening}: it needs {FEWEST_LABELS}, and has {len(truths)}.{checked}"
    if (alone := int((np.bincount(problem.targets)[truths] == 1).sum())) > _MOST_ALONE * len(truths):
        return f"{opening}: {counted(alone, 'class', 'classes')} have only one known node."
    if decided < FEWEST_LABELS:
        return f"{opening}: when they are held out, only {decided} of them get a prediction."
    return ""


def _unlike_the_rest(problem: LabelProblem, nodes: Indices, blank: Mask) -> tuple[str, ...]:
    if blank.sum() < FEWEST_LABELS:
        return ()
    traits = {"have more edges than": np.log1p(np.diff(problem.graph.adjacency.indptr))}
    traits["have attributes more often than"] = problem.features.present
    return tuple(
        f"The known nodes {text} the others, so the estimated accuracy may be too high."
        for text, values in traits.items()
        if values[nodes].mean() - values[blank].mean() > values.std() * max(0.5, 3 / len(nodes) ** 0.5)
    )
