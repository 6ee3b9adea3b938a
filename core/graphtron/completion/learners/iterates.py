"""What a max-margin learner holds at each iteration, and a progress callback that keeps a bounded sample of it."""

from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.inference.family import Selection
from graphtron.completion.model import MaxMarginModel
from graphtron.jobs import Progress

MOST_STEPS = 500
MOST_CELLS = 20_000  # Of one matrix.
MOST_NUMBERS = 1_000_000  # Cells and degrees, in a whole record.

NOTHING = Selection(np.zeros(0, dtype=np.int64), np.zeros(0))


class LearnerState(NamedTuple):
    iteration: int
    tried: Floats  # The weights under which the two graphs were found.
    kept: Floats  # The weights that the learner would return now.
    completion: Selection  # v, without the known edges.
    rival: Selection  # z.
    objective: float | None  # None if the learner did not need it.
    round: int = 0


class Matrix(NamedTuple):
    """A relaxed graph. Its sums are over every cell, even if only the largest `MOST_CELLS` are kept."""

    pairs: Indices  # As j·n + k, ascending.
    amounts: Floats
    degrees: Floats  # The row sums, then the column sums.
    whole: bool

    @classmethod
    def of(cls, pairs: Indices, amounts: Floats, size: int) -> "Matrix":
        degrees = np.array([np.bincount(end, amounts, size) for end in np.divmod(pairs, size)], dtype=float)
        kept = np.argsort(pairs)
        if len(pairs) > MOST_CELLS:
            # Early on, many amounts are equal. Unshuffled, those of the first rows would take all the room.
            mixed = np.random.default_rng(0).permutation(len(pairs))
            kept = mixed[np.argpartition(-amounts[mixed], MOST_CELLS)[:MOST_CELLS]]
            kept = kept[np.argsort(pairs[kept])]
        return cls(pairs[kept].astype(np.int32), amounts[kept], degrees, len(kept) == len(pairs))


class Snapshot(NamedTuple):
    iteration: int
    round: int
    tried: Floats
    kept: Floats
    completion: Matrix  # With the known edges.
    rival: Matrix
    objective: float | None
    added: float  # How much the rival takes of the known non-edges.
    dropped: float  # How much it leaves of the known edges.


class Recorder:
    """Give it to a learner as its progress callback, and the learner also tells it of each iterate.

    The length of a run is not known in advance. So it keeps the iterations whose numbers have at most so many
    significant binary digits, and allows one digit fewer whenever it is full. Early iterations, in which most
    happens, stay dense.
    """

    model: MaxMarginModel

    def __init__(self, progress: Progress) -> None:
        self._progress, self._digits = progress, MOST_STEPS.bit_length()
        self._snapshots: list[Snapshot] = []

    def __call__(self, share: float) -> None:
        self._progress(share)

    def hear(self, model: MaxMarginModel, iterate: LearnerState) -> None:
        self.model, self._latest = model, iterate
        if self._is_kept(iterate.iteration):
            self._keep(iterate)

    def finish(self) -> list[Snapshot]:
        if self._snapshots[-1].iteration != self._latest.iteration:
            self._keep(self._latest)
        return self._snapshots

    def _is_kept(self, iteration: int) -> bool:
        return len(f"{iteration:b}".rstrip("0")) <= self._digits

    def _keep(self, iterate: LearnerState) -> None:
        problem, (pairs, amounts), rival = self.model.problem, iterate.completion, iterate.rival
        known = np.flatnonzero(problem.edges)
        newest = Snapshot(
            iterate.iteration,
            iterate.round,
            iterate.tried,
            iterate.kept,
            Matrix.of(np.concatenate([known, pairs]), np.concatenate([np.ones(len(known)), amounts]), problem.size),
            Matrix.of(*rival, problem.size),
            iterate.objective,
            max(_taken(rival, problem.known) - _taken(rival, problem.edges), 0),
            max(len(known) - _taken(rival, problem.edges), 0),
        )
        while self._digits > 1 and _is_too_large([*self._snapshots, newest]):
            self._digits -= 1
            self._snapshots = [each for each in self._snapshots if self._is_kept(each.iteration)]
        # The one that filled the record may itself be one too many, unless it turns out to be the last.
        self._snapshots = [each for each in self._snapshots if self._is_kept(each.iteration)] + [newest]


def tell(progress: Progress, model: MaxMarginModel, iterate: LearnerState) -> None:
    """An ordinary fit pays only for this test."""
    if isinstance(progress, Recorder):
        progress.hear(model, iterate)


def _taken(graph: Selection, among: Mask) -> float:
    return float(graph.amounts @ among.flat[graph.pairs])


def _is_too_large(snapshots: list[Snapshot]) -> bool:
    matrices = (matrix for each in snapshots for matrix in (each.completion, each.rival))
    numbers = sum(len(matrix.pairs) + matrix.degrees.size for matrix in matrices)
    return len(snapshots) > MOST_STEPS + 1 or numbers > MOST_NUMBERS
