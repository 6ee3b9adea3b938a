"""Pick a graph from the gallery, and edit it or draw one."""

import streamlit as st

from graphtron.online import run
from ui.editor import show_editor
from ui.gallery import show_gallery
from ui.graph_choice import choose_graph
from ui.link import Link
from ui.notices import Notices
from ui.order_choice import choose_order
from ui.sharing.bar import share_bar
from ui.sharing.runs import run_offer

link, notices = Link.of("graphs"), Notices()
with st.sidebar:
    scene = choose_graph(link, notices)
    order, seed = choose_order(link, notices, scene)

trace = run(scene.graph, scene.labels, order, seed=seed)
notices.notes += link.publish()
notices.problems += link.problems

notices.show()
editor, gallery = st.columns([2.3, 1])
with editor:
    show_editor(link, scene, trace)
share_bar(link, run_offer(scene, trace, order, seed))
with gallery:
    show_gallery(link, scene)
