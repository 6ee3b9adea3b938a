"""The one way in: `run_jobs`, on this machine's cores or on a cluster."""

import atexit
import gc
import threading
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import CancelledError
from queue import Empty

from graphtron.jobs.executor import POLL_SECONDS, Key, Progress, Result, part_of, unwatched
from graphtron.jobs.fair_queue import FairQueue, JobGroup
from graphtron.jobs.local import LocalPool

SPARES = 2  # Workers for short jobs, beside the one for each core.
_queues: dict[int | str, FairQueue] = {}  # By a scheduler's address, or the number of local workers (0: all cores).
_lock = threading.Lock()
_scheduler: str | None = None


def run_jobs(
    jobs: Mapping[Key, Callable[[Progress], Result]],
    workers: int | None = None,
    cancelled: Callable[[], bool] = lambda: False,
    *,
    scheduler: str | None = None,
) -> Generator[tuple[Key, Result], None, None]:
    """Each job's key and result, as it finishes. Once `cancelled()`, or the iterator is dropped, the rest stop.

    With the address of a Dask `scheduler`, its workers run them and `workers` is not used.
    """
    return results_of(JobGroup(jobs), workers, cancelled, scheduler)


def results_of(
    group: JobGroup[Key, Result], workers: int | None, cancelled: Callable[[], bool], scheduler: str | None = None
) -> Generator[tuple[Key, Result], None, None]:
    if not (left := len(group.waiting)):
        return
    queue = _queue(workers, scheduler)
    queue.join(group)
    try:
        while left and not cancelled():
            if group.gone:
                raise CancelledError
            queue.advance()
            try:
                outcome = group.finished.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if isinstance(outcome, BaseException):
                raise outcome
            left -= 1
            yield outcome
    finally:
        queue.leave(group)


def use_scheduler(address: str | None) -> None:
    """From now on, jobs that name no scheduler run on this one. None goes back to this machine's cores."""
    global _scheduler
    if address is not None:
        cluster_size(address)
    _scheduler = address


def cluster_size(address: str) -> int:
    """How many jobs the scheduler's workers can run at once. A `SchedulerError` if it cannot be reached."""
    return _queue(None, address).pool.size()


@atexit.register  # While loky can still clean up after its pool.
def stop_workers() -> None:
    """End every job and local worker now, and let go of any scheduler. Later jobs start afresh."""
    with _lock:
        queues = list(_queues.values())
        _queues.clear()
    for queue in queues:
        queue.close()
    if queues:
        gc.collect()  # The errors of the ended jobs hold the semaphores of their pool.


def _queue(workers: int | None, scheduler: str | None) -> FairQueue:
    address = _scheduler if scheduler is None else scheduler
    where = workers or 0 if address is None else address
    with _lock:
        if where not in _queues:
            if isinstance(where, str):
                from graphtron.jobs.cluster import ClusterPool

                _queues[where] = FairQueue(ClusterPool(where))
            else:
                _queues[where] = FairQueue(LocalPool(where or _cores()), 0 if where else SPARES)
        return _queues[where]


def _cores() -> int:
    from loky import cpu_count

    return int(cpu_count())


def run_in_process(
    jobs: Mapping[Key, Callable[[Progress], Result]], progress: Progress = unwatched
) -> Generator[tuple[Key, Result], None, None]:
    """Each job's key and result, as `run_jobs` gives them."""
    for number, (key, job) in enumerate(jobs.items()):
        yield key, job(part_of(progress, number / len(jobs), (number + 1) / len(jobs)))
