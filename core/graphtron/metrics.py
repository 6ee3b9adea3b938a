"""How good a prediction is. A metric that is undefined is None, never 0."""

from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats, Mask

TITLES = {
    "accuracy": "Accuracy",
    "auc": "AUC",
    "recall": "Recall",
    "precision": "Precision",
    "f1": "F1",
    "predicted_edges": "Predicted edges",
}
MEANINGS = {
    "accuracy": "The share of hidden pairs that are called right, edge or not.",
    "auc": "The chance that a hidden edge outscores a hidden non-edge. 0.5 is guessing.",
    "recall": "The share of hidden edges that are found.",
    "precision": "The share of predicted edges that are real.",
    "f1": "The harmonic mean of recall and precision.",
    "predicted_edges": "How many hidden pairs are called edges.",
}
Metrics = dict[str, float | None]


class Curves(NamedTuple):
    """One point for each distinct score, from the highest down."""

    recall: Floats
    false_alarm_rate: Floats
    precision: Floats


def measure(actual: Mask, predicted: Mask, scores: Floats) -> Metrics:
    """From one entry for each test pair."""
    hits, edges, called = int((actual & predicted).sum()), int(actual.sum()), int(predicted.sum())
    points = curves(actual, scores)
    return {
        "accuracy": _share(int((actual == predicted).sum()), len(actual)),
        "auc": points and float(np.trapezoid(np.r_[0, points.recall], np.r_[0, points.false_alarm_rate])),
        "recall": _share(hits, edges),
        "precision": _share(hits, called),
        "f1": _share(2 * hits, edges + called),
        "predicted_edges": called,
    }


def curves(actual: Mask, scores: Floats) -> Curves | None:
    """None unless there are both edges and non-edges."""
    if actual.all() or not actual.any():
        return None
    order = np.argsort(-scores)
    called = np.append(np.flatnonzero(np.diff(scores[order])) + 1, len(order))
    hits = np.cumsum(actual[order])[called - 1]
    return Curves(hits / hits[-1], (called - hits) / (called - hits)[-1], hits / called)


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
