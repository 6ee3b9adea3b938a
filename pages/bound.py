"""The bound laboratory: how bad and how good an order can be, and how much of each bound it uses."""

from functools import partial

import streamlit as st

from graphtron.graphs.labels import cut
from graphtron.phrases import counted, figure
from ui.bound.atlas import show_atlas
from ui.bound.extremes import extremes_section
from ui.bound.run_choice import slack_section
from ui.bound.small_graphs import small_graphs_section
from ui.bound.sweeps import sweep_section
from ui.bound.work import Work
from ui.sharing.bar import share_bar
from ui.sharing.runs import scene_offer
from ui.sidebar.graph_choice import choose_graph
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import Tabs, widget
from ui.widgets.notices import Notices, stop_with

SECTIONS = {
    "orders": "Best and worst",
    "slack": "Slack and proof",
    "sweep": "Sweep",
    "atlas": "Atlas",
    "small": "All small graphs",
}

url, notices = UrlState.of("bound"), Notices()
with st.sidebar:
    scene = choose_graph(url, notices, noise_in_sight=True)

if not scene.labels.signs.any():
    stop_with(url, notices)

top = st.container(gap="xsmall")
with st.container(horizontal=True, vertical_alignment="center", key="sections"):
    section = widget(url, Tabs("section", "Section", "orders", "", SECTIONS))
    work = Work(url, st.container(key="work"))
# Each section reads its controls now, and draws once the link holds them.
if section == "orders":
    draw = extremes_section(work, scene)
elif section == "slack":
    draw = slack_section(work, scene)
elif section == "sweep":
    draw = sweep_section(work, scene)
elif section == "atlas":
    draw = partial(show_atlas, work)
    work.script.append("print(studies.atlas().to_frame().to_string())")
else:
    draw = small_graphs_section(work)
    work.script.append("print(studies.check_conjecture(lambda case: True, larger=0).to_frame())  # Every case.")
notices.notes += url.publish()
notices.problems += url.problems

with top:
    notices.show()
    if section in ("atlas", "small"):
        markup.heading(SECTIONS[section], "", "These do not depend on the graph in the sidebar.")
    else:
        size = f"{counted(scene.graph.node_count, 'node')} · {counted(scene.graph.edge_count, 'edge')}"
        markup.heading(scene.title, f"{size} · cut {figure(cut(scene.graph, scene.labels.signs))}", "")
share_bar(url, scene_offer(scene, lambda: work.script))
draw()
