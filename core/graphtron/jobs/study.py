"""What `workers`, `scheduler` and `record` mean, for every study."""

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from pickle import PicklingError

from threadpoolctl import threadpool_limits

from graphtron.errors import InputError, check_type
from graphtron.jobs.checkpoint import Checkpoint, RecordPath
from graphtron.jobs.executor import Key, Progress, Result, part_of
from graphtron.jobs.runner import run_in_process, run_jobs
from graphtron.settings import Number

_WORKERS = Number("workers", "", 1, "", 0, 4096)


def run_study(
    jobs: Mapping[Key, Callable[[Progress], Result]],
    checkpoint: Callable[[RecordPath], Checkpoint[Key, Result]] | None,
    workers: int | None,
    scheduler: str | None,
    record: RecordPath | None,
    progress: Progress,
    threads: int | None = 1,
) -> dict[Key, Result]:
    """Every job's result, in the order of `jobs`. `graphtron.studies` describes the arguments that users pass.

    `checkpoint` makes the study's checkpoint from the path `record`. `threads` limits BLAS for jobs that run in this
    process: with one thread, as in a worker, sums are rounded in the same way.
    """
    workers = None if workers is None else _WORKERS.check(workers)
    check_type(scheduler, str | None, "scheduler", "an address such as tcp://HOST:PORT")
    check_type(record, str | os.PathLike | None, "record", "the path of a file")
    with ExitStack() as stack:
        results, save = dict[Key, Result](), None
        if checkpoint and record is not None and jobs:
            results, save = stack.enter_context(checkpoint(record).opened())
        if results:
            progress(len(results) / len(jobs))
        left = {key: job for key, job in jobs.items() if key not in results}
        if workers in (0, 1) and scheduler is None:
            stack.enter_context(threadpool_limits(threads))
            finished = run_in_process(left, part_of(progress, len(results) / max(len(jobs), 1), 1))
        else:
            finished = run_jobs(left, workers, scheduler=scheduler)
        try:
            for key, result in stack.enter_context(closing(finished)):
                if save:
                    save(key, result)
                results[key] = result
                progress(len(results) / len(jobs))
        except PicklingError as error:
            raise InputError(
                "The inputs cannot be pickled, so they cannot go to other processes. Pass workers=1 and no scheduler."
            ) from error
    return {key: results[key] for key in jobs}
