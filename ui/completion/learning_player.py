"""“Watch it learn”. Python sends the learner's whole record once, and the browser steps through it."""

import math
from dataclasses import replace
from typing import Any

import streamlit as st

from graphtron.arrays import Indices
from graphtron.cache import cached
from graphtron.completion import Options, Truth, record_learning
from graphtron.completion.learners import METHODS
from graphtron.completion.record import RECORDED, LearningRecord
from graphtron.completion.result import degrees_for
from graphtron.views import networks
from graphtron.views.learning import learning_payload
from graphtron.views.url_keys import SPEED
from ui.completion.known_choice import CompletionTask
from ui.runtime import tasks
from ui.state.url_state import UrlState
from ui.widgets import markup, palette
from ui.widgets.components import mount

_OFFERED = ("dxg", "perceptron", "cutting-plane")


def record_of(url: UrlState, task: CompletionTask, method: str, options: Options) -> LearningRecord | None:
    """None for a method that has no record. Call it before `url.publish`, which reports a faulty step."""
    if method not in RECORDED:
        return None
    problem, seeded, degrees = task.problem, replace(options, seed=task.seed), degrees_for(method, task.truth)
    with st.container(key="floating_record"):
        record: LearningRecord = tasks.result_of(
            "record",
            ("record", task.key, method, options),
            lambda progress: record_learning(problem, method, seeded, degrees=degrees, progress=progress),
            "Recording each iteration…",
            math.inf,
        )
    url.opening_step(len(record) - 1)
    return record


def show_learning_player(url: UrlState, record: LearningRecord | None, truth: Truth | None, order: Indices) -> None:
    if record is None:
        _offer_methods(url)
        return
    kinds = (
        networks.OBSERVED,
        networks.PREDICTED if truth is None else networks.HIT._replace(name="hidden edge found"),
        networks.FALSE._replace(name="false edge"),
        networks.MISSED._replace(name="missed edge"),
    )
    data = {
        "record": _payload(record, truth, order),
        "kinds": {
            kind.key: {
                "name": kind.name,
                "shape": kind.marker,
                "symbol": kind.symbol,
                "colour": palette.PAIRS[kind.key],
            }
            for kind in kinds
        },
        "opening": {**url.opening._asdict(), "step": url.opening_step(len(record) - 1), "speed": url.peek(SPEED) or ""},
        "link": url.published,  # So that the player hears of every rewritten URL, and puts its step back.
    }
    mount("learning", data, key="learning")


@cached(key=lambda record, truth, order: (record, truth and networks.digest(truth.edges), order.tobytes()))
def _payload(record: LearningRecord, truth: Truth | None, order: Indices) -> dict[str, Any]:
    return learning_payload(record, truth, order)


def _offer_methods(url: UrlState) -> None:
    def switch(method: str) -> None:
        url.touch()
        url.update({"method": method})

    markup.sentence("You can watch three methods: DXG, the perceptron and the cutting plane.")
    markup.aside("They infer a whole graph at each iteration. The method that is chosen now does not.")
    with st.container(horizontal=True, gap="xsmall"):
        for method in _OFFERED:
            st.button(f"Watch: {METHODS[method].title}", icon=":material/play_arrow:", on_click=switch, args=(method,))
