"""Jobs one after another in the caller's process: for short work, and for a user's class that may not pickle."""

from collections.abc import Callable, Iterator, Mapping

from graphtron.jobs.executor import Key, Progress, Result, part_of, unwatched


def run_in_process(
    jobs: Mapping[Key, Callable[[Progress], Result]], progress: Progress = unwatched
) -> Iterator[tuple[Key, Result]]:
    """Each job's key and result, as `run_jobs` gives them."""
    for number, (key, job) in enumerate(jobs.items()):
        yield key, job(part_of(progress, number / len(jobs), (number + 1) / len(jobs)))
