"""The fits that the Completion page waits for."""

from dataclasses import replace

from graphtron.completion import Completion, Options, complete, estimate_precision
from graphtron.completion.estimate import Estimate
from graphtron.completion.learners import METHODS
from graphtron.completion.result import degrees_for
from ui.completion.known_choice import Task
from ui.runtime.pooled import pooled

# Under a tenth of a second. Every other method takes longer than that on the smallest graphs.
QUICK_METHODS, _MOST_QUICK_NODES = ("empty", "logistic", "svm"), 100


def completion_of(task: Task, method: str, options: Options) -> Completion:
    # The seed is the split's, as in a trial on /results. The job names no `Task`, which a worker cannot import.
    problem, seeded, degrees = task.problem, replace(options, seed=task.seed), degrees_for(method, task.truth)
    return pooled(
        (task.key, method, options),
        lambda progress: complete(problem, method, seeded, degrees=degrees, progress=progress),
        f"{METHODS[method].title} is learning…",
        quick=method in QUICK_METHODS and problem.size <= _MOST_QUICK_NODES,
    )


def estimate_of(task: Task, result: Completion, options: Options) -> Estimate | None:
    problem, method, ranks = task.problem, result.method, len(result.ranked()[0])
    return pooled(
        (task.key, "estimate", method, options),
        lambda progress: estimate_precision(problem, method, ranks, options, progress),
        "Checking on held-out known pairs…",
    )
