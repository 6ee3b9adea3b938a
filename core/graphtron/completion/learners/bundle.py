"""The one-slack cutting-plane method for  min ½‖w‖² + C·(risk(w) − w·anchor),  with a convex risk."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats

Cut = tuple[Floats, float]  # risk(w) ≥ slope · w + offset, with equality where the cut was made.

_QUERY_STEP = 0.2  # Asking near the best point, and not at the QP's solution, needs a third as many cuts.
_IDLE_SOLVES = 30  # A cut that has been slack for this long is dropped.


class Iterate(NamedTuple):
    weights: Floats  # The best so far.
    objective: float
    gap: float  # The objective is within this share of the minimum.


class Bundle:
    """Keeps its cuts, which hold for any anchor."""

    def __init__(self, cut_at: Callable[[Floats], Cut], c: float, non_negative: int = 0) -> None:
        """The last `non_negative` weights are kept at 0 or above."""
        self._cut_at, self._c, self._non_negative = cut_at, c, non_negative
        self._cuts: list[Cut] = []
        self._idle = np.zeros(0)

    def minimise(self, start: Floats, anchor: Floats) -> Iterator[Iterate]:
        """One iterate for each new cut, for as long as the caller wants more."""
        best, least, query, floor = start, np.inf, start, -np.inf
        while True:
            slope, offset = self._cut_at(query)
            self._cuts.append((slope, offset))
            self._idle = np.append(self._idle, 0)
            objective = float(query @ query / 2 + self._c * (offset + query @ (slope - anchor)))
            if objective < least:
                best, least = query, objective
            solution, bound = self._solve(anchor)
            floor = max(floor, bound)
            yield Iterate(best, least, (least - floor) / max(abs(least), 1e-12))
            query = best + _QUERY_STEP * (solution - best)

    def _solve(self, anchor: Floats) -> tuple[Floats, float]:
        """The minimum over the cuts so far: a QP in w and the slack."""
        import clarabel

        size = len(anchor)
        slopes, offsets = (np.array(part) for part in zip(*self._cuts, strict=True))
        signs = -np.eye(size + 1)[size - self._non_negative :]  # The slack is not negative either.
        rows = np.vstack([np.column_stack([slopes - anchor, -np.ones(len(offsets))]), signs])
        limits = np.concatenate([-offsets, np.zeros(len(signs))])
        settings = clarabel.DefaultSettings()
        settings.verbose = False
        result = clarabel.DefaultSolver(
            sparse.diags_array([*np.ones(size), 0.0], format="csc"),
            np.append(np.zeros(size), self._c),
            sparse.csc_array(rows),
            limits,
            [clarabel.NonnegativeConeT(len(limits))],
            settings,
        ).solve()

        self._idle = np.where(np.array(result.z[: len(offsets)]) > 1e-6 * self._c, 0, self._idle + 1)
        keep = self._idle < _IDLE_SOLVES
        self._cuts, self._idle = [cut for cut, kept in zip(self._cuts, keep, strict=True) if kept], self._idle[keep]
        weights = np.array(result.x[:size])
        weights[size - self._non_negative :] = np.maximum(weights[size - self._non_negative :], 0)
        return weights, result.obj_val_dual if "Solved" in str(result.status) else -np.inf
