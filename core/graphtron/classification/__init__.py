"""Node classification: predict the labels that are missing from a graph, and say how far to trust them.

>>> import graphtron
>>> graph = graphtron.generate("communities")
>>> result = graphtron.predict_labels(graph, hide_labels(graph, known=0.3))
>>> len(result.predictions)
105
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphtron.classification.checks import check_curve, hide_labels
from graphtron.classification.methods import METHODS
from graphtron.classification.prediction import LabelPrediction, predict_labels

if TYPE_CHECKING:
    from graphtron.classification.estimator import NodeClassifier

__all__ = ["METHODS", "LabelPrediction", "NodeClassifier", "check_curve", "hide_labels", "predict_labels"]


def __getattr__(name: str) -> Any:
    if name == "NodeClassifier":  # It loads scikit-learn, which is slow to import.
        return import_module("graphtron.classification.estimator").NodeClassifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
