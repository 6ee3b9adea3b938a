"""Pages run one at a time, in the order asked for.

They share one interpreter. Run side by side, five pages all take as long as the last would in a row, and longer still
for the switching.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_TURN = 0.15  # Seconds. A page that needs more goes on beside the next.


class PageQueue:
    def __init__(self, longest_turn: float = LONGEST_TURN) -> None:
        self._longest_turn = longest_turn
        self._last: _Turn | None = None
        self._lock = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        mine = _Turn()
        with self._lock:
            ahead, self._last = self._last, mine
        if ahead is not None:
            ahead.begun.wait()
            ahead.ended.wait(ahead.deadline - time.monotonic())
        mine.deadline = time.monotonic() + self._longest_turn
        mine.begun.set()
        try:
            yield
        finally:
            mine.ended.set()


class _Turn:
    def __init__(self) -> None:
        self.begun, self.ended = threading.Event(), threading.Event()
        self.deadline = 0.0


PAGE_RUNS = PageQueue()
