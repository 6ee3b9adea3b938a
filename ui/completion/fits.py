"""The fits that /completion waits for."""

import math
from dataclasses import replace

from graphtron.completion import Completion, Options, complete, estimate_precision
from graphtron.completion.estimate import Estimate
from graphtron.completion.learners import METHODS
from graphtron.completion.result import degrees_for
from ui.completion.known_choice import Task
from ui.runtime import tasks


def fit_seconds(method: str, nodes: int) -> float:
    """An estimate for the quick methods. Every other is slow even on the smallest graphs."""
    return 0.1 * (nodes / 100) ** 2 if method in ("empty", "logistic", "svm") else math.inf


def completion_of(task: Task, method: str, options: Options) -> Completion:
    # The seed is the split's, as in a trial on /results. The job names no `Task`, which a worker cannot import.
    problem, seeded, degrees = task.problem, replace(options, seed=task.seed), degrees_for(method, task.truth)
    return tasks.result_of(
        "completion",
        (task.key, method, options),
        lambda progress: complete(problem, method, seeded, degrees=degrees, progress=progress),
        f"{METHODS[method].title} is learning…",
        fit_seconds(method, problem.size),
    )


def estimate_of(task: Task, result: Completion, options: Options) -> Estimate | None:
    problem, method, ranks = task.problem, result.method, len(result.ranked()[0])
    return tasks.result_of(
        "estimate",
        (task.key, method, options),
        lambda progress: estimate_precision(problem, method, ranks, options, progress),
        "Testing on held-out known pairs…",
        math.inf,
    )
