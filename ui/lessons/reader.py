"""The lesson's Python side. It sends every slide that is ready; the browser moves through them without a rerun."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from graphtron.settings import Choice
from graphtron.teaching.lessons import Lesson
from graphtron.views.lesson import lesson_payload
from graphtron.views.url_keys import STEP
from ui.lessons.preparation import Preparation
from ui.runtime.tasks import redraw
from ui.state.url_state import UrlState
from ui.widgets import palette
from ui.widgets.components import mount_with_inbox


def lesson_setting(lessons: Mapping[str, Lesson]) -> Choice:
    return Choice("lesson", "Lesson", next(iter(lessons)), "", {key: each.title for key, each in lessons.items()})


def opening_step(url: UrlState, lesson: Lesson) -> int:
    """Each part is one step, and the answer to its question another."""
    return url.opening_step(sum(2 if part.question else 1 for part in lesson.parts) - 1)


def show_lesson(url: UrlState, setting: Choice, work: Preparation, step: int, finished: bool) -> None:
    """`finished` is as it was when the page last looked for a fault."""

    def turned(request: dict[str, Any]) -> None:
        url.set(setting, request["lesson"])
        url.update({STEP: str(request["step"])})
        url.reopen()

    slides, place = work.slides[:], work.place
    data = {
        "lesson": lesson_payload(work.lesson, slides, finished and not work.fault, palette.PAIRS),
        "working": not finished,
        "place": place,
        "lessons": list(setting.options.items()),
        "opening": {**url.opening._asdict(), "lesson": url.get(setting), "step": step},
        "link": url.published,  # So that the browser hears of every rewritten URL, and puts its step back.
    }
    mount_with_inbox("lesson", data, "turn", turned)

    def watch() -> None:
        if work.done.is_set() or len(work.slides) > len(slides) or work.place != place:
            st.rerun()

    if not finished:
        redraw(watch, "preparation", running=True)
