"""The built-in lessons and the teacher's. Files are read at every run, so an edit shows at the next reload."""

import os
import re
from pathlib import Path
from threading import Event, Thread

import streamlit as st

from graphtron.errors import InputError
from graphtron.files.source import File, load
from graphtron.lessons import Lesson, lesson_files
from graphtron.lessons.lesson import FOLDER_VARIABLE
from graphtron.lessons.slides import Slide
from ui import ASSETS
from ui.notices import Notices

OWN = "own-"  # Before the name of a teacher's file, so that it never hides a built-in lesson.


class Preparation:
    """A lesson being worked out in the background, once for all visitors. Its first slides can be shown meanwhile."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson  # Kept, since the cache knows it by its id.
        self.slides: list[Slide] = []
        self.fault = ""
        self.done = Event()
        Thread(target=self._work, args=(lesson,), daemon=True).start()

    def _work(self, lesson: Lesson) -> None:
        try:
            for slide in lesson.slides():
                self.slides.append(slide)
        except InputError as error:
            self.fault = str(error)
        except Exception as error:
            self.fault = f"{lesson.file.name}, part {len(self.slides) + 1}: it failed with {type(error).__name__}."
            raise
        finally:
            self.done.set()


def lessons_on_offer(notices: Notices) -> dict[str, Lesson]:
    """By their keys in a link. A built-in lesson's key leaves out its number, which may change."""
    paths = {re.sub(r"^\d+-", "", path.stem): path for path in lesson_files(ASSETS / "lessons")}
    if folder := os.environ.get(FOLDER_VARIABLE):
        try:
            paths |= {OWN + path.stem: path for path in lesson_files(Path(folder))}
        except InputError as error:
            notices.problems.append(str(error))
    lessons = {}
    for key, path in paths.items():
        try:
            file = load(path)
            lessons[key] = _lesson(file.name, file.data)
        except InputError as error:
            notices.problems.append(f"A lesson was left out. {error}")
    return lessons


@st.cache_resource(max_entries=256, show_spinner=False)
def _lesson(name: str, data: bytes) -> Lesson:
    return Lesson(File(name, data))


@st.cache_resource(max_entries=64, show_spinner=False, hash_funcs={Lesson: id})
def preparation_of(lesson: Lesson) -> Preparation:
    return Preparation(lesson)
