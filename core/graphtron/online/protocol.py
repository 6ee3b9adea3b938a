"""A learner written outside the package. It is told each label only after it has answered."""

import math
from collections.abc import Callable, Hashable
from numbers import Real
from typing import Protocol

import numpy as np

from graphtron.arrays import Indices, Signs
from graphtron.errors import InputError
from graphtron.graphs import Graph
from graphtron.online.algorithm import Answers
from graphtron.online.votes import answers_from
from graphtron.phrases import quoted


class OnlineLearner(Protocol):
    def predict(self, node: Hashable, /) -> float:
        """A number whose sign is the guess; 0 is a tie."""

    def learn(self, node: Hashable, label: int, /) -> object:
        """Hear the node's label, +1 or −1, whether or not the guess was right."""


OwnLearner = Callable[[Graph], OnlineLearner]  # Usually a class. It is called once for each run.

ADVICE = "Pass a class that is made from the graph and has predict(node) and learn(node, label)."


def ask_own(make: OwnLearner, graph: Graph, labels: Signs, order: Indices) -> Answers:
    learner = make(graph)
    if not (hasattr(learner, "predict") and hasattr(learner, "learn")):
        raise InputError(f"A {type(learner).__name__} is no learner. {ADVICE}")
    votes = np.zeros(graph.node_count)
    for i in [*order.tolist(), *np.flatnonzero(labels == 0).tolist()]:
        node = graph.nodes[i]
        vote: object = learner.predict(node)
        # False would pass for a tie, where its author means −1.
        if isinstance(vote, bool) or not isinstance(vote, Real) or not math.isfinite(vote):
            raise InputError(
                f"{type(learner).__name__}.predict gave {quoted(vote)} for node {quoted(node)}. "
                "It must give a finite number: above 0 for +1, below 0 for −1, or 0 for a tie."
            )
        votes[i] = vote
        if labels[i]:
            learner.learn(node, int(labels[i]))
    return answers_from(graph, labels, order, votes)
