"""Runs first on every page: the title, the shared style and the navigation."""

import streamlit as st

from ui import ASSETS, ROOT
from ui.link import Link
from ui.presenting import offer_presenting

PAGES = [
    st.Page(ROOT / "pages" / "player.py", title="Player", default=True),
    st.Page(ROOT / "pages" / "graphs.py", title="Graphs"),
    st.Page(ROOT / "pages" / "bound.py", title="Bound"),
    st.Page(ROOT / "pages" / "compare.py", title="Compare"),
    st.Page(ROOT / "pages" / "completion.py", title="Completion"),
    st.Page(ROOT / "pages" / "results.py", title="Results"),
    st.Page(ROOT / "pages" / "pipeline.py", title="Pipeline"),
    st.Page(ROOT / "pages" / "lessons.py", title="Lessons"),
    st.Page(ROOT / "pages" / "games.py", title="Games"),
]

# An emoji or Material icon would be fetched from the web.
st.set_page_config(page_title="Graphtron Explorer", page_icon=ASSETS / "icon.svg", layout="wide")
st.logo(str(ASSETS / "icon.svg"))
st.html(ASSETS / "shell.css")
page = st.navigation(PAGES, position="top")
link = Link.begin(page.url_path or "player")
with st.container(key="corner", gap=None):
    st.html(f"<script>{(ASSETS / 'history.js').read_text(encoding='utf-8')}</script>", unsafe_allow_javascript=True)
    offer_presenting(link)
page.run()
