"""Which run has its slack explained."""

from collections.abc import Callable

import streamlit as st

from graphtron.files.saved_graph import Scene
from graphtron.online import Trace, run
from graphtron.online.orders import ORDER_SEED
from graphtron.online.search import GOALS
from graphtron.settings import Choice
from graphtron.studies.bound.extremes import Extremes
from ui.bound.searches import TIME_LIMIT, with_extremes
from ui.bound.slack import show_slack
from ui.bound.work import Work
from ui.state.navigation import open_in_player
from ui.widgets import markup
from ui.widgets.controls import widget

RUN = Choice(
    "run",
    "Order",
    "largest-degree-sum",
    "The run whose slack is split.",
    {"random": "Random"} | {name: goal.title for name, goal in GOALS.items()},
)


def slack_section(work: Work, scene: Scene) -> Callable[[], None]:
    with st.sidebar:
        name = widget(work.url, RUN)
        number = widget(work.url, ORDER_SEED if name == "random" else TIME_LIMIT)
    if goal := GOALS.get(name):
        making = f"{'worst' if goal.worst else 'best'}_order(graph, labels, {goal.measure!r}, seconds={number!r}).trace"
    else:
        making = f"run(graph, labels, {name!r}, seed={number!r})"
    work.script.extend([f"trace = graphtron.{making}", "print(trace)", "print(graphtron.split_slack(trace))"])

    def show(trace: Trace, order: str | list[int], seed: int, note: str) -> None:
        def offer_playing() -> None:
            if st.button("Play this run", icon=":material/play_arrow:"):
                open_in_player(work.url, order=order, seed=seed, at_end=True)
            markup.aside(note)

        show_slack(scene, trace, offer_playing)

    def show_found(extremes: Extremes) -> None:
        found = extremes.found[GOALS[name]]
        show(found.trace, found.trace.order.tolist(), 0, f"{found.goal.title}: {found.value:,.10g} ({found.verdict}).")

    def draw() -> None:
        if name in GOALS:
            return with_extremes(work, scene, number, show_found, [GOALS[name]])
        work.stop()
        show(run(scene.graph, scene.labels, name, seed=number), name, number, "")

    return draw
