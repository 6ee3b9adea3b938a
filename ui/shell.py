"""Runs first on every page: the title, the shared style and the navigation."""

import streamlit as st

from ui import ASSETS, ROOT

PAGES = [
    st.Page(ROOT / "pages" / "player.py", title="Graphtron player", default=True),
    st.Page(ROOT / "pages" / "completion.py", title="Graph completion"),
    st.Page(ROOT / "pages" / "results.py", title="Completion results"),
]

# An emoji or Material icon would be fetched from the web.
st.set_page_config(page_title="Graphtron Explorer", page_icon=ASSETS / "icon.svg", layout="wide")
st.logo(str(ASSETS / "icon.svg"))
st.html(ASSETS / "shell.css")
st.navigation(PAGES, position="top").run()
