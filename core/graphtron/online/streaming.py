"""Graphtron with no stored graph: the paper's claim that the space needed is that of M alone."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from graphtron.errors import InputError
from graphtron.graphs.arcs import HEAVIEST
from graphtron.online.algorithm import TIE
from graphtron.online.protocol import OnlineLearner
from graphtron.online.trace import Outcome
from graphtron.phrases import counted, quoted

Links = Mapping[Any, Any] | Iterable[Hashable]


class StreamingGraphtron(OnlineLearner):
    """Sees one node at a time, and keeps only its mistakes. The graph may grow without limit.

    Each node comes with its `links`: a list of nodes, a mapping from nodes to weights, or networkx's `G[node]`. Only
    links to earlier nodes count, so each edge must be listed with the node that comes later.

    Parameters
    ----------
    similarity : callable, optional
        `similarity(node, other)` gives a weight of 0 or more. Then there are no links, and a node is any object.

    Attributes
    ----------
    steps : int
        How many labels it has been given.
    ties : int
        How many of those nodes got a tied vote.
    degree_sum : float
        Twice the weight of the edges between mistakes.

    Examples
    --------
    >>> learner = StreamingGraphtron()
    >>> str(learner.learn("a", +1)), str(learner.learn("b", +1, ["a"])), learner.predict("c", {"a": 0.5, "b": 2})
    ('tie', 'correct', 1)
    >>> learner.memory
    (('a', 1),)
    >>> learner = StreamingGraphtron(lambda x, other: 1 / (1 + abs(x - other)))
    >>> [str(learner.learn(x, 1 if x > 0 else -1)) for x in (2.0, -3.0, 1.5, -1.0)]
    ['tie', 'wrong vote', 'correct', 'correct']
    """

    def __init__(self, similarity: Callable[[Any, Any], float] | None = None) -> None:
        self._similarity = similarity
        self._memory: list[tuple[Any, int]] = []
        self._labels: dict[Hashable, int] = {}  # M by name, for links.
        self.steps = self.ties = 0
        self.degree_sum = 0.0

    @property
    def memory(self) -> tuple[tuple[Any, int], ...]:
        """The node and label of each mistake, oldest first. This is the set M."""
        return tuple(self._memory)

    @property
    def mistakes(self) -> int:
        """The number of ties and wrong votes together."""
        return len(self._memory)

    def vote(self, node: Any, links: Links | None = None) -> float:
        """The vote Σ a_ij · y_j over the remembered mistakes; exactly 0 on a tie."""
        return self._tally(node, links)[0]

    def predict(self, node: Any, links: Links | None = None) -> int:
        """The sign of the vote: +1, −1, or 0 on a tie. This does not change the learner."""
        vote = self.vote(node, links)
        return (vote > 0) - (vote < 0)

    def learn(self, node: Any, label: int, links: Links | None = None) -> Outcome:
        """Reveal the label, +1 or −1, and return the `Outcome`. The node is remembered unless that is correct."""
        if label not in (1, -1):
            raise InputError(f"The label of {quoted(node)} is {quoted(label)}, but it must be the number +1 or −1.")
        if self._similarity is None and node in self._labels:
            raise InputError(f"The node {quoted(node)} has had its label already. Each node is asked once.")
        vote, weight = self._tally(node, links)
        self.steps += 1
        if label * vote > 0:
            return Outcome.CORRECT
        self._memory.append((node, int(label)))
        if self._similarity is None:
            self._labels[node] = int(label)
        self.degree_sum += 2 * weight
        self.ties += vote == 0
        return Outcome.WRONG if vote else Outcome.TIE

    def _tally(self, node: Any, links: Links | None) -> tuple[float, float]:
        vote = total = 0.0
        if self._similarity is None:
            for other, given in _weights(links).items():
                weight = _checked(given.get("weight", 1) if hasattr(given, "get") else given, node, other)
                if other in self._labels and other != node:
                    vote, total = vote + weight * self._labels[other], total + weight
        elif links is not None:
            raise InputError("This learner has a similarity function, so it takes no links.")
        else:
            for other, label in self._memory:
                weight = _checked(self._similarity(node, other), node, other)
                vote, total = vote + weight * label, total + weight
        return 0.0 if abs(vote) <= TIE * total else vote, total

    def __repr__(self) -> str:
        return f"<StreamingGraphtron: {counted(self.steps, 'step')}, {counted(self.mistakes, 'mistake')} remembered>"


def _weights(links: Links | None) -> Mapping[Any, Any]:
    if isinstance(links, str):
        raise InputError(f"The links are the text {quoted(links)}. Give a list of nodes, even if there is only one.")
    return links if isinstance(links, Mapping) else dict.fromkeys(() if links is None else links, 1)


def _checked(given: Any, node: Any, other: Any) -> float:
    try:
        if 0 <= (weight := float(given)) <= HEAVIEST:
            return weight
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(
        f"The weight between {quoted(node)} and {quoted(other)} is {quoted(given)}, "
        f"but it must be a number from 0 to {HEAVIEST:g}."
    )
