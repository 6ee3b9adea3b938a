"""`record_learning`: a fit, with what the learner held at each iteration and a sentence on what moved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from graphtron.arrays import Floats
from graphtron.completion.learners import METHODS
from graphtron.completion.learners.contract import Options, as_options
from graphtron.completion.learners.iterates import Matrix, Recorder, Snapshot
from graphtron.completion.problem import Degrees, Problem
from graphtron.completion.result import Completion, complete
from graphtron.errors import InputError, look_up
from graphtron.frames import notebook_html
from graphtron.jobs import Progress, part_of, unwatched
from graphtron.phrases import counted, listed, quoted

RECORDED = ("dxg", "perceptron", "cutting-plane", "dxg-inductive", "dxg-oracle")
_DROP = 0.9  # DXG's objective reaches a milestone at this share of the one before.
_DECIMALS = 9  # Any less is rounding error.
_STARTS = {
    "dxg": "DXG starts with every weight at 0, and both graphs hold only the known edges.",
    "perceptron": "The perceptron starts with every weight at 0, and has not inferred a graph yet.",
    "cutting-plane": "The cutting plane starts from the SVM’s weights, and has not inferred a graph yet.",
}


class LearningStep(NamedTuple):
    """What a learner held after one iteration. Rows and columns follow `problem.nodes`.

    `completion` is the graph that agrees with the known pairs, and `rival` is the graph that competes with it. They
    are matrices of amounts from 0 to 1, found under the weights `tried`. `out_degrees` and `in_degrees` are the
    completion's. `weights` are those that the learner would return if it stopped here.
    """

    iteration: int
    completion: Floats
    rival: Floats
    out_degrees: Floats
    in_degrees: Floats
    weights: Mapping[str, float]
    tried: Mapping[str, float]
    objective: float | None
    sentence: str


@dataclass(frozen=True, eq=False, repr=False)
class LearningRecord:
    """The result of `record_learning`. `record[step]` is a `LearningStep`, and step 0 is the start.

    Attributes
    ----------
    result : Completion
        The same as `complete` gives.
    """

    result: Completion
    names: tuple[str, ...]
    snapshots: tuple[Snapshot, ...]
    sentences: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.snapshots)

    def __getitem__(self, step: int) -> LearningStep:
        if not isinstance(step, int | np.integer):
            raise InputError(f"{quoted(step)} is not a step. Give a whole number from 0 to {len(self) - 1}.")
        now = self.snapshots[step]
        matrices = np.zeros((2, *self.result.problem.known.shape))
        for matrix, kept in zip(matrices, (now.completion, now.rival), strict=True):
            matrix.flat[kept.pairs] = kept.amounts
        weights, tried = (dict(zip(self.names, each.tolist(), strict=True)) for each in (now.kept, now.tried))
        (completion, rival), (outgoing, incoming) = matrices, now.completion.degrees.copy()
        return LearningStep(
            now.iteration, completion, rival, outgoing, incoming, weights, tried, now.objective, self.sentences[step]
        )

    def __iter__(self) -> Iterator[LearningStep]:
        return map(self.__getitem__, range(len(self)))

    @property
    def milestones(self) -> list[int]:
        """The steps that begin a round (cutting plane), set a record for the fewest errors on the known pairs
        (perceptron), or have an objective 10% below that of the milestone before (DXG)."""
        steps, method = self.snapshots, self.result.method
        if method == "cutting-plane":
            return [at for at in range(1, len(steps)) if steps[at].round > steps[at - 1].round]
        if method == "perceptron":
            values, share = [np.inf, *(each.added + each.dropped for each in steps[1:])], 1.0
        else:
            values, share = [each.objective or 0.0 for each in steps], _DROP
        found = [0]
        for at, value in enumerate(values):
            if at and value < share * values[found[-1]]:
                found.append(at)
        return found[1:]

    def to_frame(self) -> Any:
        """Return a pandas DataFrame with a row for each step: the iteration, the objective and the weights."""
        import pandas as pd

        rows = ([each.iteration, each.objective, *each.kept] for each in self.snapshots)
        return pd.DataFrame(rows, columns=["iteration", "objective", *self.names]).rename_axis("step")

    def __repr__(self) -> str:
        iterations = counted(self.snapshots[-1].iteration, "iteration")
        return f"<LearningRecord of {self.result.method}: {iterations} in {counted(len(self) - 1, 'step')}>"

    def _repr_html_(self) -> str:
        return notebook_html(f"{repr(self)[1:-1]}.", self.to_frame())


def record_learning(
    problem: Problem,
    method: str = "dxg",
    options: Options | None = None,
    *,
    degrees: Degrees | None = None,
    progress: Progress = unwatched,
) -> LearningRecord:
    """Run `complete`, and keep the matrices, degrees, weights and objective of each iteration.

    A record holds at most 500 steps after the start, and a million cells and degrees. Past that, it keeps the first
    iterations, the last, and fewer and fewer between them. Of one matrix it keeps the 20,000 largest cells.

    Parameters
    ----------
    problem, options, degrees, progress
        As for `complete`.
    method : str
        "dxg", "perceptron" or "cutting-plane"; or "dxg-inductive" or "dxg-oracle".

    Returns
    -------
    LearningRecord

    Examples
    --------
    >>> from graphtron.completion import generate_network, split
    >>> problem, _ = split(generate_network("clustered", nodes=30))
    >>> record = record_learning(problem, "perceptron", Options(iterations=20))
    >>> record[-1].iteration, record[-1].weights == record.result.weights
    (20, True)
    """
    look_up(METHODS, method, "method")
    if method not in RECORDED:
        choices = listed(map(quoted, RECORDED), len(RECORDED))
        raise InputError(f"{method} infers no graph while it learns, so it has no record. Choose from {choices}.")
    fitting = 0.5 if method.startswith("dxg") else 1
    recorder = Recorder(part_of(progress, 0, fitting))
    result = complete(problem, method, options, degrees=degrees, progress=recorder)
    snapshots, names = recorder.finish(), tuple(result.weights)
    for at, each in enumerate(snapshots):
        objective = each.objective
        if objective is None and each.iteration:  # DXG needs it only ten times, since it costs two exact solves.
            objective = recorder.model.objective(each.kept, as_options(options).c)
            progress(fitting + (1 - fitting) * at / len(snapshots))
        # The oracle has no degree penalties, which come last.
        snapshots[at] = each._replace(objective=objective, kept=each.kept[: len(names)], tried=each.tried[: len(names)])
    sentences = [_STARTS.get(method, _STARTS["dxg"])]
    sentences += [_what_moved(result, names, *snapshots[at - 1 : at + 1]) for at in range(1, len(snapshots))]
    progress(1)
    return LearningRecord(result, names, tuple(snapshots), tuple(sentences))


def _what_moved(result: Completion, names: tuple[str, ...], before: Snapshot, now: Snapshot) -> str:
    when = f"Iteration {now.iteration:,}"
    if now.iteration > before.iteration + 1:
        when = f"Iterations {before.iteration + 1:,} to {now.iteration:,}"
    if now.round:
        when += f" {'began' if now.round > before.round else 'of'} round {now.round}"
    # Within a round, and in inductive learning, the completion is fixed.
    is_fixed = result.method == "dxg-inductive" or now.round == before.round > 0
    graphs = ("rival", before.rival, now.rival) if is_fixed else ("completion", before.completion, now.completion)
    graph = _graph_change(*graphs, arcs_an_edge=1 if result.problem.directed else 2)
    return f"{when}: {graph}, {_weight_change(names, before, now)}, and {_objective_change(before, now)}."


def _graph_change(name: str, before: Matrix, now: Matrix, arcs_an_edge: int) -> str:
    if not (before.whole and now.whole):
        totals = [edge_amount(each.degrees[0].sum() / arcs_an_edge) for each in (before, now)]
        return f"the {name} went from {totals[0]} to {totals[1]} edges"
    _, places = np.unique(np.concatenate([before.pairs, now.pairs]), return_inverse=True)
    change = np.bincount(places, np.concatenate([-before.amounts, now.amounts])) / arcs_an_edge
    gained, lost = edge_amount(change[change > 0].sum()), edge_amount(-change[change < 0].sum())
    if gained == lost == "0":
        return f"the {name} {'hardly moved' if change.any() else 'stayed the same'}"
    return f"the {name} gained {gained} edge{'' if gained == '1' else 's'} and lost {lost}"


def moved_most(before: Snapshot, now: Snapshot) -> int | None:
    moves = np.abs(now.kept - before.kept).round(_DECIMALS)
    return int(moves.argmax()) if moves.any() else None


def _weight_change(names: tuple[str, ...], before: Snapshot, now: Snapshot) -> str:
    if (at := moved_most(before, now)) is None:
        return "no weight moved"
    return f"the weight “{names[at]}” moved most ({' to '.join(_told_apart(before.kept[at], now.kept[at]))})"


def _objective_change(before: Snapshot, now: Snapshot) -> str:
    earlier, later = _told_apart(before.objective or 0, now.objective or 0)
    if before.objective is None or earlier == later:
        return f"the objective {'is' if before.objective is None else 'stayed at'} {later}"
    return f"the objective {'fell' if (now.objective or 0) < before.objective else 'rose'} to {later}"


def edge_amount(edges: float) -> str:
    return f"{abs(edges):,.1f}".removesuffix(".0")


def _told_apart(first: float, second: float) -> list[str]:
    """With four significant digits, or up to six if they need them to differ."""
    first, second = round(first, _DECIMALS), round(second, _DECIMALS)
    digits = next((count for count in (4, 5, 6) if f"{first:.{count}g}" != f"{second:.{count}g}"), 4)
    return [f"{float(f'{value + 0.0:.{digits}g}'):,.10g}".replace("-", "−") for value in (first, second)]
