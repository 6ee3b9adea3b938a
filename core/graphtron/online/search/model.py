"""Graphtron's rules for CP-SAT: a turn for each node, whether it is in M, and who votes on whom.

The solver takes whole numbers. Weights that have no common unit are rounded so as to allow too much, never too little,
and `forbid_miscounts` then rules out each ballot that only the rounding allowed.
"""

import math
from fractions import Fraction
from operator import mul
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from graphtron.arrays import Floats, Indices
from graphtron.online.algorithm import TIE
from graphtron.online.search.goals import Goal
from graphtron.online.search.remainder import Remainder

_MOST_UNITS = 10_000
_FINE = 2.0**18  # With coefficients near 2³⁰ the solver has been seen to prove what is false.


class Model:
    def __init__(self, rest: Remainder, goal: Goal) -> None:
        self.rest, self.goal = rest, goal
        self.rules: Any = cp_model.CpModel()
        self.unit = _common_unit(np.concatenate([np.abs(rest.signed.data), rest.helped, rest.misled]))
        self.turns = [self.rules.new_int_var(0, len(rest) - 1, "") for _ in range(len(rest))]
        self.members = self._flags(len(rest))
        self.unopposed = self._flags(len(rest))  # A mistake on which the other class had no say.
        self.ballots: list[list[tuple[Any, float]]] = [[] for _ in range(len(rest))]
        edges = rest.signed.tocoo()
        once = edges.row < edges.col
        inside = list(map(self._add_edge, edges.row[once], edges.col[once], edges.data[once]))
        for node in range(len(rest)):
            self._add_node(node)

        # The measure is the sum of the prices of the terms that are true; `merit` is that in steps, signed.
        self.terms, self.prices, self.step = self.members, np.ones(len(rest)), 1.0
        if not goal.counts:
            self.terms, self.prices = self.members + inside, 2 * np.concatenate([rest.voted, np.abs(edges.data[once])])
            self.step = 2 * self.unit if self.unit else self.prices.max() / _FINE
        self.rounded = not (goal.counts or self.unit)
        steps = (np.ceil if self.rounded else np.round)(goal.sign * self.prices / self.step)
        self.merit = cp_model.LinearExpr.weighted_sum(self.terms, steps.astype(np.int64).tolist())
        self.rules.maximize(self.merit)

    def must_beat(self, value: float) -> None:
        self.rules.add(self.merit > math.floor((self.goal.sign + TIE) * value / self.step))

    def cannot_beat(self, limit: float) -> None:
        if not self.rounded:
            self.rules.add(self.merit <= round(self.goal.sign * limit / self.step))

    def order(self, solver: Any) -> Indices:
        last = [self.goal.worst and not solver.value(member) for member in self.members]
        return np.lexsort(([solver.value(turn) for turn in self.turns], last))

    def take_value(self, solver: Any) -> float:
        """The solution's true value. Later ones must beat it, which rounding alone must not do."""
        value = float(self.prices @ [solver.value(term) for term in self.terms])
        self.must_beat(value)
        self._forbid(solver, [term for term, price in zip(self.terms, self.prices, strict=True) if price])
        return value

    def forbid_miscounts(self, solver: Any) -> bool:
        """True if the solution had any."""
        miscounted = False
        for node, (member, ballot) in enumerate(zip(self.members, self.ballots, strict=True)):
            cast = [weight for votes, weight in ballot if solver.value(votes)]
            wrong = self.rest.lead[node] + sum(cast) <= TIE * (self.rest.voted[node] + sum(map(abs, cast)))
            if wrong != solver.value(member) and not (wrong and self.goal.worst):
                self._forbid(solver, [member, *(votes for votes, _ in ballot)])
                miscounted = True
        return miscounted

    def _add_edge(self, i: int, j: int, weight: float) -> Any:
        """Returns the flag "both ends are in M"."""
        rules, members, turns, worst = self.rules, self.members, self.turns, self.goal.worst
        forth, back, both = self._flags(3)
        rules.add_bool_and(members[i], members[j]).only_enforce_if(both)
        rules.add_bool_or(both, ~members[i], ~members[j])
        rules.add(forth + back == both if worst else forth + back >= both)
        rules.add_at_most_one(forth, back)
        rules.add_at_most_one(self.unopposed[i], self.unopposed[j])
        for votes, voter, asked in ((forth, i, j), (back, j, i)):
            self.ballots[asked].append((votes, weight))
            rules.add(turns[voter] < turns[asked]).only_enforce_if(votes)
            if not worst:  # The adversary asks the nodes outside M last, whatever their votes.
                rules.add_implication(votes, members[voter])
                rules.add(turns[asked] < turns[voter]).only_enforce_if(members[voter], ~votes)
        return both

    def _add_node(self, node: int) -> None:
        rules, member, ballot, worst = self.rules, self.members[node], self.ballots[node], self.goal.worst
        helped, misled = self.rest.helped[node], self.rest.misled[node]
        voters = [1, 1, *(votes for votes, _ in ballot)]
        weights = np.array([helped, -misled, *(weight for _, weight in ballot)])
        low, high = (sum(map(mul, whole, voters)) for whole in _whole_weights(weights, self.unit))
        rules.add(low <= 0).only_enforce_if([] if worst and not helped else [member])
        if not worst:
            rules.add(high >= 1).only_enforce_if(~member)

        # The rest is implied, and tightens the linear relaxation: it is the count bound, node by node.
        friends, foes = ([votes for votes, weight in ballot if side * weight > 0] for side in (1, -1))
        if not misled:
            rules.add_bool_or(~member, self.unopposed[node], *foes)
            for friend in friends:
                rules.add_bool_or(~friend, *foes, *([] if worst else [~member]))
        if not worst and not helped:
            rules.add_bool_or(member, *friends)

    def _forbid(self, solver: Any, flags: list[Any]) -> None:
        self.rules.add_bool_or([~flag if solver.value(flag) else flag for flag in flags])

    def _flags(self, count: int) -> list[Any]:
        return [self.rules.new_bool_var("") for _ in range(count)]


def _whole_weights(signed: Floats, unit: float | None) -> tuple[list[int], list[int]]:
    """Each voter's part in lead − TIE × weight, rounded down and rounded up."""
    scaled = np.round(signed / unit) if unit else (signed - TIE * np.abs(signed)) / (np.abs(signed).max() or 1) * _FINE
    return np.floor(scaled).astype(np.int64).tolist(), np.ceil(scaled).astype(np.int64).tolist()


def _common_unit(weights: Floats) -> float | None:
    """A weight of which all are small multiples. Then a tie is a sum of exactly 0."""
    distinct = np.unique(weights[weights > 0])
    if distinct[-1] > _MOST_UNITS * distinct[0]:
        return None
    ratios, parts = distinct / distinct[0], 1
    for ratio in ratios:
        parts = math.lcm(parts, Fraction(ratio).limit_denominator(_MOST_UNITS).denominator)
        if parts * ratios[-1] > _MOST_UNITS:
            return None
    return float(distinct[0] / parts) if np.allclose(ratios * parts, np.round(ratios * parts), 1e-13, 0) else None
