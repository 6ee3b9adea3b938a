"""The queue in front of a pool. Those who share the pool take turns, a job at a time."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from queue import SimpleQueue
from typing import Any, Generic

from graphtron.jobs.executor import Key, Pool, Progress, Result


class Party(Generic[Key, Result]):
    """One caller's jobs."""

    def __init__(self, jobs: Mapping[Key, Callable[[Progress], Result]]) -> None:
        self.waiting = deque(jobs.items())
        self.running: dict[Key, float] = {}  # How far each has come.
        self.finished = SimpleQueue[tuple[Key, Result] | BaseException]()
        self.place = 0  # In the queue, from 1. It is 0 while one of its jobs runs.
        self.gone = False


class FairQueue:
    """A free worker goes to the party with the fewest jobs running, and among those to the one that waited longest."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._line: list[Party[Any, Any]] = []
        self._threads: set[threading.Thread] = set()
        self._size = 0
        self._lock = threading.Lock()

    def join(self, party: Party[Key, Result]) -> None:
        with self._lock:
            self._line.append(party)

    def leave(self, party: Party[Key, Result]) -> None:
        with self._lock:
            party.gone, party.place = True, 0
            self._line.remove(party)

    def advance(self) -> None:
        size = max(1, self.pool.size())  # A cluster that grows on demand must see some demand.
        with self._lock:
            self._size = size
            self._fill()

    def close(self) -> None:
        with self._lock:
            for party in self._line:
                party.gone = True
            threads = list(self._threads)
        self.pool.close()
        for thread in threads:
            thread.join(1)

    def _fill(self) -> None:
        while (wanting := [each for each in self._line if each.waiting and not each.gone]) and (
            len(self._threads) < self._size
        ):
            party = min(wanting, key=lambda each: len(each.running))
            key, job = party.waiting.popleft()
            party.running[key], party.place = 0.0, 0
            thread = threading.Thread(target=self._attend, args=(party, key, job), daemon=True)
            self._threads.add(thread)
            thread.start()
        for place, party in enumerate((each for each in wanting if not each.running), start=1):
            party.place = place

    def _attend(self, party: Party[Key, Result], key: Key, job: Callable[[Progress], Result]) -> None:
        def progress(done: float) -> None:
            if party.gone:
                raise CancelledError
            party.running[key] = done

        outcome: tuple[Key, Result] | BaseException
        try:
            outcome = key, self.pool.run(job, progress)
        except BaseException as error:
            outcome = error
        with self._lock:
            if isinstance(outcome, BaseException):
                party.waiting.clear()
            self._threads.remove(threading.current_thread())
            del party.running[key]
            party.finished.put(outcome)
            if not party.gone:
                self._line.remove(party)
                self._line.append(party)
            self._fill()
