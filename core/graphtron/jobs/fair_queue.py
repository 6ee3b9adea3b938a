"""The queue in front of a pool. Those who share the pool take turns, a job at a time."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from queue import SimpleQueue
from typing import Any, Generic

from graphtron.jobs.executor import Key, Pool, Progress, Result


class JobGroup(Generic[Key, Result]):
    """One caller's jobs."""

    def __init__(self, jobs: Mapping[Key, Callable[[Progress], Result]]) -> None:
        self.waiting = deque(jobs.items())
        self.running: dict[Key, float] = {}  # How far each has come.
        self.finished = SimpleQueue[tuple[Key, Result] | BaseException]()
        self.place = 0  # In the queue, from 1. It is 0 while one of its jobs runs.
        self.gone = False


class FairQueue:
    """A free worker goes to the group with the fewest jobs running, and among those to the one that waited longest."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._line: list[JobGroup[Any, Any]] = []
        self._threads: set[threading.Thread] = set()
        self._size = 0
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
            threads = list(self._threads)
        self.pool.close()
        for thread in threads:
            thread.join(1)

    def _fill(self) -> None:
        while (wanting := [each for each in self._line if each.waiting and not each.gone]) and (
            len(self._threads) < self._size
        ):
            group = min(wanting, key=lambda each: len(each.running))
            key, job = group.waiting.popleft()
            group.running[key], group.place = 0.0, 0
            thread = threading.Thread(target=self._attend, args=(group, key, job), daemon=True)
            self._threads.add(thread)
            thread.start()
        for place, group in enumerate((each for each in wanting if not each.running), start=1):
            group.place = place

    def _attend(self, group: JobGroup[Key, Result], key: Key, job: Callable[[Progress], Result]) -> None:
        def progress(done: float) -> None:
            if group.gone:
                raise CancelledError
            group.running[key] = done

        outcome: tuple[Key, Result] | BaseException
        try:
            outcome = key, self.pool.run(job, progress)
        except BaseException as error:
            outcome = error
        with self._lock:
            if isinstance(outcome, BaseException):
                group.waiting.clear()
            self._threads.remove(threading.current_thread())
            del group.running[key]
            group.finished.put(outcome)
            if not group.gone:
                self._line.remove(group)
                self._line.append(group)
            self._fill()
