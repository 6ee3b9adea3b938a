"""The goal of a search, and its result."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from graphtron.arrays import Indices
from graphtron.online.algorithm import TIE
from graphtron.online.trace import Trace
from graphtron.phrases import figure

#: What a search can maximise or minimise, each with its title.
MEASURES = {"mistakes": "Mistakes", "degree-sum": "Degree sum"}


class StopSearch(Exception):
    """A `progress` function may raise this, at every call from then on, to get the best order found so far."""


class Searched(NamedTuple):
    """A search's result without its graph: the order as positions in `graph.nodes`, and the limit that was proved."""

    order: Indices
    limit: float


class Goal(NamedTuple):
    """A key of `MEASURES`, to be maximised if `worst` is true (the adversary) or else minimised (the teacher)."""

    measure: str
    worst: bool

    @property
    def counts(self) -> bool:
        """Whether the measure is the number of mistakes."""
        return self.measure == "mistakes"

    @property
    def sign(self) -> int:
        """+1 to maximise, or −1 to minimise."""
        return 1 if self.worst else -1

    @property
    def title(self) -> str:
        """The goal in words, such as "Most mistakes"."""
        extremes = ("Fewest mistakes", "Most mistakes") if self.counts else ("Least degree sum", "Largest degree sum")
        return extremes[self.worst]

    def value(self, trace: Trace) -> float:
        """The measure of this run."""
        return trace.mistakes if self.counts else trace.degree_sum

    def merit(self, trace: Trace) -> float:
        """The measure times `sign`, so that more is always nearer to the goal."""
        return self.sign * self.value(trace)


#: Every `Goal`, by name.
GOALS = {
    "most-mistakes": Goal("mistakes", worst=True),
    "fewest-mistakes": Goal("mistakes", worst=False),
    "largest-degree-sum": Goal("degree-sum", worst=True),
    "least-degree-sum": Goal("degree-sum", worst=False),
}


@dataclass(frozen=True, eq=False, repr=False)
class Found:
    """The result of a search: an order of all labelled nodes.

    Attributes
    ----------
    trace : Trace
        The run in that order.
    limit : float
        It is proved that no order goes beyond this value.
    asked : int
        How many of the first steps were given to the search.
    """

    goal: Goal
    trace: Trace
    limit: float
    asked: int = 0

    @property
    def order(self) -> tuple[Hashable, ...]:
        """The nodes by name, as `run` takes them."""
        return self.trace.order_nodes

    @property
    def hint(self) -> Hashable | None:
        """The node to ask next, after those that were given."""
        return self.trace.step(self.asked + 1).node if self.asked < len(self.trace) else None

    @property
    def mistakes(self) -> int:
        """The number of mistakes in this order."""
        return self.trace.mistakes

    @property
    def degree_sum(self) -> float:
        """The degree sum in this order."""
        return self.trace.degree_sum

    @property
    def value(self) -> float:
        """`mistakes` or `degree_sum`, whichever the goal measures."""
        return self.goal.value(self.trace)

    @property
    def optimal(self) -> bool:
        """True only if it is proved that no order does better, apart from rounding."""
        return self.goal.sign * (self.limit - self.value) <= TIE * self.value

    @property
    def lower_bound(self) -> float:
        """The true optimum is at least this."""
        return self.value if self.optimal else min(self.value, self.limit)

    @property
    def upper_bound(self) -> float:
        """The true optimum is at most this."""
        return self.value if self.optimal else max(self.value, self.limit)

    @property
    def verdict(self) -> str:
        """Says in words whether the order is proved optimal."""
        if self.optimal:
            return "proved"
        return f"found, not proved; no order goes {'above' if self.goal.worst else 'below'} {figure(self.limit)}"

    def __repr__(self) -> str:
        return f"<{self.goal.title}: {figure(self.value)} ({self.verdict})>"
