"""The paper's Figure 1, live: one method on one split."""

import streamlit as st

from graphtron.completion.learners import METHODS
from graphtron.errors import InputError
from graphtron.settings import Choice
from graphtron.views.focus import Focus
from ui.completion.arrangement import SORT, node_order
from ui.completion.diagnostics import show_diagnostics
from ui.completion.drawings import choose_network_focus, show_gallery, show_graph
from ui.completion.fits import completion_of, room_to_draw
from ui.completion.known_choice import choose_options, choose_task
from ui.completion.learning_player import record_of, show_learning_player
from ui.completion.matrices import show_matrices
from ui.completion.network_choice import choose_network
from ui.completion.ranking import show_ranking
from ui.completion.scorecard import show_scorecard
from ui.completion.why import choose_pair, explanation_of, pair_settings, show_why, verdict
from ui.sharing.bar import share_bar
from ui.sharing.completions import completion_offer
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import Tabs, widget
from ui.widgets.notices import Notices, stop_with

TASK = "The method sees all node attributes and the shaded pairs, and predicts the other pairs."
VIEWS = {
    "graph": "Drawn graph",
    "gallery": "All methods, (a) to (h)",
    "learning": "Degrees, weights, curves",
    "watch": "Watch it learn",
    "why": "Why this pair?",
    "edges": "Predicted edges",
}

url, notices = UrlState.of("completion"), Notices()
with st.sidebar:
    chosen = choose_network(url, notices)
    task = choose_task(url, notices, chosen)
    titles = {name: method.title for name, method in METHODS.items() if task.truth or not method.needs_degrees}
    method = widget(url, Choice("method", "Method", "boosted" if chosen.own else "dxg", "", titles))
    st.caption(METHODS[method].summary)
    options = choose_options(url)
    sort = widget(url, SORT)

top = st.container()
try:
    task.problem.check_learnable()
    with st.container(key="floating"):
        result = completion_of(task, method, options, to_explain=url.peek("view") == "why")
except InputError as error:
    notices.problems.append(str(error))
    stop_with(url, notices)

view_setting = Tabs("view", "View", "graph" if task.truth else "edges", "", VIEWS)


def explain(source: int, target: int) -> None:
    for setting, value in zip((*pair_settings(result), view_setting), (source, target, "why"), strict=True):
        url.set(setting, value)


view = widget(url, view_setting)
focus = choose_network_focus(url, notices, chosen.network, task, result) if view in ("graph", "gallery") else Focus()
pair = choose_pair(url, result) if view == "why" else None
why = explanation_of(result, *pair) if pair else None
record = record_of(url, task, method, options) if view == "watch" else None
asked = chosen.network.one_way.warning if notices.questions and chosen.network.one_way else None
notices.notes += [*url.publish(), *(note for note in result.notes if note != asked)]
notices.problems += url.problems
with room_to_draw(result), top.container(gap="xsmall"):
    order = node_order(sort, chosen.network, result, task.truth)
    notices.show()
    markup.heading(chosen.title, f"{chosen.facts} · {METHODS[method].title}", f"{chosen.about} {TASK}")
    if view != "watch":  # The player has its own matrices, and needs the first screen.
        show_scorecard(result, task.truth)
        show_matrices(result, task.truth, order, pair, on_pick=explain)
    if pair:
        markup.sentence(verdict(result, task.truth, *pair, why))
share_bar(url, completion_offer(chosen, task, result, options))

if view == "graph":
    with room_to_draw(result):
        show_graph(chosen.network, task, result, focus)
elif view == "gallery":
    show_gallery(chosen.network, task, result, options, order, focus)
elif view == "learning":
    with room_to_draw(result):
        show_diagnostics(result, task.truth)
elif view == "watch":
    show_learning_player(url, record, task.truth, order)
elif view == "edges":
    show_ranking(task, result, options)
elif why and pair:
    show_why(why, method, result.describe(*pair))
