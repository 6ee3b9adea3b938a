"""Learning on the page, with a progress bar. A visitor's recent results are kept."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from graphtron.completion import Completion, Options, complete, estimate_precision
from graphtron.completion.estimate import Estimate
from graphtron.completion.learners import METHODS
from graphtron.completion.result import degrees_for
from graphtron.jobs import Progress
from ui.completion.known_choice import Task
from ui.progress import progress_bar

_MOST_KEPT = 16
_PAIRS_KEPT = 2_000_000  # A result holds some numbers for every pair.

Kept = TypeVar("Kept")


def completion_of(task: Task, method: str, options: Options) -> Completion:
    # The seed is the split's, as in a trial on /results.
    seeded, degrees = replace(options, seed=task.seed), degrees_for(method, task.truth)
    return _kept(
        task,
        (method, options),
        f"{METHODS[method].title} is learning…",
        lambda progress: complete(task.problem, method, seeded, degrees=degrees, progress=progress),
    )


def estimate_of(task: Task, result: Completion, options: Options) -> Estimate | None:
    return _kept(
        task,
        ("estimate", result.method, options),
        "Checking on held-out known pairs…",
        lambda progress: estimate_precision(task.problem, result.method, len(result.edges()), options, progress),
    )


def _kept(task: Task, key: Hashable, text: str, work: Callable[[Progress], Kept]) -> Kept:
    kept: dict[Hashable, Any] = st.session_state.setdefault("completions", {})
    with progress_bar(text) as progress:
        if (task.key, key) not in kept:
            progress(0)
            kept[task.key, key] = work(progress)
    result: Kept = kept.pop((task.key, key))
    kept[task.key, key] = result  # Now the newest.
    for stale in list(kept)[: -min(_MOST_KEPT, 2 + _PAIRS_KEPT // task.problem.size**2)]:
        del kept[stale]
    return result
