"""The Euclidean projection onto a family's relaxation, which DXG takes at every step.

Degrees are coded in unary, each unit in [0, 1]. With a price p for each row and q for each column, the nearest point
has y = clip(target − p − q) and unit = clip(target + price). The prices are found by alternating sweeps.
"""

from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats, Indices
from graphtron.completion.inference.family import Family, Selection
from graphtron.completion.problem import Degrees
from graphtron.loops import compiled

_WIDEST_MARGIN, _NARROWEST_MARGIN = 0.5, 0.01
_MOST_RESCANS = 50
_SWEEPS_A_SCAN = 10  # With too few candidates the prices run away, so sweeps never go long without a new scan.


class Point(NamedTuple):
    selection: Selection
    units: Floats  # Shape (2, nodes, cap): outgoing, then incoming.


class Projector:
    """Keeps its prices between calls, since DXG's targets move little from one step to the next."""

    def __init__(self, family: Family, tolerance: float = 0.01, sweeps: int = 10) -> None:
        self._capacities, self._tolerance, self._sweeps = family.capacities(), tolerance, sweeps
        taken = Degrees.of(family.fixed)
        self._surplus = np.array([taken.outgoing, taken.incoming], dtype=float)
        if family.degrees is not None:
            self._surplus -= (family.degrees.outgoing, family.degrees.incoming)
        self._prices = np.zeros((2, family.size))
        self._margin = _WIDEST_MARGIN  # Pairs further below 0 than this are left out of the sweeps.

    def __call__(self, targets: Floats, unit_targets: Floats) -> Point:
        """With exact degrees there are no units: `unit_targets` has shape (2, nodes, 0)."""
        before = self._prices.copy()
        limits = self._margin, self._tolerance, self._sweeps
        pairs, amounts = _project(targets, self._capacities, unit_targets, self._surplus, self._prices, *limits)
        drop = np.abs(before - self._prices).max(axis=1).sum()
        self._margin = float(np.clip(1.5 * drop, _NARROWEST_MARGIN, _WIDEST_MARGIN))
        return Point(Selection(pairs, amounts), np.clip(unit_targets + self._prices[:, :, None], 0, 1))


@compiled
def _settle(
    values: Floats, widths: Floats, units: Floats, surplus: float, price: float, tolerance: float
) -> tuple[float, float]:
    """The price at which a node's pairs and units balance, by safeguarded Newton, and the imbalance it started with."""
    low, high, first = -np.inf, np.inf, -1.0
    for _ in range(60):
        excess, slope, up, down = surplus, 0.0, np.inf, np.inf
        for entry in range(len(values)):
            amount = values[entry] - price
            if amount <= 0:
                down = min(down, -amount)
            elif amount >= widths[entry]:
                excess += widths[entry]
                up = min(up, amount - widths[entry])
            else:
                excess += amount
                slope += 1
        for unit in units:
            amount = unit + price
            if amount <= 0:
                up = min(up, -amount)
            elif amount >= 1:
                excess -= 1
                down = min(down, amount - 1)
            else:
                excess -= amount
                slope += 1
        if first < 0:
            first = abs(excess)
        if abs(excess) <= tolerance:
            break
        low, high = (price, high) if excess > 0 else (low, price)
        if slope > 0:
            price += excess / slope
        elif (up if excess > 0 else down) < np.inf:  # On a flat stretch: go just past its end.
            price += up + min(excess, 0.5) if excess > 0 else max(excess, -0.5) - down
        else:  # Too few candidates. A lower price makes the next scan find more.
            return price - 2 * _WIDEST_MARGIN, first
        if not low < price < high:
            price = (low + high) / 2
    return price, first


@compiled
def _missed_any(targets: Floats, capacities: Floats, scanned: Floats, prices: Floats, margin: float) -> bool:
    """Whether a pair that the scan left out has turned positive."""
    largest_drop = (scanned[1] - prices[1]).max()
    for j in range(len(targets)):
        if scanned[0, j] - prices[0, j] + largest_drop > margin:
            for k in range(len(targets)):
                positive = targets[j, k] - prices[1, k] > prices[0, j] and capacities[j, k] > 0
                if positive and targets[j, k] - scanned[1, k] <= scanned[0, j] - margin:
                    return True
    return False


@compiled
def _project(
    targets: Floats,
    capacities: Floats,
    units: Floats,
    surplus: Floats,
    prices: Floats,
    margin: float,
    tolerance: float,
    sweeps: int,
) -> tuple[Indices, Floats]:
    size = len(targets)
    others = np.empty((2, size, size), np.int32)  # Each row's candidate columns, and each column's candidate rows.
    found = np.empty((2, size, size, 2))  # Their targets and capacities.
    values, widths = np.empty(size), np.empty(size)
    for scan in range(1, sweeps // _SWEEPS_A_SCAN + _MOST_RESCANS):
        counts = np.zeros((2, size), np.int64)
        scanned = prices.copy()
        for j in range(size):
            floor = prices[0, j] - margin
            for k in range(size):
                if targets[j, k] - prices[1, k] > floor and capacities[j, k] > 0:
                    for side, node, other in ((0, j, k), (1, k, j)):
                        at = counts[side, node]
                        others[side, node, at] = other
                        found[side, node, at, 0], found[side, node, at, 1] = targets[j, k], capacities[j, k]
                        counts[side, node] += 1
        for _ in range(min(sweeps, _SWEEPS_A_SCAN)):
            worst = 0.0
            for side in range(2):
                for node in range(size):
                    count = counts[side, node]
                    for at in range(count):
                        values[at] = found[side, node, at, 0] - prices[1 - side, others[side, node, at]]
                        widths[at] = found[side, node, at, 1]
                    prices[side, node], imbalance = _settle(
                        values[:count],
                        widths[:count],
                        units[side, node],
                        surplus[side, node],
                        prices[side, node],
                        tolerance / 4,
                    )
                    worst = max(worst, imbalance)
            if worst <= tolerance:
                break
        finished = worst <= tolerance or scan * _SWEEPS_A_SCAN >= sweeps
        if finished and not _missed_any(targets, capacities, scanned, prices, margin):
            break

    pairs, amounts, taken = np.empty(counts[0].sum(), np.int64), np.empty(counts[0].sum()), 0
    for j in range(size):
        for at in range(counts[0, j]):
            k = others[0, j, at]
            amount = min(targets[j, k] - prices[0, j] - prices[1, k], capacities[j, k])
            if amount > 0:
                pairs[taken], amounts[taken] = j * size + k, amount
                taken += 1
    return pairs[:taken], amounts[:taken]
