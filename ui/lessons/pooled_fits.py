"""A lesson's slow fits. They take seconds, which in the server's process would hold up every visitor."""

from collections.abc import Callable, Hashable
from functools import partial

from graphtron.completion import Completion, Truth
from graphtron.jobs import Batch, Progress
from graphtron.teaching.lessons import Lesson
from graphtron.teaching.lessons.completions import CompletionPicture
from graphtron.teaching.lessons.spec import FieldError
from ui.completion.fits import QUICK_METHODS
from ui.runtime.cache import kept
from ui.runtime.tasks import failure_of, place_in_queue

_POLL_SECONDS = 0.2

Fitted = tuple[Completion, Truth]
TellPlace = Callable[[str], None]


class PoolError(Exception):
    """The lesson is not at fault."""


def fit_in_pool(lesson: Lesson, tell: TellPlace) -> None:
    """From now on its pictures wait for the pool. `tell` hears of their place in the queue."""
    for name, picture in lesson.pictures.items():
        if isinstance(picture, CompletionPicture) and picture.spec.method not in QUICK_METHODS:
            picture.trial = partial(_trial, picture, f"pictures.{name}", tell)


def _trial(picture: CompletionPicture, field: str, tell: TellPlace, number: int) -> Fitted:
    # Only a mean asks for a later trial, and it needs them all, so they run side by side.
    return _trials(picture, field, tell, range(1, picture.spec.trials) if number else range(1))[number]


def _trials_key(picture: CompletionPicture, field: str, tell: TellPlace, numbers: range) -> Hashable:
    """Pictures of the same fits share them, in any lesson."""
    spec = picture.spec
    return spec.graph, *picture.settings.values(), spec.share, spec.split_seed, spec.method, spec.decoding, numbers


@kept(megabytes=64, key=_trials_key)
def _trials(picture: CompletionPicture, field: str, tell: TellPlace, numbers: range) -> dict[int, Fitted]:
    spec = picture.spec

    def job(number: int, progress: Progress) -> Fitted:  # Nested, since a worker cannot import this module.
        return CompletionPicture(spec, field).fit(number)

    batch = Batch({number: partial(job, number) for number in numbers}, {})
    while batch.running:
        batch.wait(_POLL_SECONDS)
        tell(place_in_queue(batch))
    if isinstance(batch.error, FieldError):
        raise batch.error
    if batch.error is not None:
        raise PoolError(failure_of(batch.error))
    return batch.results
