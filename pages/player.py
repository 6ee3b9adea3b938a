"""Step through Graphtron on the current graph."""

import streamlit as st

from graphtron.online.learners import GRAPHTRON
from graphtron.online.rivals.precise import TooUnequal
from graphtron.workspace.steps_csv import steps_csv
from ui.graph_choice import choose_graph
from ui.learner_choice import choose_learner
from ui.link import Link
from ui.notices import Notices
from ui.order_choice import choose_order, explain_flat_run
from ui.player import show_player
from ui.player_run import trace_of
from ui.sharing.bar import share_bar
from ui.sharing.runs import run_offer
from ui.what_if import read_edits

link, notices = Link.of("player"), Notices()
with st.sidebar:
    scene = choose_graph(link, notices)
    order, seed = choose_order(link, notices, scene)
    learner = choose_learner(link, notices, scene)

edits = read_edits(link, scene.graph.node_count)
try:
    trace = trace_of(scene, edits, order, seed, learner)
except TooUnequal as error:
    notices.problems.append(f"{error} Graphtron is shown instead.")
    trace = trace_of(scene, edits, order, seed, GRAPHTRON)
explain_flat_run(trace)
step = link.opening_step(len(trace))
notices.notes += link.publish()
notices.problems += link.problems

notices.show()
show_player(link, scene, trace, edits, step)
share_bar(link, run_offer(scene, trace, order, seed, edits))
with st.container(horizontal_alignment="right"):
    st.download_button(
        "Download the steps as CSV",
        lambda: steps_csv(trace),
        file_name="graphtron-steps.csv",
        mime="text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
