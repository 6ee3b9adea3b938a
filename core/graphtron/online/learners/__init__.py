"""The online learners. To add one, write a class with `predict` and `learn`, and give it a line in `LEARNERS`.

`algorithm.Graphtron` is the model to follow, and `Learner("Title", YourClass)` is a complete line.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, NamedTuple

from graphtron.arrays import Indices
from graphtron.errors import InputError, check_type, look_up
from graphtron.graphs import Graph
from graphtron.graphs.labels import has_many_classes
from graphtron.online.algorithm import Graphtron
from graphtron.online.bounds import CountBound
from graphtron.online.learners import many_classes
from graphtron.online.learners.elimination import lack_of_memory
from graphtron.online.learners.fast_graphtron import graphtron_votes
from graphtron.online.learners.harmonic import Harmonic, harmonic_votes
from graphtron.online.learners.majority import Majority, majority_votes
from graphtron.online.learners.perceptron import Perceptron, fresh_kernel, perceptron_bound, perceptron_votes
from graphtron.online.protocol import ManyClassLearner, OnlineLearner, OwnLearner, step_through
from graphtron.online.votes import AnyVotes, ClassVotes, Votes
from graphtron.phrases import quoted
from graphtron.settings import Setting, with_defaults

GRAPHTRON = "graphtron"
_ADVICE = "Pass a class that is made from the graph and has predict(node) and learn(node, label)."

Ready = Callable[[Any, Indices], AnyVotes]  # Runs a learner on one graph, given the labels and an order.


class Narration(NamedTuple):
    """What the player says of a learner.

    In `formula`, *x* is a variable and [x] a subscript. The three sentence parts may name {vote}, its {sign}, the
    {chance} `(1 + |vote|) / 2`, and the nodes {remembered}. A vote by neighbours is spelled out term by term instead.
    """

    formula: str = "vote, and guess its sign"  # The line of the pseudocode.
    meaning: str = ""  # Of the formula.
    vote: str = "gets the vote {vote}"  # Follows the node's name.
    reason: str = ""  # In brackets after the vote.
    reason_for_tie: str = ""
    bound_note: str = ""  # A few words under the mistake bound in the chart.
    bound_meaning: str = ""  # Of the symbols in the bound's formula.


class ManyClasses(NamedTuple):
    """A learner's form for more than two classes. The fields are as in `Learner` and `Narration`."""

    make: Callable[..., ManyClassLearner]
    fast_path: Callable[..., ClassVotes]
    formula: str
    meaning: str


@dataclass(frozen=True, eq=False)
class Learner:
    """An entry of `LEARNERS`. `make`, `fast_path`, `prepare` and `mistake_bound` also get each setting, by keyword."""

    title: str
    make: Callable[..., OnlineLearner]  # From the graph. Usually a class.
    summary: str = ""
    settings: tuple[Setting, ...] = ()
    narration: Narration = field(default_factory=Narration)
    remembers: Literal["mistakes", "all"] | None = None  # Which labels it keeps; None if it does not say.
    by_neighbours: bool = False  # Its vote is Σ a_ij · y_j over the neighbours that it remembers.
    dense: bool = False  # It needs a matrix over all pairs of each component.
    mistake_bound: Callable[..., tuple[float, str]] | None = None  # From the graph and labels: a value and its formula.
    fast_path: Callable[..., Votes] | None = None  # From the graph, labels and a whole order: the same votes, sooner.
    prepare: Callable[..., Ready] | None = None  # From the graph and a number of runs: does their shared work once.
    chosen: Mapping[str, Any] = field(default_factory=dict)  # Values that replace the settings' defaults.
    many_classes: ManyClasses | None = None  # None if it knows only two classes.

    @property
    def values(self) -> dict[str, Any]:
        """The value of every setting, by its key."""
        return with_defaults(self.settings, self.chosen)

    def with_settings(self, given: Mapping[str, Any]) -> "Learner":
        """A copy that runs with these values. They may be text, as from a link or a flag."""
        check_type(given, Mapping, "The settings", "a dictionary")
        if given and not self.settings:
            raise InputError(f"{self.title} has no settings, but was given {', '.join(map(quoted, given))}.")
        return replace(self, chosen=with_defaults(self.settings, given))

    def start(self, graph: Graph) -> OnlineLearner:
        """A new learner, which has seen no label."""
        self.check(graph)
        learner = self.make(graph, **self.values)
        if not (hasattr(learner, "predict") and hasattr(learner, "learn")):
            raise InputError(f"A {type(learner).__name__} is no learner. {_ADVICE}")
        return learner

    def __call__(self, graph: Graph, labels: Indices, order: Indices) -> AnyVotes:
        """One run in a fixed order, by the fast path if there is one. `labels` holds class numbers."""
        self.check(graph)
        return self._run(graph, labels, order)

    def ready(self, graph: Graph, runs: int, many_classes: bool = False) -> Ready:
        """For that many runs on one graph."""
        self.check(graph, many_classes)
        if self.prepare and not many_classes:
            return self.prepare(graph, runs, **self.values)
        return partial(self._run, graph)

    def for_many_classes(self) -> ManyClasses:
        if self.many_classes is None:
            raise InputError(
                f"{self.title} works with two classes only. Choose the positive one (--positive VALUE, or positive= in "
                "Python); the rest become negative."
            )
        return self.many_classes

    def _run(self, graph: Graph, labels: Indices, order: Indices) -> AnyVotes:
        if has_many_classes(labels):
            return self.for_many_classes().fast_path(graph, labels, order, **self.values)
        if self.fast_path:
            return self.fast_path(graph, labels, order, **self.values)
        return step_through(self.start(graph), graph, labels, order.tolist())

    def bound(self, graph: Graph, labels: Indices) -> tuple[float, str] | None:
        """`mistake_bound` under these settings. None if the learner has no bound."""
        return self.mistake_bound(graph, labels, **self.values) if self.mistake_bound else None

    def check(self, graph: Graph, many_classes: bool = False) -> None:
        """Raise `InputError` if it cannot run on this graph."""
        if many_classes:
            self.for_many_classes()
        if reason := self.refusal(graph):
            raise InputError(reason)

    def refusal(self, graph: Graph, many_classes: bool = False) -> str:
        """Why it cannot run on this graph; empty if it can."""
        if many_classes and self.many_classes is None:
            return f"{self.title} works with two classes only, so it needs a positive class."
        lack = lack_of_memory(graph) if self.dense else ""
        return lack and f"{self.title} would not fit in memory: it {lack}"


def _graphtron_bound(graph: Graph, labels: Indices) -> tuple[float, str]:
    formula = "min(n, α + cut, (α + √(α² + 16·α·cut)) / 2)"
    if (graph.adjacency.data != 1).any():
        formula = "min(n, α + cut edges, (α + √(α² + 16·α·cut / least weight)) / 2)"
    return CountBound.of_labels(graph, labels).value, formula


#: The online learners, by the name that `run` takes.
LEARNERS = {
    GRAPHTRON: Learner(
        "Graphtron",
        Graphtron,
        "Remembers only its mistakes, and those next to the node vote.",
        remembers="mistakes",
        by_neighbours=True,
        mistake_bound=_graphtron_bound,
        fast_path=graphtron_votes,
        prepare=lambda graph, runs: partial(graphtron_votes, graph, runs=runs),
        narration=Narration(
            "vote = Σ[*j*∈*M*] *a*[*ij*] *y*[*j*]; guess its sign",
            "Each remembered node j votes its label y times the weight a of its edge to i.",
        ),
        many_classes=ManyClasses(
            many_classes.ManyClassGraphtron,
            many_classes.graphtron_class_votes,
            "class *c* gets Σ *a*[*ij*] over *j*∈*M* in *c*",
            "Each remembered node j votes for its class, with the weight a of its edge to i.",
        ),
    ),
    "majority": Learner(
        "Majority vote",
        Majority,
        "Remembers every label, and those next to the node vote.",
        remembers="all",
        by_neighbours=True,
        fast_path=majority_votes,
        narration=Narration(
            "vote = Σ[*j*∈*S*] *a*[*ij*] *y*[*j*]; guess its sign",
            "Each revealed node j votes its label y times the weight a of its edge to i.",
        ),
        many_classes=ManyClasses(
            many_classes.ManyClassMajority,
            many_classes.majority_class_votes,
            "class *c* gets Σ *a*[*ij*] over *j*∈*S* in *c*",
            "Each revealed node j votes for its class, with the weight a of its edge to i.",
        ),
    ),
    "perceptron": Learner(
        "Graph perceptron",
        Perceptron,
        "Remembers only its mistakes, and each votes on its whole component (Herbster and Pontil).",
        remembers="mistakes",
        dense=True,
        mistake_bound=perceptron_bound,
        fast_path=perceptron_votes,
        prepare=lambda graph, runs: fresh_kernel(graph).votes,
        narration=Narration(
            "vote = Σ[*j*∈*M*] *K*[*ij*] *y*[*j*], *K* = *L*⁺ + 11ᵀ",
            "The guess is the vote's sign. L⁺ is the pseudo-inverse of the Laplacian; K is taken on each component.",
            reason="through the kernel, from M’s {remembered}",
            reason_for_tie="M has no node in its component, or they cancel",
            bound_note="R: resistance diameter",
            bound_meaning="R is the largest effective resistance between two nodes. Σ adds up the components.",
        ),
    ),
    "harmonic": Learner(
        "Harmonic solution",
        Harmonic,
        "Remembers every label, and spreads them over the graph by averaging (Zhu, Ghahramani and Lafferty).",
        remembers="all",
        dense=True,
        fast_path=harmonic_votes,
        narration=Narration(
            "vote = harmonic value, given *S*",
            "Nodes in S are held at their labels, and every other takes the weighted mean of its neighbours. "
            "The guess is the sign at i.",
            "has the harmonic value {vote}",
            "a random walk from it meets a revealed {sign} first {chance} of the time",
            "no label in its component yet, or both are equally near",
        ),
        many_classes=ManyClasses(
            many_classes.ManyClassHarmonic,
            many_classes.harmonic_class_votes,
            "each class gets its harmonic value",
            "A class's value is the chance that a random walk from i meets that class first, among the nodes in S.",
        ),
    ),
}


def find_learner(learner: str | OwnLearner) -> tuple[str, Learner]:
    """The name and the learner, from a name in `LEARNERS` or from the user's own class."""
    if isinstance(learner, str):
        return learner, look_up(LEARNERS, learner, "learner")
    if not callable(learner):
        raise InputError(f"The learner is a {type(learner).__name__} object, but each run needs a new one. {_ADVICE}")
    name = str(getattr(getattr(learner, "func", learner), "__name__", type(learner).__name__))
    if name in LEARNERS:  # The bounds of a built-in learner must not be claimed for another of the same name.
        name += " (own)"
    return name, Learner(name, learner)
