"""On a fully labelled graph: how true accuracy grows as nodes are checked, by choice and at random."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from graphtron.classification.checks import CHECKS, simulated_checks
from graphtron.classification.prediction import SEED
from graphtron.errors import InputError
from graphtron.metrics import Summary
from graphtron.phrases import counted
from ui.labels.choice import LabelSetup
from ui.labels.running import for_a_worker, key_of
from ui.runtime import tasks
from ui.state.url_state import UrlState
from ui.widgets import charts, markup, palette
from ui.widgets.controls import widget

TASK = "checks"
_TRIALS, _REFITS = 5, 10
_WAYS = {True: ("Proposed nodes", palette.TEAL, "solid"), False: ("Random nodes", palette.GREY, "dash")}

Key = tuple[str, int, bool]  # The trial, the number of checks, and whether they are by choice.


def choose_checks(url: UrlState) -> int:
    with st.container(width=360):
        checks: int = widget(url, replace(CHECKS, high=500))
    return checks


def show_checking(url: UrlState, setup: LabelSetup, checks: int) -> None:
    jobs, truth = {}, setup.labels
    for trial in range(_TRIALS):
        problem = setup.problem((setup.seed + trial) % int(SEED.high + 1))
        with suppress(InputError):  # In this trial only one class is known.
            problem.check()
            trial_key = key_of(problem, setup.method) + setup.answers.tag
            for by_choice in _WAYS:
                arguments = for_a_worker(problem), setup.method, truth, checks, by_choice, math.ceil(checks / _REFITS)
                jobs[trial_key, checks, by_choice] = partial(simulated_checks, *arguments)
    task = tasks.start(TASK, jobs)
    with st.container():
        if not task.done:
            task.show_status(url, "runs")
    task.show(lambda: _show_curves(task.results), "checks")


def stop_checking() -> None:
    tasks.stop(TASK)


def _show_curves(done: dict[Key, dict[int, float]]) -> None:
    trials = [key[:2] for key in sorted(done) if key[2] and done[key] and (*key[:2], False) in done]
    if not trials:
        return
    steps = list(done[*trials[0], True])
    curves = {way: np.array([list(done[*trial, way].values()) for trial in trials]) for way in _WAYS}
    interval = Summary.of((curves[True] - curves[False])[:, -1].tolist()).interval
    clear = interval is not None and interval[0] * interval[1] > 0
    markup.sentence(
        f"After {counted(steps[-1], 'check')}, true accuracy goes from {curves[True][:, 0].mean():.0%} to "
        f"{curves[True][:, -1].mean():.0%} with the proposed nodes, and to {curves[False][:, -1].mean():.0%} with "
        f"random ones.{'' if clear else ' With so few trials, the difference between the two may be chance.'}"
    )
    charts.show(_chart(steps, curves), "accuracy_by_checks")
    markup.key(("━━" if dash == "solid" else "╍╍", colour, name) for name, colour, dash in _WAYS.values())
    markup.aside(
        f"Each line is the mean of {counted(len(trials), 'trial')} with different hidden labels, and its band is their "
        "range. Your own answers are not used. Accuracy is measured on the nodes that are still unchecked, so proposed "
        "checks also gain by taking the hardest nodes out."
    )


def _chart(steps: list[int], curves: dict[bool, Any]) -> Any:
    chart = charts.figure("True accuracy as nodes are checked", "Nodes checked", "True accuracy", height=340)
    for way, (name, colour, dash) in _WAYS.items():
        charts.add_band(chart, steps, curves[way].min(axis=0), curves[way].max(axis=0), palette.faded(colour, 0.15))
        line = {"color": colour, "dash": dash, "width": 3}
        chart.add_scatter(x=steps, y=curves[way].mean(axis=0), name=name, mode="lines", line=line)
    return chart.update_yaxes(tickformat=".0%")
