"""The queue in front of a pool. Those who share the pool take turns, a job at a time."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, Generic

from graphtron.jobs.executor import Key, Pool, Progress, Result

QUICK_SECONDS = 4  # How long a job keeps a spare worker that another group wants.
_UNWANTED_SECONDS = 1  # A page that runs again asks for its job again within this time.


class JobGroup(Generic[Key, Result]):
    """One caller's jobs. Jobs that have the same name in `names` are the same job, and run once for all groups."""

    def __init__(
        self, jobs: Mapping[Key, Callable[[Progress], Result]], names: Mapping[Key, Hashable] | None = None
    ) -> None:
        self.waiting = deque(jobs.items())
        self.names = names or {}
        self.running: dict[Key, float] = {}  # How far each has come.
        self.begun: dict[Key, float] = {}
        self.finished = SimpleQueue[tuple[Key, Result] | BaseException]()
        self.place = 0  # In the queue, from 1. It is 0 while one of its jobs runs.
        self.slow = False  # One of its jobs had to give up a spare worker.
        self.gone = False


@dataclass(eq=False)
class _Run:
    job: Callable[[Progress], Any]
    name: Hashable
    on_spare: bool
    takers: list[tuple[JobGroup[Any, Any], Hashable]] = field(default_factory=list)
    begun: float = field(default_factory=time.monotonic)
    last_wanted: float = field(default_factory=time.monotonic)
    ending: bool = False  # It has been told to stop. Takers who still want it go back in the queue.


class FairQueue:
    """A free worker goes to the group with the fewest jobs running, and among those to the one that waited longest.

    While the workers are busy, up to `spares` more serve the groups that have none. So short jobs pass long ones.
    """

    def __init__(self, pool: Pool, spares: int = 0) -> None:
        self.pool = pool
        self._line: list[JobGroup[Any, Any]] = []
        self._runs: dict[_Run, threading.Thread] = {}
        self._size, self._spares = 0, spares
        self._lock = threading.Lock()

    def join(self, group: JobGroup[Key, Result]) -> None:
        with self._lock:
            self._line.append(group)

    def leave(self, group: JobGroup[Key, Result]) -> None:
        with self._lock:
            group.gone, group.place = True, 0
            self._line.remove(group)

    def advance(self) -> None:
        size = max(1, self.pool.size())  # A cluster that grows on demand must see some demand.
        with self._lock:
            self._size = size
            self._fill()

    def close(self) -> None:
        with self._lock:
            for group in self._line:
                group.gone = True
            threads = list(self._runs.values())
        self.pool.close()
        for thread in threads:
            thread.join(1)

    def _fill(self) -> None:
        while True:
            wanting = self._wanting()
            idle = [group for group in wanting if not group.running]
            spare = [run for run in self._runs if run.on_spare]
            has_room = len(self._runs) - len(spare) < self._size
            if has_room and spare:
                spare[0].on_spare = False
            elif has_room and wanting:
                self._start(min(wanting, key=lambda each: len(each.running)), on_spare=False)
            elif idle and len(spare) < self._spares:
                self._start(min(idle, key=lambda each: each.slow), on_spare=True)
            else:
                break
        for place, group in enumerate(idle, start=1):
            group.place = place
        overdue = [run for run in spare if not run.ending and time.monotonic() - run.begun > QUICK_SECONDS]
        if overdue and sum(not group.slow for group in idle) > sum(run.ending for run in self._runs):
            overdue[-1].ending = True  # The newest, which loses the least work.

    def _wanting(self) -> list[JobGroup[Any, Any]]:
        """The groups that need a worker, once each has joined the runs of its next jobs."""
        named = {run.name: run for run in self._runs if run.name is not None and not run.ending}
        present = [group for group in self._line if not group.gone]
        for group in present:
            while group.waiting and (run := named.get(group.names.get(group.waiting[0][0]))):
                _take_part(group, run)
        return [group for group in present if group.waiting]

    def _start(self, group: JobGroup[Any, Any], on_spare: bool) -> None:
        key, job = group.waiting[0]
        run = _Run(job, group.names.get(key), on_spare)
        _take_part(group, run)
        self._runs[run] = threading.Thread(target=self._attend, args=(run,), daemon=True)
        self._runs[run].start()

    def _hear(self, run: _Run, done: float) -> None:
        with self._lock:
            now = time.monotonic()
            for group, key in run.takers:
                group.running[key] = done
            if any(not group.gone for group, _ in run.takers):
                run.last_wanted = now
            elif run.name is None or now - run.last_wanted > _UNWANTED_SECONDS or self._wanting():
                run.ending |= all(group.gone for group, _ in run.takers)  # `_wanting` may have found it a taker.
            if run.ending:
                raise CancelledError

    def _attend(self, run: _Run) -> None:
        result, error = None, None
        try:
            result = self.pool.run(run.job, lambda done: self._hear(run, done))
        except BaseException as failure:
            error = failure
        with self._lock:
            del self._runs[run]
            for group, key in run.takers:
                del group.running[key], group.begun[key]
                if run.ending and isinstance(error, CancelledError):
                    group.waiting.appendleft((key, run.job))
                    group.slow = True
                    continue
                if error is not None:
                    group.waiting.clear()
                group.finished.put((key, result) if error is None else error)
                if not group.gone:
                    self._line.remove(group)
                    self._line.append(group)
            self._fill()


def _take_part(group: JobGroup[Any, Any], run: _Run) -> None:
    key, _ = group.waiting.popleft()
    group.running[key], group.begun[key], group.place = 0.0, run.begun, 0
    run.takers.append((group, key))
