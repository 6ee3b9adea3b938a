"""`run`: a graph, labels and an order go in, and a trace comes out."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Signs
from graphtron.graphs.graph import as_graph
from graphtron.graphs.labels import LABEL, cut, labeling
from graphtron.online.learners import LEARNERS as LEARNERS
from graphtron.online.learners import find_learner
from graphtron.online.orders import query_order
from graphtron.online.protocol import OwnLearner
from graphtron.online.trace import Outcome, Trace


def run(
    graph: Any,
    labels: Any = LABEL,
    order: str | Iterable[Hashable] = "listed",
    *,
    seed: int = 0,
    positive: object = None,
    learner: str | OwnLearner = "graphtron",
    unlabelled: object = None,
) -> Trace:
    """Ask the labelled nodes one at a time, and record every step.

    graph: a `Graph`, a networkx graph, a SciPy or NumPy matrix, or a pandas frame of edges.
    labels: the name of a node attribute, a mapping from nodes, or an array of ±1 in node order. A node that is
        missing, None, NaN or blank (or 0 among ±1) has no label, and is never asked.
    order: the name of an order, or the nodes to ask, by name: `trace.order_nodes` repeats a run. Nodes left out
        of a list are not asked.
    seed: for the random order.
    positive: the class that counts as +1. Needed when there are more than two.
    learner: "graphtron", "majority", "perceptron" or "harmonic"; or your own class, which is made from the graph
        and has `predict(node)` and `learn(node, label)`.
    unlabelled: a value that means no label, such as scikit-learn's -1.

    >>> from graphtron import generate
    >>> trace = run(generate("path", nodes=3), [1, 1, -1], order=[2, 1, 0])
    >>> [str(step.outcome) for step in trace]
    ['tie', 'wrong vote', 'correct']
    """
    graph = as_graph(graph)
    name, learn = find_learner(learner)
    known = labeling(graph, labels, positive, unlabelled)
    asked = query_order(graph, known.signs, order, seed)
    votes, weights_to_mistakes, unlabelled_votes = learn(graph, known.signs, asked)

    truths = known.signs[asked]
    predictions, outcomes = judged(votes, truths)
    # A mistake adds each of its edges into M to the degrees of both ends.
    degree_sums = np.cumsum(weights_to_mistakes * ((predictions != truths) * np.int8(2)))
    return Trace(
        name,
        graph,
        known,
        cut(graph, known.signs),
        asked,
        votes,
        weights_to_mistakes,
        unlabelled_votes,
        truths,
        predictions,
        outcomes,
        degree_sums,
    )


def judged(votes: Floats, truths: Signs) -> tuple[Signs, Signs]:
    """The prediction and the `Outcome` of each vote."""
    predictions = (votes > 0).astype(np.int8) - (votes < 0)
    return predictions, (predictions != truths) * (np.int8(Outcome.WRONG) - (predictions == 0))
