"""The lesson's Python side. It sends every slide that is ready; the browser moves through them without a rerun."""

from collections.abc import Mapping

import streamlit as st

from graphtron.settings import Choice
from graphtron.teaching.lessons import Lesson
from graphtron.views.lesson import lesson_payload
from graphtron.views.url_keys import STEP
from ui.lessons.preparation import Preparation
from ui.runtime.tasks import redraw
from ui.state.url_state import UrlState
from ui.widgets import palette
from ui.widgets.components import mount

_KEY = "lesson"


def lesson_setting(lessons: Mapping[str, Lesson]) -> Choice:
    return Choice("lesson", "Lesson", next(iter(lessons)), "", {key: each.title for key, each in lessons.items()})


def opening_step(url: UrlState, lesson: Lesson) -> int:
    """Each part is one step, and the answer to its question another."""
    return url.opening_step(sum(2 if part.question else 1 for part in lesson.parts) - 1)


def show_lesson(url: UrlState, setting: Choice, work: Preparation, step: int, finished: bool) -> None:
    """`finished` is as it was when the page last looked for a fault."""

    def turned() -> None:
        request = st.session_state[_KEY].turn
        url.set(setting, request["lesson"])
        url.update({STEP: str(request["step"])})
        url.times_opened += 1

    slides, place = work.slides[:], work.place
    data = {
        "lesson": lesson_payload(work.lesson, slides, finished and not work.fault, palette.PAIRS),
        "working": not finished,
        "place": place,
        "lessons": list(setting.options.items()),
        "opening": {"number": url.times_opened, "lesson": url.get(setting), "step": step},
        "link": url.published,  # So that the browser hears of every rewritten URL, and puts its step back.
    }
    mount("lesson", key=_KEY, data=data, on_turn_change=turned)

    def watch() -> None:
        if work.done.is_set() or len(work.slides) > len(slides) or work.place != place:
            url.rerun()

    if not finished:
        redraw(watch, "preparation", running=True)
