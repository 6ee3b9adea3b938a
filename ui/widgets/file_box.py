"""A box for a file that is read once, after which the box is empty again."""

from collections.abc import Callable

import streamlit as st

from graphtron.files.source import File
from ui.server.sessions import release_uploads

_MOST_MEGABYTES = 5


def file_box(label: str, name: str, receive: Callable[[File], object]) -> None:
    """`receive` is called in a callback."""
    counter = f"{name}_files"
    key = f"{name}_file_{st.session_state.get(counter, 0)}"

    def uploaded() -> None:
        if upload := st.session_state.get(key):
            receive(File(upload.name, upload.getvalue()))
            st.session_state[counter] = st.session_state.get(counter, 0) + 1
            release_uploads()

    st.file_uploader(label, key=key, on_change=uploaded, max_upload_size=_MOST_MEGABYTES)
