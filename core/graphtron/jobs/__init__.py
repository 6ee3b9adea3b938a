"""Independent jobs on all cores or on a Dask cluster, with progress and a cancel that reaches a running job.

A job is a picklable function of one argument, which it calls with the share of its work that is done. It carries its
own seed and runs on one thread, so its result does not depend on where it runs or how many workers there are.
"""

from graphtron.jobs.batch import Batch
from graphtron.jobs.executor import Key, Progress, Result, SchedulerError, part_of, unwatched
from graphtron.jobs.local import keep_to_one_thread
from graphtron.jobs.runner import cluster_size, run_in_process, run_jobs, stop_workers, use_scheduler
from graphtron.moved import old_names

__all__ = [
    "Batch",
    "Key",
    "Progress",
    "Result",
    "SchedulerError",
    "cluster_size",
    "keep_to_one_thread",
    "part_of",
    "run_in_process",
    "run_jobs",
    "stop_workers",
    "unwatched",
    "use_scheduler",
]
__getattr__ = old_names(__name__)
