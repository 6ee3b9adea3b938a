"""Worker processes on this machine."""

import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from graphtron.jobs.executor import POLL_SECONDS, Progress, Result, workers_died

MOST_TRIES = 3  # Of a job whose worker dies.
_STOP_SECONDS = 2  # A job that takes longer to notice a cancel is killed.
_IDLE_SECONDS = 300
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_in_use: list[Path] = []  # In a worker: the folder of its latest job.


class LocalPool:
    """Each worker is an executor of its own, started when it is needed. So one that dies takes no other with it."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._executors: set[Any] = set()
        self._idle: list[Any] = []  # The last has been used most recently, so it has its imports.
        self._closed = False
        self._lock = threading.Lock()

    def size(self) -> int:
        return self._workers

    def run(self, job: Callable[[Progress], Result], progress: Progress) -> Result:
        from loky.process_executor import TerminatedWorkerError

        for _ in range(MOST_TRIES):
            # The job writes its progress in this folder, and looks there for a word to stop.
            with (
                suppress(TerminatedWorkerError),
                tempfile.TemporaryDirectory(prefix="graphtron-", ignore_cleanup_errors=True) as folder,
            ):
                return self._run_once(job, progress, Path(folder, "done"))
        raise workers_died()

    def close(self) -> None:
        with self._lock:
            executors, self._closed = list(self._executors), True
        for executor in executors:
            self._end(executor)
        # Loky does not wait for this thread, which holds semaphores. Any left at a signal are reported as leaks.
        for thread in threading.enumerate():
            if executors and thread.name == "QueueFeederThread":
                thread.join(0.5)

    def _run_once(self, job: Callable[[Progress], Result], progress: Progress, report: Path) -> Result:
        executor, future = self._submit(job, report)
        done = 0.0
        try:
            while not wait([future], POLL_SECONDS).done:
                with suppress(OSError, ValueError):  # Not written yet, or being written.
                    done = float(report.read_text())
                progress(done)
            result: Result = future.result()
            return result
        except CancelledError:
            report.with_name("stop").touch()
            wait([future], _STOP_SECONDS)
            raise
        finally:
            if future.done() and not isinstance(future.exception(), BrokenExecutor):
                self._idle.append(executor)
            else:
                self._end(executor)

    def _submit(self, job: Callable[[Progress], Result], report: Path) -> tuple[Any, Any]:
        # Unlike the standard pool, loky does not re-run the main script in its workers; in the app that is the page.
        from loky import ProcessPoolExecutor

        with self._lock, _without_interrupts():
            if self._closed:
                raise CancelledError
            while self._idle:
                executor = self._idle.pop()
                with suppress(BrokenExecutor):  # It was killed while it was idle.
                    return executor, executor.submit(_work, job, report)
                self._executors.discard(executor)
            executor = ProcessPoolExecutor(
                1, timeout=_IDLE_SECONDS, env=_ONE_THREAD, initializer=_start, initargs=(os.getpid(),)
            )
            self._executors.add(executor)
            return executor, executor.submit(_work, job, report)

    def _end(self, executor: Any) -> None:
        with self._lock:
            if executor not in self._executors:
                return
            self._executors.remove(executor)
        executor.shutdown(kill_workers=True)


@contextmanager
def _without_interrupts() -> Iterator[None]:
    """A new worker inherits this thread's signal mask, so Ctrl-C cannot catch it while it starts."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            stack.callback(
                signal.pthread_sigmask, signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            )
        yield


def keep_to_one_thread() -> None:
    """For a server. Idle BLAS threads spin, which doubles the cost of a page and takes the workers' cores."""
    os.environ.update(_ONE_THREAD)  # For libraries that load later.
    if "numpy" in sys.modules:
        from threadpoolctl import threadpool_limits

        threadpool_limits(1)


def _start(parent: int) -> None:
    """A server that is killed runs no clean-up, so each worker watches for that itself."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        for folder in _in_use.copy():
            shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if hasattr(os, "nice"):
        os.nice(10)  # The page stays quick while every core is busy.
    if sys.platform != "win32":  # There a launcher stands between the two.
        threading.Thread(target=watch, daemon=True).start()


def _work(job: Callable[[Progress], Result], report: Path) -> Result:
    reported = -POLL_SECONDS

    def progress(done: float) -> None:
        nonlocal reported
        if time.monotonic() - reported >= POLL_SECONDS:
            reported = time.monotonic()
            if report.with_name("stop").exists():
                raise CancelledError
            report.write_text(f"{done:.4f}")

    _in_use[:] = [report.parent]
    progress(0)
    return job(progress)
