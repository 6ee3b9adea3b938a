"""The paper's Figure 1, live: one method on one split, with the visitor's answers and what-if edits."""

import streamlit as st

from graphtron.completion.learners import METHODS
from graphtron.errors import InputError
from graphtron.settings import Choice
from graphtron.views.focus import Focus
from ui.completion.arrangement import SORT, node_order
from ui.completion.component import Requests, offer_answer_files, show_completion
from ui.completion.diagnostics import show_diagnostics
from ui.completion.drawings import choose_network_focus, show_gallery, show_graph
from ui.completion.edits import edited, read_answers_and_edits
from ui.completion.fits import (
    Edited,
    completion_after,
    completion_of,
    estimate_of,
    last_settled,
    room_to_draw,
    show_background_work,
)
from ui.completion.known_choice import choose_options, choose_task
from ui.completion.learning_player import record_of, show_learning_player
from ui.completion.network_choice import choose_network
from ui.completion.ranking import offer_ranking, show_precision
from ui.completion.scorecard import show_scorecard
from ui.completion.why import choose_pair, is_picked, show_why
from ui.sharing.bar import share_bar
from ui.sharing.completions import completion_offer
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import Tabs, widget
from ui.widgets.notices import Notices, stop_with

TASK = "The method sees the attributes and the shaded pairs."
VIEWS = {
    "graph": "Drawn graph",
    "gallery": "All methods, (a) to (h)",
    "learning": "Degrees, weights, curves",
    "watch": "Watch it learn",
    "why": "Why this pair?",
    "edges": "Precision by rank",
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

answers, edits = read_answers_and_edits(url, chosen.network)
original, requests = task, Requests(url, task, answers, edits)

top, floating = st.container(), st.container(key="floating")
try:
    original.problem.check_learnable()
    with floating:
        before = completion_of(original, method, options)
except InputError as error:
    notices.problems.append(str(error))
    stop_with(url, notices)
with floating:
    explained = is_picked(url) or url.peek("view") == "why"
    try:
        changed = edited(original, answers.by_pair, edits.latest)
        result, weights = completion_after(original, before, changed, options, explained)
    except InputError as error:
        notices.problems.append(f"{error} So your answers and edits are not applied. Undo takes back the last one.")
        changed = Edited(original, original)
        result, weights = completion_after(original, before, changed, options, explained)
task = changed.task
drawn_task, drawn = last_settled(before, task, result, weights)
estimate, estimating = estimate_of(original, before, result, options)

view = widget(url, Tabs("view", "View", "graph" if task.truth else "edges", "", VIEWS))
focus = choose_network_focus(url, notices, chosen.network, task, result) if view in ("graph", "gallery") else Focus()
pair = choose_pair(url, result, by_name=view == "why")
record = record_of(url, changed.without_pins, method, options) if view == "watch" else None
asked = chosen.network.one_way.warning if notices.questions and chosen.network.one_way else None
notices.notes += [*url.publish(), *(note for note in result.notes if note != asked)]
notices.problems += url.problems
with room_to_draw(result), top.container(gap="xsmall"):
    order = node_order(sort, chosen.network, before, original.truth)  # So that no edit moves a cell.
    notices.show()
    heading, download = st.columns([5, 1], vertical_alignment="center", gap="xsmall")
    with heading:
        markup.heading(chosen.title, f"{chosen.facts} · {METHODS[method].title}", f"{chosen.about} {TASK}")
    with download:
        offer_ranking(result, estimate)
    if view != "watch":  # The player has its own matrices, and needs the first screen.
        show_scorecard(result, task.truth, estimate, estimating)
        show_completion(requests, task, (before, result), weights, estimate, order, pair)
with st.sidebar:
    offer_answer_files(requests, result)
    with st.container():
        show_background_work(url, weights in ("refitting", "stopped"), estimating)
share_bar(url, completion_offer(chosen, task, result, options))

if view == "graph":
    with room_to_draw(result):
        show_graph(chosen.network, drawn_task, drawn, focus)
    if drawn is not result:
        markup.aside("This drawing will follow your last change when the refit is done.")
elif view == "gallery":
    show_gallery(chosen.network, task, result, options, order, focus)
elif view == "learning":
    with room_to_draw(result):
        show_diagnostics(result, task.truth)
elif view == "watch":
    show_learning_player(url, record, task.truth, order)
elif view == "edges":
    show_precision(result, task.truth, estimate, estimating)
else:
    show_why(result, task.truth, pair)
