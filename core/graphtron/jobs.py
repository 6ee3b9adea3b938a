"""Independent jobs on all cores, with progress and a cancel that reaches a running job.

A job is a picklable function of one argument, which it calls with the share of its work that is done. It carries its
own seed and runs on one thread, so its result does not depend on how many workers there are.
"""

import atexit
import os
import signal
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

Progress = Callable[[float], None]  # It may raise, to stop the work.
Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

_IDLE_SECONDS = 300
_ABANDONED_SECONDS = 150  # A tab in the background polls only once a minute.
_POLL_SECONDS = 0.1
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def unwatched(done: float) -> None:
    """Progress for a caller who does not want to hear of it."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda done: progress(start + (end - start) * done)


def run_jobs(
    jobs: Mapping[Key, Callable[[Progress], Result]],
    workers: int | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[tuple[Key, Result]]:
    """Each job's key and result, as it finishes. Once `cancelled()`, or the iterator is dropped, the rest stop."""
    from loky import cpu_count

    workers = workers or cpu_count()
    waiting, running = deque(jobs), dict[Future[Result], Key]()
    # Workers go on for as long as this folder exists.
    with tempfile.TemporaryDirectory(prefix="graphtron-") as wanted:
        while (waiting or running) and not cancelled():
            # Only a few at a time, so that everyone who shares the pool takes turns.
            while waiting and len(running) < workers:
                key = waiting.popleft()
                running[_pool(workers).submit(_work, jobs[key], wanted)] = key
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                try:
                    result = future.result()
                except BrokenExecutor:
                    _pool.cache_clear()  # A worker was killed. The next batch gets a new pool.
                    raise
                yield running.pop(future), result


class Batch(Generic[Key, Result]):
    """Jobs that run in the background, for a page to poll. They stop if nobody has looked for a while."""

    def __init__(self, jobs: Mapping[Key, Callable[[Progress], Result]], done: Mapping[Key, Result]) -> None:
        self.total = len(jobs)
        self.error: Exception | None = None
        self._results = {key: done[key] for key in jobs if key in done}
        self._head_start = len(self._results)
        self._cancelled = False
        self._started = self._last_look = time.monotonic()
        left = {key: job for key, job in jobs.items() if key not in done}
        self._thread = threading.Thread(target=self._collect, args=(left,), daemon=True)
        self._thread.start()

    @property
    def results(self) -> dict[Key, Result]:
        self._last_look = time.monotonic()
        return self._results.copy()

    @property
    def running(self) -> bool:
        return len(self._results) < self.total and self._thread.is_alive() and not self._cancelled

    @property
    def seconds_left(self) -> float | None:
        """At the pace so far; None until there is one."""
        finished = len(self._results) - self._head_start
        return (time.monotonic() - self._started) / finished * (self.total - len(self._results)) if finished else None

    def cancel(self) -> None:
        self._cancelled = True

    def _unwanted(self) -> bool:
        return self._cancelled or time.monotonic() - self._last_look > _ABANDONED_SECONDS

    def _collect(self, jobs: Mapping[Key, Callable[[Progress], Result]]) -> None:
        try:
            for key, result in run_jobs(jobs, cancelled=self._unwanted):
                self._results[key] = result
        except Exception as error:
            self.error = error


@cache
def _pool(workers: int) -> Executor:
    # Unlike the standard pool, loky does not re-run the main script in its workers; under Streamlit that is the page.
    from loky import ProcessPoolExecutor

    pool: Executor = ProcessPoolExecutor(
        workers, timeout=_IDLE_SECONDS, env=_ONE_THREAD, initializer=_start_worker, initargs=(os.getpid(),)
    )
    atexit.register(_pool.cache_clear)  # While loky can still clean up after it.
    return pool


def _start_worker(parent: int) -> None:
    """A server that is killed runs no clean-up, so each worker watches for that itself."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if hasattr(os, "nice"):
        os.nice(10)  # The page stays quick while every core is busy.
    if os.getppid() == parent:  # On Windows a launcher stands between the two.
        threading.Thread(target=watch, daemon=True).start()


def _work(job: Callable[[Progress], Result], wanted: str) -> Result:
    def check(done: float) -> None:
        if not Path(wanted).exists():
            raise CancelledError

    check(0)
    return job(check)
