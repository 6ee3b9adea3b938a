"""The trials of /results, and its charts of recall and time against the observed share and the size."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from graphtron.completion import Comparison, Options
from graphtron.completion.generators import NETWORKS, NODES
from graphtron.completion.learners import ALL_METHODS, METHODS
from graphtron.completion.scores import Score
from graphtron.completion.trials import SHARES, SIZES, Trial, grouped, plan
from graphtron.jobs import Progress
from graphtron.views.networks import generated
from ui.completion.known_choice import CompletionSettings
from ui.completion.network_choice import Chosen
from ui.runtime import tasks
from ui.widgets import charts, markup, palette

_TRIALS = 3
_TIMED = ("dxg", "cutting-plane")
_MARKERS = ("line-ew", "triangle-down", "square", "circle-open", "triangle-up", "circle", "x", "star", "diamond")

Jobs = dict[Trial, Callable[[Progress], Score]]


class Trials(NamedTuple):
    task: tasks.Task[Trial, Score]
    methods: Sequence[str]
    table_jobs: Jobs
    sweep_jobs: Jobs

    def table(self) -> Comparison:
        return Comparison.of(self.methods, self._finished(self.table_jobs), self.table_jobs)

    def sweep(self) -> dict[Trial, Score]:
        return self._finished(self.sweep_jobs)

    def _finished(self, jobs: Jobs) -> dict[Trial, Score]:
        return {trial: score for trial, score in self.task.results.items() if trial in jobs}


def trials_of(
    chosen: Chosen, learners: Sequence[str], trials: int, design: CompletionSettings, options: Options, view: str
) -> Trials:
    """Those of the table, then those of the sweep that `view` shows, if any."""
    methods, few = ["empty", *learners], min(trials, _TRIALS)
    table, sweep = plan(chosen.network, methods, trials, *design, options), Jobs()
    if view == "share":
        for share in SHARES:
            sweep |= plan(chosen.network, learners, few, share, design.by, design.seed, options)
    elif view == "size":
        name, settings = (chosen.name, chosen.settings) if _resizable(chosen) else ("clustered", {})
        for size in SIZES:
            network = generated(name, settings | {NODES.key: size})
            sweep |= plan(network, list(dict.fromkeys([*learners, *_TIMED])), few, *design, options)
    return Trials(tasks.start("results", table | sweep), methods, table, sweep)


def show_shares(results: Mapping[Trial, Score]) -> None:
    by_share = grouped(results, list(ALL_METHODS), lambda trial: trial.share)
    chart = _lines("Recall against the observed share", "observed share", "recall", by_share, _recall)
    charts.show(chart.update_xaxes(tickformat=".0%", tickvals=SHARES).update_yaxes(tickformat=".0%"), "by_share")
    markup.aside(f"Each point is the mean of up to {_TRIALS} trials, and its bar is the standard deviation.")


def show_sizes(chosen: Chosen, results: Mapping[Trial, Score]) -> None:
    by_size = grouped(results, list(ALL_METHODS), lambda trial: len(trial.network.nodes))
    markup.sentence(_speed_verdict(by_size))
    times = _lines("Fit time against size", "nodes", "seconds", by_size, _median_seconds).update_yaxes(
        type="log", minorloglabels="complete", dtick="D2"
    )
    recalls = _lines("Recall against size", "nodes", "recall", by_size, _recall).update_yaxes(tickformat=".0%")
    for column, chart, key in zip(st.columns(2), (times, recalls), ("time_by_size", "recall_by_size"), strict=True):
        with column:
            charts.show(chart.update_xaxes(type="log", tickvals=SIZES), key)
    graph = (
        "this generator"
        if _resizable(chosen)
        else f"the {NETWORKS['clustered'].title} generator, because your chosen graph cannot be resized"
    )
    markup.aside(
        f"Measured on {graph}. Each point has up to {_TRIALS} trials. Time is the median on one core, on logarithmic "
        "axes. Recall is the mean, and its bar is the standard deviation."
    )


def _resizable(chosen: Chosen) -> bool:
    return NODES.key in chosen.settings


def _speed_verdict(by_size: Mapping[int, Comparison]) -> str:
    claim = "The paper says that DXG is notably faster than the cutting plane on larger graphs."
    if SIZES[-1] not in by_size or any(len(by_size[SIZES[-1]].scores[name]) == 0 for name in _TIMED):
        return f"{claim} This is tested when the largest graph has finished."
    (dxg, cutting), (small_dxg, small_cutting) = (
        [_median_seconds(by_size[size], name)[0] for name in _TIMED] for size in (SIZES[-1], min(by_size))
    )
    if not (dxg and cutting):
        return claim
    verdict = "reproduced" if cutting >= 1.5 * dxg else "not reproduced"
    text = f"{claim} At {SIZES[-1]} nodes they take {dxg:.2g} s and {cutting:.2g} s: {verdict}."
    if small_dxg and small_cutting:
        text += (
            f" The cutting plane takes {small_cutting / small_dxg:.1f} times as long at {min(by_size)} nodes, "
            f"and {cutting / dxg:.1f} times at {SIZES[-1]}."
        )
    if any(by_size[SIZES[-1]].unconverged(name) for name in _TIMED):
        text += " Some of these fits stopped before converging."
    return text


def _recall(comparison: Comparison, method: str) -> tuple[float | None, float | None]:
    return comparison.summary(method, "recall")[:2]


def _median_seconds(comparison: Comparison, method: str) -> tuple[float | None, None]:
    """A worker's first fit also loads its libraries, which would spoil a mean."""
    seconds = [score.seconds for score in comparison.scores[method].values() if score.seconds is not None]
    return float(np.median(seconds)) if seconds else None, None


def _lines(
    title: str,
    x: str,
    y: str,
    comparisons: Mapping[Any, Comparison],
    read: Callable[[Comparison, str], tuple[float | None, float | None]],
) -> Any:
    chart = charts.figure(title, x, y, height=430)
    for number, (name, method) in enumerate(ALL_METHODS.items()):
        points = {value: read(comparison, name) for value, comparison in comparisons.items() if comparison.scores[name]}
        if points and name != "empty":
            values, spreads = zip(*points.values(), strict=True)
            colour = palette.SERIES[(len(METHODS) - 1 - number) % len(palette.SERIES)]  # The best come last.
            chart.add_scatter(
                x=list(points),
                y=values,
                error_y={"array": spreads, "thickness": 1, "width": 0},
                name=method.title,
                mode="lines+markers",
                line={
                    "color": colour,
                    "dash": "dash" if method.needs_degrees else "solid" if name in METHODS else "dot",
                },
                marker={"symbol": _MARKERS[number % len(_MARKERS)], "size": 9},
            )
    return chart.update_layout(showlegend=True, legend={"orientation": "h", "y": -0.18, "yanchor": "top"})
