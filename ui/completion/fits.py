"""The fits that /completion waits for."""

import math
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial

from graphtron.completion import Completion, Options, complete, estimate_precision
from graphtron.completion.estimate import Estimate
from graphtron.completion.learners import METHODS
from graphtron.completion.result import degrees_for
from ui.completion.known_choice import CompletionTask
from ui.runtime import tasks
from ui.server import memory

_BYTES_A_PAIR = 60  # Of a fit while it arrives and is stored, or while it is scored and drawn.


def fit_seconds(method: str, nodes: int) -> float:
    """An estimate for the quick methods. Every other is slow even on the smallest graphs."""
    return 0.1 * (nodes / 100) ** 2 if method in ("empty", "logistic", "svm") else math.inf


def completion_of(task: CompletionTask, method: str, options: Options, to_explain: bool = False) -> Completion:
    # The seed is the split's, as in a trial on /results. The job names nothing of ui/, which a worker cannot import.
    problem, seeded, degrees = task.problem, replace(options, seed=task.seed), degrees_for(method, task.truth)
    memory.check_room(_BYTES_A_PAIR * problem.size**2)
    fit = partial(
        tasks.result_of,
        key=(task.key, method, options),
        job=lambda progress: complete(problem, method, seeded, degrees=degrees, progress=progress),
        text=f"{METHODS[method].title} is learning…",
        seconds=fit_seconds(method, problem.size),
    )
    result: Completion = fit("completion")
    # The store keeps no trees. The same seed grows the same ones again.
    return fit("model", stored=False) if to_explain and not result.can_explain else result


def room_to_draw(result: Completion) -> AbstractContextManager[None]:
    return memory.room_for(_BYTES_A_PAIR * result.problem.size**2)


def estimate_of(task: CompletionTask, result: Completion, options: Options) -> Estimate | None:
    problem, method, ranks = task.problem, result.method, len(result.ranked()[0])
    return tasks.result_of(
        "estimate",
        (task.key, method, options),
        lambda progress: estimate_precision(problem, method, ranks, options, progress),
        "Testing on held-out known pairs…",
        math.inf,
    )
