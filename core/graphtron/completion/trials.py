"""Methods compared on repeated random splits of one graph, as in the paper's Table 1."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from graphtron.completion.learners import all_methods
from graphtron.completion.learners.contract import Options, as_options
from graphtron.completion.network import Categories, Network, as_network, one_or_many, recorded_inputs
from graphtron.completion.result import complete, degrees_for
from graphtron.completion.splits import SHARE, SPLIT, SPLIT_SEED, split
from graphtron.errors import InputError, look_up
from graphtron.frames import means_and_deviations, notebook_html
from graphtron.jobs import Progress, unwatched
from graphtron.jobs.checkpoint import Checkpoint, RecordPath
from graphtron.jobs.study import run_study
from graphtron.metrics import TITLES, Metrics, Summary
from graphtron.settings import Number

TRIALS = Number("trials", "Trials", 10, "Each trial is a new random split of the same graph.", 1, 200)
SHARES = (0.2, 0.35, 0.5, 0.65, 0.8)
SIZES = (40, 80, 160, 320)
Value = TypeVar("Value", int, float)


class Score(NamedTuple):
    metrics: Metrics
    seconds: float | None = None  # None if the method could not run on this split.
    converged: bool = True
    notes: tuple[str, ...] = ()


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


class _Planned(Protocol):
    @property
    def method(self) -> str: ...
    @property
    def split_seed(self) -> int: ...


Planned = TypeVar("Planned", bound=_Planned)


@dataclass(frozen=True)
class TrialScores(ABC, Generic[Planned]):
    """`scores[method][seed]` has one method's metrics in the trial with that seed."""

    metrics: ClassVar[Mapping[str, str]]  # Their titles.
    scores: Mapping[str, Mapping[int, Score]]
    planned: tuple[Planned, ...] = field(default=(), repr=False, compare=False)  # Done or not.

    @classmethod
    def of(cls, methods: Sequence[str], results: Mapping[Planned, Score], planned: Iterable[Planned] = ()) -> Self:
        """Collect the trials that are done, which may be fewer than those in `planned`."""
        # In seed order, so that sums do not depend on which worker finished first.
        ordered = sorted(results, key=lambda trial: trial.split_seed)
        return cls(
            {name: {trial.split_seed: results[trial] for trial in ordered if trial.method == name} for name in methods},
            tuple(planned),
        )

    @property
    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """The settings that all trials share, and the seed of the first."""

    @abstractmethod
    def title(self, method: str) -> str:
        """Return a method's name for people to read."""

    def missing(self, method: str) -> int:
        """Return the number of a method's planned trials that are not done."""
        return sum(trial.method == method and trial.split_seed not in self.scores[method] for trial in self.planned)

    def summary(self, method: str, metric: str) -> Summary:
        """Return the mean and standard deviation of one metric of a method, as a `Summary`."""
        look_up(self.metrics, metric, "metric")
        return Summary.of(score.metrics[metric] for score in look_up(self.scores, method, "method").values())

    def seconds(self, method: str) -> Summary:
        """Return a `Summary` of a method's running times."""
        return Summary.of(score.seconds for score in self.scores[method].values())

    def unconverged(self, method: str) -> int:
        """Return the number of trials in which a method did not converge."""
        return sum(not score.converged for score in self.scores[method].values())

    def difference(self, method: str, other: str, metric: str) -> Summary:
        """Return a `Summary` of the paired differences: on each split, the metric of `method` minus that of `other`."""
        ours, theirs = self.scores.get(method, {}), self.scores.get(other, {})
        pairs = [(ours[seed].metrics[metric], theirs[seed].metrics[metric]) for seed in ours if seed in theirs]
        return Summary.of(a - b for a, b in pairs if a is not None and b is not None)

    @property
    def notes(self) -> list[str]:
        """The warnings from all trials, without repeats."""
        return list(
            dict.fromkeys(note for scores in self.scores.values() for score in scores.values() for note in score.notes)
        )

    def to_frame(self, by_trial: bool = False) -> Any:
        """Return a pandas DataFrame with a row for each method, or for each trial. An undefined metric is NaN."""
        import pandas as pd

        rows = [
            {"method": method, "split_seed": seed, **score.metrics, "seconds": score.seconds}
            for method, scores in self.scores.items()
            for seed, score in scores.items()
        ]
        trials = pd.DataFrame(rows, columns=["method", "split_seed", *self.metrics, "seconds"])
        trials = trials.set_index(["method", "split_seed"]).astype(float)
        if by_trial:
            return trials
        table = means_and_deviations(trials, "method")
        return table.assign(unconverged=[self.unconverged(method) for method in table.index])

    def _repr_html_(self) -> str:
        caption = "Mean and standard deviation over the trials, on the hidden pairs."
        return notebook_html(" ".join([caption, *self.notes]), self.to_frame())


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
        return all_methods()[method].title


def trial_seeds(trials: int, seed: int) -> list[int]:
    return [(SPLIT_SEED.check(seed) + number) % 2**32 for number in range(TRIALS.check(trials))]


def plan(
    network: Network, methods: Sequence[str], trials: int, share: float, by: str, seed: int, options: Options
) -> dict[Trial, Callable[[Progress], Score]]:
    """Trial t splits with the seed `seed + t`, for every method alike."""
    for method in methods:
        look_up(all_methods(), method, "method")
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
