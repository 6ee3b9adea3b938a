"""`predict_labels`, and its result."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices, read_only
from graphtron.classification.blend import LabelFit, fit_labels, guess_alone, guesses_of
from graphtron.classification.explanation import Explanation, explain
from graphtron.classification.methods import AUTO, METHODS, TITLES
from graphtron.classification.problem import LabelProblem
from graphtron.classification.trust import Estimate, Trust, disputed, trust_of
from graphtron.errors import InputError, look_up, warn
from graphtron.frames import notebook_html
from graphtron.graphs import Graph
from graphtron.graphs.classes import class_name
from graphtron.graphs.columns import LABEL, find_attribute, label_attribute
from graphtron.graphs.graph import as_graph
from graphtron.graphs.labels import Labels, doubtful_classes, read_labels
from graphtron.phrases import counted, quoted
from graphtron.settings import Choice, seed_setting

METHOD = Choice(
    "method", "Method", AUTO, "The blend weighs the methods by how well they predict held-out labels.", TITLES
)
SEED = seed_setting("seed", "Seed", "Fixes the folds of the cross-validation.")


class LabelPrediction:
    """The result of `predict_labels`. Its arrays have an entry for each node, in the order of `graph.nodes`.

    With a single method, the cross-validation runs only when something needs it, such as `confidence`.
    """

    def __init__(self, problem: LabelProblem, method: str = AUTO, fit: LabelFit | None = None) -> None:
        check_method(problem, method)
        self.problem, self.method = problem, method
        self._fit = fit or (fit_labels(problem, method) if method == AUTO else None)

    @property
    def graph(self) -> Graph:
        """The graph."""
        return self.problem.graph

    @property
    def classes(self) -> tuple[str, ...]:
        """The names of the classes."""
        return self.problem.labels.classes

    @property
    def fit(self) -> LabelFit:
        self._fit = self._fit or fit_labels(self.problem, self.method)
        return self._fit

    @property
    def known(self) -> Any:
        """Whether each node's label was given or answered."""
        return self.problem.labels.codes >= 0

    @cached_property
    def codes(self) -> Indices:
        """Each node's known or predicted class, as a position in `classes`; −1 if it is undecided."""
        guesses = guesses_of(self._fit.shares) if self._fit else guess_alone(self.problem, self.method)
        return read_only(np.where(self.known, self.problem.labels.codes, np.append(self.problem.classes, -1)[guesses]))

    @property
    def labels(self) -> list[str | None]:
        """Each node's known or predicted class; None if it is undecided."""
        return list(map([*self.classes, None].__getitem__, self.codes.tolist()))

    @property
    def predictions(self) -> dict[Hashable, str | None]:
        """The prediction for each node without a label, by the node's name."""
        rows = zip(self.graph.nodes, self.labels, self.known.tolist(), strict=True)
        return {node: label for node, label, known in rows if not known}

    @property
    def probabilities(self) -> Floats:
        """A row for each node and a column for each class. The row of a node that nothing reaches is 0."""
        problem, table = self.problem, np.zeros((self.graph.node_count, len(self.classes)))
        table[:, problem.classes] = self.fit.shares.T
        table[problem.known] = np.eye(len(self.classes))[problem.labels.codes[problem.known]]
        return table

    @cached_property
    def confidence(self) -> Floats:
        """The chance that each prediction is right. It is 1 for a known node, and NaN for an undecided one."""
        chances = np.where(self.codes < 0, np.nan, self.fit.shares.max(axis=0).astype(float))
        return read_only(np.where(self.known, 1.0, chances))

    @property
    def weights(self) -> dict[str, float]:
        """Each method's share of the blend."""
        return {name: weight / sum(self.fit.weights.values()) for name, weight in self.fit.weights.items()}

    @cached_property
    def trust(self) -> Trust:
        """The baseline, each method's accuracy, the confusion matrix, and accuracy against confidence."""
        return trust_of(self.problem, self.fit)

    @property
    def estimated_accuracy(self) -> Estimate | None:
        """`(mean, low, high)` on the unlabelled nodes, or None if there are too few labels to tell."""
        return self.trust.accuracy

    @property
    def disputed(self) -> list[Hashable]:
        """Known nodes that may have the wrong label, the most doubtful first."""
        return self._names(disputed(self.problem, self.fit))

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out or assumed, and reasons for caution."""
        problem, notes = self.problem, [self.trust.reason, *self.trust.notes]
        if undecided := int((self.codes < 0).sum()):
            notes.append(f"Undecided, as no evidence reaches them or two classes tie: {counted(undecided, 'node')}.")
        return (*problem.labels.notes, *problem.notes, *problem.features.notes, *filter(None, notes))

    def to_check(self, count: int = 10) -> list[Hashable]:
        """The nodes most worth checking: those with the smallest gap between their two likeliest classes.

        No two are neighbours, since one answer often settles both. A large part of the graph that nothing reaches
        comes first, and a small one last.
        """
        from scipy.sparse.csgraph import connected_components

        matrix, blank = self.graph.adjacency, np.flatnonzero(~self.known)
        second, first = np.partition(self.fit.shares[:, blank], -2, axis=0)[-2:]
        gaps, unreached = (first - second).astype(float), np.flatnonzero(first == 0)
        if len(unreached):
            part = connected_components(matrix[blank[unreached]][:, blank[unreached]], directed=False)[1]
            sizes, hubs = np.bincount(part), np.lexsort((-self.graph.degrees[blank[unreached]], part))
            gaps[unreached] = 2
            large = sizes >= max(3, self.graph.node_count / 100)
            gaps[unreached[hubs[np.cumsum(sizes) - sizes]][large]] = -sizes[large]
        chosen, skipped, near = list[int](), list[int](), set[int]()
        for node in blank[np.argsort(gaps, kind="stable")[: 20 * count]].tolist():
            if len(chosen) < count:
                (skipped if node in near else chosen).append(node)
                near.update(matrix.indices[matrix.indptr[node] : matrix.indptr[node + 1]].tolist())
        return self._names([*chosen, *skipped][:count])

    def with_answers(self, answers: Mapping[Hashable, Any]) -> "LabelPrediction":
        """A new result that also knows these labels. They teach the model, but do not count in the estimate."""
        return LabelPrediction(self.problem.with_answers(answers), self.method)

    def explain(self, node: Hashable) -> Explanation:
        """Which known nodes and attributes weighed most in this node's prediction."""
        return explain(self.problem, self.fit, self.graph.index(node))

    def accuracy(self, truth: Any) -> float | None:
        """The share of unlabelled nodes that are predicted correctly, among those that `truth` labels.

        `truth` has any form that `labels` may have. An undecided node counts as wrong.
        """
        actual = read_labels(self.graph, truth, as_signs=False)
        code = {class_name(name): at for at, name in enumerate(self.classes)}
        expected = np.array([*(code.get(class_name(name), -2) for name in actual.classes), -2])[actual.codes]
        scored = ~self.known & (actual.codes >= 0)
        return float(np.mean(self.codes[scored] == expected[scored])) if scored.any() else None

    def to_frame(self) -> Any:
        """A pandas DataFrame with the columns label, confidence and known, and a row for each node."""
        import pandas as pd

        columns = {"label": self.labels, "confidence": self.confidence, "known": self.known}
        return pd.DataFrame(columns, index=pd.Index(self.graph.nodes, name="id", tupleize_cols=False))

    def __repr__(self) -> str:
        known = len(self.problem.known)
        text = f"{TITLES[self.method]}: {counted(self.graph.node_count - known, 'label')} predicted from {known:,}"
        if estimate := self.estimated_accuracy:
            text += f", estimated accuracy {estimate.mean:.0%} ({estimate.low:.0%} to {estimate.high:.0%})"
        return f"<{text}>"

    def _repr_html_(self) -> str:
        from graphtron.classification.picture import picture

        least_sure = self.to_frame()[~self.known].sort_values("confidence", na_position="first")
        caption = " ".join([f"{repr(self)[1:-1]}.", *self.notes])
        return picture(self.graph, self.classes, self.codes, self.confidence, self.known) + notebook_html(
            caption, least_sure
        )

    def _names(self, positions: Iterable[int]) -> list[Hashable]:
        return [self.graph.nodes[at] for at in positions]


def check_method(problem: LabelProblem, method: str) -> None:
    look_up(TITLES, method, "method")
    problem.check()
    if method != AUTO and METHODS[method].needs_attributes and not problem.features.titles:
        raise InputError(f"The method “{TITLES[method]}” needs attributes, and these nodes have none that can be used.")


def predict_labels(
    graph: Any,
    labels: Any = LABEL,
    method: str = AUTO,
    *,
    seed: int = 0,
    answers: Mapping[Hashable, Any] | None = None,
    ignore: str | Iterable[str] = (),
    features: Any = None,
    unlabelled: object = None,
) -> LabelPrediction:
    """Predict a label, with a confidence, for every node that has none.

    Parameters
    ----------
    graph : Graph, networkx graph, SciPy or NumPy matrix, or pandas frame of edges
        Its node attributes are used too: numbers, categories, free text and word counts.
    labels : str, mapping or array
        The name of a node attribute, a mapping from nodes, or one value for each node, in node order. A node whose
        value is missing, None, NaN or blank (or 0 among +1 and −1) has no label.
    method : str
        "auto" blends the methods by cross-validation. A key of `graphtron.classification.METHODS` runs one alone.
    seed : int
        For the folds of the cross-validation.
    answers : mapping, optional
        The labels of nodes that were checked because they were uncertain. They do not count in the estimate.
    ignore : str or list of str
        Attributes that must not be used.
    features : matrix, optional
        More attributes, dense or sparse, with a row for each node.
    unlabelled : optional
        A value that means "no label", such as scikit-learn's -1.

    Returns
    -------
    LabelPrediction

    Examples
    --------
    >>> from graphtron import generate
    >>> predict_labels(generate("path", nodes=4), {0: "red", 3: "blue"}).predictions
    {1: 'red', 2: 'blue'}
    """
    graph = as_graph(graph)
    ignored = [find_attribute(graph, name) for name in ([ignore] if isinstance(ignore, str) else ignore)]
    if isinstance(labels, str):
        ignored.append(label_attribute(graph, labels))
    known = read_labels(graph, labels, unlabelled, as_signs=False)
    if unlabelled is None and known.classes == ("-1", "0", "1"):  # As in `run`, which also warns.
        known = read_labels(graph, labels)
    if not isinstance(labels, Labels) and known.numbers.all() and (doubtful := doubtful_classes(known.classes)):
        warn(f"No label is blank. If {quoted(doubtful[0])} marks the nodes to predict, pass it as unlabelled=.")
    problem = LabelProblem.of(graph, known, ignored, features, SEED.check(seed))
    return LabelPrediction(problem if answers is None else problem.with_answers(answers), method)
