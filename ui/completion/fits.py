"""The fits that /completion waits for, and those that follow in the background: a refit, and the estimate's tests."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple

import streamlit as st

from graphtron.completion import Completion, Options, complete, estimate_precision
from graphtron.completion.estimate import HOLD_OUTS, without_checked
from graphtron.completion.learners import METHODS
from graphtron.completion.result import degrees_for
from graphtron.completion.scores import Estimate
from graphtron.jobs import Progress
from ui.completion.known_choice import CompletionTask
from ui.runtime import tasks
from ui.server import memory
from ui.state.url_state import UrlState

_BYTES_A_PAIR = 60  # Of a fit while it arrives and is stored, or while it is scored and drawn.
_MOST_CHECKED = 5_000  # The estimate reaches this far beyond the list, so that no answer needs new tests.
_REFIT, _ESTIMATE, _LAST_REFIT, _LAST_SETTLED = "refit", "estimate", "last_refit", "last_settled"

Weights = Literal["original", "refitting", "stopped", "refitted"]


class Edited(NamedTuple):
    """The problem after the visitor's answers and edits. Learning does not depend on pins."""

    task: CompletionTask
    without_pins: CompletionTask


def fit_seconds(method: str, nodes: int) -> float:
    """An estimate for the quick methods. Every other is slow even on the smallest graphs."""
    return 0.1 * (nodes / 100) ** 2 if method in ("empty", "logistic", "svm") else math.inf


def completion_of(task: CompletionTask, method: str, options: Options) -> Completion:
    return _wait_for("completion", task, method, options)


def room_to_draw(result: Completion) -> AbstractContextManager[None]:
    return memory.room_for(_BYTES_A_PAIR * result.problem.size**2)


def completion_after(
    original: CompletionTask, before: Completion, edited: Edited, options: Options, to_explain: bool
) -> tuple[Completion, Weights]:
    """At once, with the newest weights that there are. A refit starts if they are not those of this very problem."""
    method, task, wanted = before.method, edited.task, edited.without_pins
    learned_on, learned = original, before
    weights: Weights = "original"
    if wanted is original:
        tasks.stop(_REFIT)
        st.session_state.pop(_LAST_REFIT, None)
    else:
        wanted.problem.check_learnable()
        key, setup = (wanted.key, method, options), (original.key, method, options)
        seconds = {key: fit_seconds(method, task.problem.size)}
        refit = tasks.start(_REFIT, {key: _learning(wanted, method, options)}, seconds)
        if refit.done:
            st.session_state[_LAST_REFIT] = setup, wanted, refit.results[key]
        if (last := st.session_state.get(_LAST_REFIT)) and last[0] == setup:
            _, learned_on, learned = last
        weights = (
            "refitted" if learned_on.key == wanted.key else "refitting" if refit.running or refit.done else "stopped"
        )
    same = learned_on.key == task.key
    if not learned.can_explain and (to_explain or not same):
        # The store keeps no trees. The same seed grows the same ones again.
        learned = _wait_for("model", learned_on, method, options, stored=False)
    if same:
        return learned, weights
    problem, degrees = task.problem, degrees_for(method, task.truth)
    result: Completion = tasks.result_of(
        "what-if",
        (learned_on.key, task.key, method, options),
        lambda _: learned.what_if(problem, degrees=degrees),
        "Predicting again…",
        0.2 * (problem.size / 500) ** 2,
        stored=False,
    )
    return result, weights


def last_settled(
    before: Completion, task: CompletionTask, result: Completion, weights: Weights
) -> tuple[CompletionTask, Completion]:
    """During a refit, what was shown before the edit. Drawing the graph anew would hold up the matrices' repaint."""
    last = st.session_state.get(_LAST_SETTLED)
    if weights != "refitting" or last is None or last[0] is not before:
        last = st.session_state[_LAST_SETTLED] = before, task, result
    return last[1], last[2]


def estimate_of(
    original: CompletionTask, before: Completion, result: Completion, options: Options
) -> tuple[Estimate | None, bool]:
    """For the list in `result`, and whether it is still to come. A known truth needs no estimate."""
    problem, method, listed = original.problem, before.method, len(result.ranked()[0])
    if original.truth is not None or not listed:
        tasks.stop(_ESTIMATE)
        return None, False
    ranks = min(len(before.ranked()[0]) + _MOST_CHECKED, int(problem.once(problem.unknown).sum()))
    key = original.key, method, options
    jobs = {key: lambda progress: estimate_precision(problem, method, ranks, options, progress)}
    results = tasks.start(_ESTIMATE, jobs, {key: HOLD_OUTS * fit_seconds(method, problem.size)}).results
    if (estimate := results.get(key)) is None:
        return None, key not in results
    return without_checked(estimate, before, result.problem, listed), False


def show_background_work(url: UrlState, refitting: bool, estimating: bool) -> None:
    """Progress and Cancel. The page runs again when either is done."""
    for name, noun, awaited in ((_REFIT, "refit", refitting), (_ESTIMATE, "estimate", estimating)):
        if awaited and (task := tasks.current(name)).done:  # Since the page looked.
            _rerun_at_next_poll(name)
        elif awaited:
            task.show_status(url, noun)


def _rerun_at_next_poll(key: str) -> None:
    """A rerun now would drop what this run has drawn, and with it the values that a link gave to the widgets."""
    polls = count()
    tasks.redraw(lambda: st.rerun() if next(polls) else None, f"done_{key}", running=True)


def _wait_for(name: str, task: CompletionTask, method: str, options: Options, stored: bool = True) -> Completion:
    job, text = _learning(task, method, options), f"{METHODS[method].title} is learning…"
    return tasks.result_of(name, (task.key, method, options), job, text, fit_seconds(method, task.problem.size), stored)


def _learning(task: CompletionTask, method: str, options: Options) -> Callable[[Progress], Completion]:
    # The seed is the split's, as in a trial on /results. The job names nothing of ui/, which a worker cannot import.
    problem, seeded, degrees = task.problem, replace(options, seed=task.seed), degrees_for(method, task.truth)
    memory.check_room(_BYTES_A_PAIR * problem.size**2)
    return lambda progress: complete(problem, method, seeded, degrees=degrees, progress=progress)
