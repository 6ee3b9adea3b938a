"""Methods compared on repeated random splits of one graph, as in the paper's Table 1."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from graphtron.completion.learners import ALL_METHODS
from graphtron.completion.learners.contract import Options, as_options
from graphtron.completion.network import Categories, Network, as_network, one_or_many, recorded_inputs
from graphtron.completion.result import complete, degrees_for
from graphtron.completion.scores import Score, TrialScores, trial_seeds
from graphtron.completion.splits import SHARE, SPLIT, split
from graphtron.errors import InputError, look_up
from graphtron.jobs import Progress, unwatched
from graphtron.jobs.checkpoint import Checkpoint, RecordPath
from graphtron.jobs.study import run_study
from graphtron.metrics import TITLES
from graphtron.metrics import Summary as Summary

SHARES = (0.2, 0.35, 0.5, 0.65, 0.8)
SIZES = (40, 80, 160, 320)
Value = TypeVar("Value", int, float)


@dataclass(frozen=True)
class Trial:
    """One method on one split. It is a job, and its own key."""

    network: Network
    method: str
    split_seed: int
    share: float = SHARE.default
    by: str = SPLIT.default
    options: Options = field(default_factory=Options)

    def __call__(self, progress: Progress = unwatched) -> Score:
        problem, truth = split(self.network, self.share, self.by, self.split_seed)
        try:
            problem.check_learnable()
        except InputError as error:
            return Score(dict.fromkeys(TITLES), notes=(f"A split was left out. {error}",))
        options = replace(self.options, seed=self.split_seed)
        result = complete(problem, self.method, options, degrees=degrees_for(self.method, truth), progress=progress)
        notes = result.notes if result.converged else result.notes[:-1]  # The last says so, and a table counts those.
        return Score(result.metrics(truth), result.seconds, result.converged, notes)


@dataclass(frozen=True)
class Comparison(TrialScores[Trial]):
    """The result of `compare`. `scores[method][seed]` has one method's metrics on the split with that seed."""

    metrics: ClassVar[Mapping[str, str]] = TITLES

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that all trials share, and the seed of the first split."""
        if not self.planned:
            return {}
        first, network = self.planned[0], self.planned[0].network
        columns = network.attributes
        return {
            "graph": network.title,
            "directed": network.directed,
            "attributes": ", ".join(
                f"{name} (category)" if isinstance(columns[name], Categories) else str(name) for name in columns
            ),
            "share": first.share,
            "split": first.by,
            **asdict(first.options),
            "seed": first.split_seed,
        }

    def title(self, method: str) -> str:
        """Return a method's name for people to read."""
        return ALL_METHODS[method].title


def plan(
    network: Network, methods: Sequence[str], trials: int, share: float, by: str, seed: int, options: Options
) -> dict[Trial, Callable[[Progress], Score]]:
    """Trial t splits with the seed `seed + t`, for every method alike."""
    for method in methods:
        look_up(ALL_METHODS, method, "method")
    planned = [
        Trial(network, method, each, SHARE.check(share), SPLIT.check(by), options)
        for each in trial_seeds(trials, seed)
        for method in methods
    ]
    return {trial: trial for trial in planned}


def compare(
    network: Any,
    methods: Sequence[str],
    trials: int = 10,
    *,
    share: float = 0.5,
    by: str = "nodes",
    seed: int = 0,
    options: Options | None = None,
    workers: int | None = None,
    progress: Progress = unwatched,
    scheduler: str | None = None,
    record: RecordPath | None = None,
) -> Comparison:
    """Score link prediction methods on the same random splits of one graph, as in the paper's Table 1.

    Parameters
    ----------
    network : Network or graph
        Any form that `split` takes.
    methods : list of str
        Names of methods, as for `complete`.
    trials : int
        The number of splits. Trial t uses the seed `seed + t`.
    share, by, seed
        As for `split`.
    options : Options, optional
    workers, scheduler, record, progress
        As for every study: see `graphtron.studies`.

    Returns
    -------
    Comparison
    """
    methods = one_or_many(methods)
    jobs = plan(as_network(network), methods, trials, share, by, seed, as_options(options))
    results = run_study(jobs, partial(_checkpoint, list(jobs)), workers, scheduler, record, progress)
    return Comparison.of(methods, results, jobs)


def _checkpoint(trials: Sequence[Trial], path: RecordPath) -> Checkpoint[Trial, Score]:
    first = trials[0]
    inputs = asdict(first.options) | {
        **recorded_inputs(first.network),
        "methods": sorted({trial.method for trial in trials}),
        "trials": len({trial.split_seed for trial in trials}),
        "seed": first.split_seed,
        "share": first.share,
        "split": first.by,
    }
    return Checkpoint(path, inputs, {trial: f"{trial.method}, split {trial.split_seed}" for trial in trials}, Score)


def grouped(
    results: Mapping[Trial, Score], methods: Sequence[str], value_of: Callable[[Trial], Value]
) -> dict[Value, Comparison]:
    """One comparison for each value of the swept setting, smallest first."""
    return {
        value: Comparison.of(methods, {trial: score for trial, score in results.items() if value_of(trial) == value})
        for value in sorted(set(map(value_of, results)))
    }
