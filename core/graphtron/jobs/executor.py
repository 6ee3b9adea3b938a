"""What a job is, and what a pool of workers must do."""

from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar

from graphtron.errors import InputError

Progress = Callable[[float], None]  # It may raise, to stop the work.
Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

POLL_SECONDS = 0.1


class SchedulerError(InputError):
    """The workers or their cluster cannot be used. The jobs are not at fault."""


def workers_died() -> SchedulerError:
    return SchedulerError("A job's worker was ended each time that the job ran. The machine may be short of memory.")


def unwatched(done: float) -> None:
    """Progress for a caller who does not want to hear of it."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda done: progress(start + (end - start) * done)


class Pool(Protocol):
    def size(self) -> int:
        """How many jobs it can run at once, as of now."""

    def run(self, job: Callable[[Progress], Result], progress: Progress) -> Result:
        """Wait for the job, calling `progress` at every poll. If that raises, the job stops at its next report."""

    def close(self) -> None:
        """End its jobs at once."""
