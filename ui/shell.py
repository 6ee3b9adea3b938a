"""Runs first on every page: the title, the shared style and the navigation."""

import streamlit as st

from ui import ASSETS, ROOT
from ui.server.page_queue import PAGE_RUNS
from ui.state.url_state import UrlState
from ui.widgets.components import script
from ui.widgets.presenting import offer_presenting

PAGES = ("player", "graphs", "bound", "compare", "completion", "results", "pipeline", "lessons", "games")

with PAGE_RUNS.turn():
    # An emoji or Material icon would be fetched from the web.
    st.set_page_config(page_title="Graphtron Explorer", page_icon=ASSETS / "icon.svg", layout="wide")
    st.logo(str(ASSETS / "icon.svg"))
    st.html(ASSETS / "css" / "app.css")
    pages = [st.Page(ROOT / "pages" / f"{name}.py", title=name.title(), default=name == PAGES[0]) for name in PAGES]
    page = st.navigation(pages, position="top")
    url = UrlState.begin(page.url_path or PAGES[0])
    with st.container(key="corner", gap=None):
        st.html(f"<script>(() => {{{script('history/main.js')}}})()</script>", unsafe_allow_javascript=True)
        offer_presenting(url)
    page.run()
