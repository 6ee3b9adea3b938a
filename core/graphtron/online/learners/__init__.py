"""The online learners. To add one, write a function like `algorithm.graphtron` and give it a line in `LEARNERS`.

`rivals.majority` is the shortest example: `answers_from` makes its `Answers` from one vote a node.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from graphtron.arrays import Indices, Signs
from graphtron.errors import InputError, look_up
from graphtron.graphs import Graph, Labeling
from graphtron.online.algorithm import Answers, graphtron
from graphtron.online.bounds import count_bound
from graphtron.online.learners.elimination import lack_of_memory
from graphtron.online.learners.harmonic import harmonic
from graphtron.online.learners.majority import majority
from graphtron.online.learners.perceptron import fresh_kernel, perceptron, perceptron_bound
from graphtron.online.protocol import ADVICE, OwnLearner, ask_own

GRAPHTRON = "graphtron"

Ready = Callable[[Signs, Indices], Answers]  # A learner on one graph: from the labels and an order.


class Narration(NamedTuple):
    """What the player says of a learner.

    In `formula`, *x* is a variable and [x] a subscript. The three sentence parts may name {vote}, its {sign}, the
    {chance} (1 + |vote|) / 2, and the nodes {remembered}. A vote by neighbours is spelled out term by term instead.
    """

    formula: str = "vote, and guess its sign"  # The line of the pseudocode.
    meaning: str = ""  # Of the formula.
    vote: str = "gets the vote {vote}"  # Follows the node's name.
    reason: str = ""  # In brackets after the vote.
    reason_for_tie: str = ""


@dataclass(frozen=True)
class Learner:
    title: str
    answer: Callable[[Graph, Signs, Indices], Answers]
    summary: str = ""
    remembers: Literal["mistakes", "all"] | None = None  # Which labels it keeps; None if it does not say.
    by_neighbours: bool = False  # Its vote is Σ a_ij · y_j over the neighbours that it remembers.
    dense: bool = False  # It needs a matrix over all pairs of each component.
    mistake_bound: Callable[[Graph, Signs], tuple[float, str]] | None = None  # The value and its formula.
    prepare: Callable[[Graph, int], Ready] | None = None  # Does once what that many runs can share.
    narration: Narration = field(default_factory=Narration)

    def __call__(self, graph: Graph, labels: Signs, order: Indices) -> Answers:
        self.check(graph)
        return self.answer(graph, labels, order)

    def ready(self, graph: Graph, runs: int) -> Ready:
        self.check(graph)
        return self.prepare(graph, runs) if self.prepare else partial(self.answer, graph)

    def check(self, graph: Graph) -> None:
        if reason := self.refusal(graph):
            raise InputError(reason)

    def refusal(self, graph: Graph) -> str:
        """Why it cannot run on this graph; empty if it can."""
        lack = lack_of_memory(graph) if self.dense else ""
        return lack and f"{self.title} would not fit in memory: it {lack}"


def _graphtron_bound(graph: Graph, labels: Signs) -> tuple[float, str]:
    formula = "min(n, α + cut, (α + √(α² + 16·α·cut)) / 2)"
    if (graph.adjacency.data != 1).any():
        formula = "min(n, α + cut edges, (α + √(α² + 16·α·cut / least weight)) / 2)"
    return count_bound(graph, Labeling(labels)).value, formula


LEARNERS = {
    GRAPHTRON: Learner(
        "Graphtron",
        graphtron,
        "Remembers only its mistakes, and those next to the node vote.",
        remembers="mistakes",
        by_neighbours=True,
        mistake_bound=_graphtron_bound,
        prepare=lambda graph, runs: partial(graphtron, graph, runs=runs),
        narration=Narration(
            "vote = Σ[*j*∈*M*] *a*[*ij*] *y*[*j*]; guess its sign",
            "Each remembered node j votes its label y times the weight a of its edge to i.",
        ),
    ),
    "majority": Learner(
        "Majority vote",
        majority,
        "Remembers every label, and those next to the node vote.",
        remembers="all",
        by_neighbours=True,
        narration=Narration(
            "vote = Σ[*j*∈*S*] *a*[*ij*] *y*[*j*]; guess its sign",
            "Each revealed node j votes its label y times the weight a of its edge to i.",
        ),
    ),
    "perceptron": Learner(
        "Graph perceptron",
        perceptron,
        "Remembers only its mistakes, and each votes on its whole component (Herbster and Pontil).",
        remembers="mistakes",
        dense=True,
        mistake_bound=perceptron_bound,
        prepare=lambda graph, runs: fresh_kernel(graph).answer,
        narration=Narration(
            "vote = Σ[*j*∈*M*] *K*[*ij*] *y*[*j*], *K* = *L*⁺ + 11ᵀ",
            "The guess is the vote's sign. L⁺ is the pseudo-inverse of the Laplacian; K is taken on each component.",
            reason="through the kernel, from M’s {remembered}",
            reason_for_tie="M has no node in its component, or they cancel",
        ),
    ),
    "harmonic": Learner(
        "Harmonic solution",
        harmonic,
        "Remembers every label, and spreads them over the graph by averaging (Zhu, Ghahramani and Lafferty).",
        remembers="all",
        dense=True,
        narration=Narration(
            "vote = harmonic value, given *S*",
            "Nodes in S are held at their labels, and every other takes the weighted mean of its neighbours. "
            "The guess is the sign at i.",
            "has the harmonic value {vote}",
            "a random walk from it meets a revealed {sign} first {chance} of the time",
            "no label in its component yet, or both are equally near",
        ),
    ),
}


def find_learner(learner: str | OwnLearner) -> tuple[str, Learner]:
    """The name and the learner, from a name in `LEARNERS` or from the user's own class."""
    if isinstance(learner, str):
        return learner, look_up(LEARNERS, learner, "learner")
    if not callable(learner):
        raise InputError(f"The learner is a {type(learner).__name__} object, but each run needs a new one. {ADVICE}")
    name = str(getattr(getattr(learner, "func", learner), "__name__", type(learner).__name__))
    name += " (own)" * (name in LEARNERS)  # What is proved of ours must not be said of theirs.
    return name, Learner(name, partial(ask_own, learner))
