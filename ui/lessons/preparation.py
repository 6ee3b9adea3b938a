"""A lesson being worked out, once for all visitors. Its first slides can be shown meanwhile."""

from threading import Event, Thread

from graphtron.errors import InputError
from graphtron.teaching.lessons import Lesson
from graphtron.teaching.lessons.slides import Slide
from ui.lessons.pooled_fits import PoolError, fit_in_pool


class Preparation:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.slides: list[Slide] = []
        self.place = ""  # In the queue, while a fit waits for a worker.
        self.fault = ""
        self.worth_retrying = False
        self.done = Event()
        fit_in_pool(lesson, self._waiting)
        Thread(target=self._work, daemon=True).start()

    def _waiting(self, place: str) -> None:
        self.place = place

    def _work(self) -> None:
        try:
            for slide in self.lesson.slides():
                self.slides.append(slide)
        except InputError as error:
            self.fault = str(error)
        except PoolError as error:
            self.fault, self.worth_retrying = f"{error} Reload the page to try again.", True
        except Exception as error:
            self.fault = f"{self.lesson.file.name}, part {len(self.slides) + 1}: it failed with {type(error).__name__}."
            raise
        finally:
            self.done.set()
