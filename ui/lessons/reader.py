"""The lesson's Python side. It sends every slide that is ready; the browser moves through them without a rerun."""

from collections.abc import Mapping

import streamlit as st

from graphtron.lessons import Lesson
from graphtron.settings import Choice
from ui.components import mount
from ui.lessons.payload import lesson_payload
from ui.lessons.preparation import Preparation
from ui.link import STEP, Link

_KEY = "lesson"
_POLL_SECONDS = 0.5


def lesson_setting(lessons: Mapping[str, Lesson]) -> Choice:
    return Choice("lesson", "Lesson", next(iter(lessons)), "", {key: each.title for key, each in lessons.items()})


def opening_step(link: Link, lesson: Lesson) -> int:
    """Each part is one step, and the answer to its question another."""
    return link.opening_step(sum(2 if part.question else 1 for part in lesson.parts) - 1)


def show_lesson(link: Link, setting: Choice, work: Preparation, step: int, finished: bool) -> None:
    """`finished` is as it was when the page last looked for a fault."""

    def turned() -> None:
        request = st.session_state[_KEY].turn
        link.set(setting, request["lesson"])
        link.update({STEP: str(request["step"])})
        link.times_opened += 1

    slides, place = work.slides[:], work.place
    data = {
        "lesson": lesson_payload(work.lesson, slides, finished and not work.fault),
        "working": not finished,
        "place": place,
        "lessons": list(setting.options.items()),
        "opening": {"number": link.times_opened, "lesson": link.get(setting), "step": step},
        "link": link.published,  # So that the browser hears of every rewritten URL, and puts its step back.
    }
    mount("lesson", key=_KEY, data=data, on_turn_change=turned)

    def watch() -> None:
        if work.done.is_set() or len(work.slides) > len(slides) or work.place != place:
            link.rerun()

    if not finished:
        st.fragment(watch, run_every=_POLL_SECONDS)()
