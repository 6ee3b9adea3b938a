"""A lesson being worked out, once for all visitors. Its first slides can be shown meanwhile."""

from collections.abc import Hashable
from functools import partial
from threading import Event, Thread

from graphtron.completion import Completion, Truth
from graphtron.errors import InputError
from graphtron.jobs import Batch, Progress, SchedulerError
from graphtron.lessons import Lesson
from graphtron.lessons.completions import CompletionPicture
from graphtron.lessons.slides import Slide
from graphtron.lessons.spec import FieldError
from ui.completion.fits import QUICK_METHODS
from ui.kept import kept
from ui.progress import failure_of, place_in_queue

_POLL_SECONDS = 0.2


class _PoolError(Exception):
    """The lesson is not at fault."""


class Preparation:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.slides: list[Slide] = []
        self.place = ""  # In the queue, while a fit waits for a worker.
        self.fault = ""
        self.worth_retrying = False
        self.done = Event()
        # The slow fits take seconds, which in this process would hold up every visitor.
        for name, picture in lesson.pictures.items():
            if isinstance(picture, CompletionPicture) and picture.spec.method not in QUICK_METHODS:
                in_pool = partial(_trial_in_pool, self, picture, f"pictures.{name}")
                picture.trial = in_pool  # type: ignore[method-assign]
        Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        try:
            for slide in self.lesson.slides():
                self.slides.append(slide)
        except InputError as error:
            self.fault = str(error)
        except _PoolError as error:
            self.fault, self.worth_retrying = f"{error} Reload the page to try again.", True
        except Exception as error:
            self.fault = f"{self.lesson.file.name}, part {len(self.slides) + 1}: it failed with {type(error).__name__}."
            raise
        finally:
            self.done.set()


def _trial_key(work: Preparation, picture: CompletionPicture, field: str, number: int) -> Hashable:
    """Pictures of the same fit share it, in any lesson."""
    spec = picture.spec
    return spec.graph, *picture.settings.values(), spec.share, spec.split_seed + number, spec.method, spec.decoding


@kept(megabytes=64, key=_trial_key)
def _trial_in_pool(work: Preparation, picture: CompletionPicture, field: str, number: int) -> tuple[Completion, Truth]:
    spec = picture.spec

    def job(progress: Progress) -> tuple[Completion, Truth]:
        try:
            return CompletionPicture(spec, field).trial(number)
        except FieldError as error:  # It cannot be unpickled.
            raise InputError(error.field, error.cause) from None

    batch = Batch({number: job}, {})
    while batch.running:
        batch.wait(_POLL_SECONDS)
        work.place = place_in_queue(batch)
    if isinstance(batch.error, InputError) and not isinstance(batch.error, SchedulerError):
        raise FieldError(*batch.error.args)
    if batch.error is not None:
        raise _PoolError(failure_of(batch.error))
    return batch.results[number]
