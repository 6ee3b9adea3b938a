"""`predict_labels` as a scikit-learn estimator."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from graphtron.arrays import Floats, Indices
from graphtron.classification.methods import AUTO
from graphtron.classification.prediction import predict_labels
from graphtron.errors import InputError
from graphtron.graphs import Graph, Labels
from graphtron.graphs.graph import as_graph


class NodeClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A classifier whose samples are the nodes of one graph. It works with `cross_val_score` and `GridSearchCV`.

    Parameters
    ----------
    graph, method, seed, ignore, features
        As for `predict_labels`.

    Attributes
    ----------
    classes_ : array
    result_ : LabelPrediction

    Examples
    --------
    >>> from graphtron import generate
    >>> NodeClassifier(generate("path", nodes=4)).fit([0, 3], ["red", "blue"]).predict([1, 2]).tolist()
    ['red', 'blue']
    """

    def __init__(
        self, graph: Any, method: str = AUTO, seed: int = 0, ignore: Iterable[str] = (), features: Any = None
    ) -> None:
        self.graph, self.method, self.seed, self.ignore, self.features = graph, method, seed, ignore, features

    def fit(self, nodes: Iterable[Hashable], y: Any) -> "NodeClassifier":
        """Learn from these nodes, given by name, and their classes."""
        graph = as_graph(self.graph)
        self.classes_, targets = np.unique(y, return_inverse=True)
        at, codes = _positions(graph, nodes), np.full(graph.node_count, -1)
        if len(at) != len(targets):
            raise InputError(f"There are {len(at):,} nodes but {len(targets):,} labels.")
        codes[at] = targets
        labels = Labels(tuple(map(str, self.classes_)), codes)
        self.result_ = predict_labels(
            graph, labels, self.method, seed=self.seed, ignore=self.ignore, features=self.features
        )
        self.prior_ = np.bincount(targets) / len(targets)
        return self

    def predict_proba(self, nodes: Iterable[Hashable]) -> Floats:
        """The chance of each class. A node that nothing reaches gets the classes' shares among the known nodes."""
        check_is_fitted(self)
        chances = self.result_.probabilities[_positions(self.result_.graph, nodes)]
        return np.where(chances.any(axis=1, keepdims=True), chances, self.prior_)

    def predict(self, nodes: Iterable[Hashable]) -> Any:
        """The likeliest class. scikit-learn has no "undecided", so see `result_.labels` for that."""
        chances = self.predict_proba(nodes)
        return self.classes_[chances.argmax(axis=1)]


def _positions(graph: Graph, nodes: Any) -> Indices:
    names = np.ravel(nodes).tolist() if getattr(nodes, "ndim", 0) else nodes
    return np.array([graph.index(node) for node in names], dtype=int)
