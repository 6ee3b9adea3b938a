"""The built-in lessons and the teacher's. Files are read at every run, so an edit shows at the next reload."""

import os
import re
from pathlib import Path

from graphtron.cache import cached
from graphtron.errors import InputError
from graphtron.files.source import File, load
from graphtron.teaching.lessons import Lesson, lesson_files
from graphtron.teaching.lessons.lesson import FOLDER_VARIABLE
from ui import ASSETS
from ui.widgets.notices import Notices

OWN = "own-"  # Before the name of a teacher's file, so that it never hides a built-in lesson.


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
            notices.problems.append(f"A lesson could not be loaded. {error}")
    return lessons


@cached()
def _lesson(name: str, data: bytes) -> Lesson:
    return Lesson(File(name, data))
