"""One line on the first page that tells a new visitor what this is and where to begin."""

import streamlit as st

from ui import ROOT
from ui.sidebar.open_dialog import ask_for_a_file
from ui.state.url_state import UrlState, is_presenting
from ui.widgets import markup

_DISMISSED = "graphtron_welcomed"  # A cookie, since the server must know before it draws the page.
_REMEMBER = f'<script>document.cookie = "{_DISMISSED}=1; max-age=31536000; samesite=lax"</script>'


def remember_dismissal() -> None:
    """For a place on the page that takes no room."""
    if _DISMISSED in st.session_state:
        st.html(_REMEMBER, unsafe_allow_javascript=True)


def welcome(url: UrlState) -> None:
    def dismiss() -> None:
        url.touch()
        st.session_state[_DISMISSED] = True

    slot = st.empty()  # Always there: if the player moved up a place, Streamlit would build it anew.
    if is_presenting() or _DISMISSED in st.session_state or _DISMISSED in st.context.cookies:
        return
    with slot.container(key="welcome", horizontal=True, vertical_alignment="center"):
        markup.aside("Watch an algorithm learn to label a graph's nodes.")
        st.page_link(ROOT / "pages" / "lessons.py", label="Start with lesson 1", icon=":material/school:")
        st.page_link(ROOT / "pages" / "links.py", label="Find missing links", icon=":material/add_link:")
        st.button("Use your own file", on_click=ask_for_a_file, icon=":material/upload_file:", type="tertiary")
        st.button("Dismiss", on_click=dismiss, icon=":material/close:", type="tertiary")
