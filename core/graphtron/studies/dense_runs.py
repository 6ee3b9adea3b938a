"""A run of a learner that inverts a matrix, as a job. On thousands of nodes it takes seconds or minutes."""

import pickle
import signal
import sys
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from types import FrameType

from graphtron.graphs import Graph, Labeling
from graphtron.jobs import Progress
from graphtron.online import Trace, rivals
from graphtron.online.what_if import WhatIf

Order = str | Iterable[Hashable]


def dense_job(
    edits: WhatIf, graph: Graph, labels: Labeling, order: Order, seed: int, learner: str
) -> Callable[[Progress], Trace]:
    return partial(_run, edits, pickle.dumps(graph), labels, order, seed, learner)


def _run(
    edits: WhatIf, graph: bytes, labels: Labeling, order: Order, seed: int, learner: str, progress: Progress
) -> Trace:
    with _stoppable(progress):
        trace = edits.run(_unpacked(graph), labels, order, seed, learner)
        _ = trace.mistake_bound  # It needs the same inverse, and travels back with the trace.
    return trace


@lru_cache(maxsize=1)  # The same object as last time, so that the worker finds the inverse that it has.
def _unpacked(graph: bytes) -> Graph:
    unpacked: Graph = pickle.loads(graph)
    return unpacked


@contextmanager
def _stoppable(progress: Progress) -> Iterator[None]:
    """The learners report no progress, so a timer reports for them, which lets a cancel in."""

    def report(number: int, frame: FrameType | None) -> None:
        # Only from their own code: an import that is cut short would spoil the worker.
        if frame and frame.f_globals.get("__package__") == rivals.__name__:
            progress(0)

    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGALRM, report)
    signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
