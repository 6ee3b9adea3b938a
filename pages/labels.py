"""Node classification: predict the missing labels, see how far to trust them, and check the doubtful ones."""

import streamlit as st

from graphtron.classification.methods import TITLES
from graphtron.errors import InputError
from graphtron.phrases import counted
from ui.labels import checking
from ui.labels.choice import choose_setup
from ui.labels.component import SORT, clicked_node, offer_answer_files, show_labels
from ui.labels.running import prediction_of
from ui.labels.trust import show_figures, show_trust
from ui.sharing.bar import share_bar
from ui.sharing.labels import labels_offer
from ui.sidebar.focus_choice import choose_focus
from ui.sidebar.graph_choice import choose_graph
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import Tabs, widget
from ui.widgets.notices import Notices, stop_with

SECTIONS = {"trust": "How far to trust it", "checks": "Does checking help?"}

url, notices = UrlState.of("labels"), Notices()
with st.sidebar:
    scene = choose_graph(url, notices, opening={"graph": "communities"}, classes="all")
    setup = choose_setup(url, scene)
clicked = clicked_node(url, scene)
focus = choose_focus(url, notices, scene.graph, clicked)
url.get(SORT)
try:
    result = prediction_of(setup)
except InputError as error:
    offer_answer_files(url, setup, None)
    notices.problems.append(f"{error}{' Or raise the share of labels known.' if setup.truth else ''}")
    stop_with(url, notices)
offer_answer_files(url, setup, result)

top, picture = st.container(gap="xsmall"), st.container()
sections = SECTIONS if setup.truth else {"trust": SECTIONS["trust"]}
section = widget(url, Tabs("section", "Section", "trust", "", sections))
checks = checking.choose_checks(url) if section == "checks" else 0
notices.notes += [*url.publish(), *result.notes]
notices.problems += url.problems

with top:
    notices.show()
    sizes = (
        (scene.graph.node_count, "node"),
        (scene.graph.edge_count, "edge"),
        (len(result.classes), "class", "classes"),
    )
    facts = " · ".join([*(counted(*size) for size in sizes), TITLES[result.method]])
    about = "Some labels are hidden and then predicted." if setup.truth else "The blank labels are predicted."
    markup.heading(scene.title, facts, "Every label is known, so none is predicted." if result.known.all() else about)
    show_figures(result, setup.truth)
with picture:
    show_labels(url, scene, setup, result, focus, clicked)
share_bar(url, labels_offer(scene, setup, result))
if section == "checks":
    checking.show_checking(url, setup, checks)
else:
    checking.stop_checking()
    show_trust(result)
