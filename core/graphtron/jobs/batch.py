"""Jobs in the background, for a page to poll."""

import threading
import time
from collections.abc import Callable, Hashable, Mapping
from typing import Generic

from graphtron.jobs.executor import Key, Progress, Result
from graphtron.jobs.fair_queue import JobGroup
from graphtron.jobs.runner import results_of

_UNSEEN_SECONDS = 150  # A tab in the background polls only once a minute.
_ABSENT_SECONDS = 3  # A dropped connection is often back by then.


class Batch(Generic[Key, Result]):
    """The jobs stop once their owner is no longer `present()`, or has not looked at the results for a while.

    Batches share the run of a job that has the same name in `names`. `finished` hears of each result at once.
    """

    def __init__(
        self,
        jobs: Mapping[Key, Callable[[Progress], Result]],
        done: Mapping[Key, Result],
        present: Callable[[], bool] = lambda: True,
        names: Mapping[Key, Hashable] | None = None,
        finished: Callable[[Key, Result], None] = lambda key, result: None,
    ) -> None:
        self.total = len(jobs)
        self.error: Exception | None = None
        self.abandoned = False
        self._results = {key: done[key] for key in jobs if key in done}
        self._head_start = len(self._results)
        self._cancelled = False
        self._present, self._finished = present, finished
        self._started = self._last_look = self._last_present = time.monotonic()
        self._group = JobGroup({key: job for key, job in jobs.items() if key not in done}, names)
        self._thread = threading.Thread(target=self._collect, daemon=True)
        self._thread.start()

    @property
    def results(self) -> dict[Key, Result]:
        self._last_look = time.monotonic()
        return self._results.copy()

    @property
    def running(self) -> bool:
        return len(self._results) < self.total and self._thread.is_alive() and not self._cancelled

    @property
    def place(self) -> int:
        """Its place in the queue, from 1, while none of its jobs has a worker. Otherwise 0."""
        return self._group.place

    @property
    def share_done(self) -> float:
        """With the parts of the jobs that are running."""
        parts = sum(self._group.running.copy().values()) if self.running else 0
        return min(1.0, (len(self._results) + parts) / self.total) if self.total else 1.0

    @property
    def seconds_left(self) -> float | None:
        """At the pace so far, or at that of the slowest running job if that takes longer. None until there is one."""
        now, begun = time.monotonic(), self._group.begun.copy()
        finished = len(self._results) - self._head_start
        if not finished:
            return None
        each = (now - self._started) / finished
        left = [each * (self.total - len(self._results))]
        for key, done in self._group.running.copy().items():
            spent = now - begun.get(key, now)
            if done:
                left.append(spent * (1 - done) / done)
            elif spent > each:
                return None  # It is not like the jobs that have finished, and has not said how far it is.
        return max(left)

    def wait(self, seconds: float) -> None:
        """Until it has stopped, but no longer than that."""
        self._last_look = time.monotonic()
        self._thread.join(seconds)

    def cancel(self) -> None:
        self._cancelled = True

    def _unwanted(self) -> bool:
        now = time.monotonic()
        if self._present():
            self._last_present = now
        if not self._cancelled:
            self.abandoned = now - self._last_look > _UNSEEN_SECONDS or now - self._last_present > _ABSENT_SECONDS
        return self._cancelled or self.abandoned

    def _collect(self) -> None:
        try:
            for key, result in results_of(self._group, None, self._unwanted):
                if not self._cancelled:  # The page has said how many were done when it stopped.
                    self._finished(key, result)
                    self._results[key] = result
        except Exception as error:
            self.error = error
