"""Link prediction from an edge list alone: the likeliest missing links, how far to trust them, and checking them."""

import streamlit as st

from graphtron.completion.ranking.prediction import TITLES
from graphtron.errors import InputError
from ui.links import precision, trials
from ui.links.choice import GRAPH_BOUND_KEYS, OPENING, choose_setup
from ui.links.component import offer_files, offer_undo, selected_link, show_links
from ui.links.running import ranking_of, show_fitting
from ui.links.scope import choose_scope
from ui.sharing.bar import share_bar
from ui.sharing.links import links_offer
from ui.sidebar.graph_choice import choose_graph
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import Tabs, widget
from ui.widgets.notices import Notices, stop_with

SECTIONS = {"precision": "Precision by rank", "trials": "Compare the methods"}

url, notices = UrlState.of("links"), Notices()
try:
    with st.sidebar:
        scene = choose_graph(url, notices, OPENING, classes="none", page_keys=GRAPH_BOUND_KEYS)
        setup = choose_setup(url, notices, scene)
    scope = choose_scope(url, notices, scene, setup)
    offer_files(setup, scope)
    offer_undo(setup)
    ranking = ranking_of(setup, scope)
except InputError as error:
    trials.stop_trials()
    notices.problems.append(str(error))
    stop_with(url, notices)
selected = selected_link(url, setup, ranking.prediction)

top, picture = st.container(gap="xsmall"), st.container()
bar = st.container(horizontal=True, vertical_alignment="center")
with bar:
    section = widget(url, Tabs("section", "Section", "precision", "", SECTIONS))
    st.space("stretch")
design = trials.choose_trials(url, setup) if section == "trials" else None
notices.notes += [*url.publish(), *ranking.prediction.notes]
notices.problems += url.problems

with top:
    notices.show()
    about = "Some edges are hidden and then predicted." if setup.share else "Any unlinked pair may be a missing link."
    method = TITLES[ranking.prediction.method]
    if ranking.prediction.method != setup.method:
        about = f"A first list, until “{TITLES[setup.method]}” is ready."
    markup.heading(scene.title, f"{setup.facts} · {method}", about)
    precision.show_figures(setup, scope, ranking)
with picture:
    show_links(url, scene, setup, scope, ranking.prediction, selected)
    show_fitting(url, setup, ranking)
share_bar(url, links_offer(scene, setup, scope, ranking.prediction, design))
with bar:
    precision.offer_list(ranking.prediction)
if design:
    trials.show_trials(url, setup, design, bar)
else:
    trials.stop_trials()
    precision.show_precision(setup, scope, ranking)
