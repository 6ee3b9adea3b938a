"""The controls for uploading an edge list and a node table. A bad file never replaces the current graph."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import streamlit as st

from graphtron.errors import InputError
from graphtron.files.source import File
from ui.link import Link
from ui.notices import Notices

UPLOADED = "upload"  # The value of `graph` in a link.
ABOUT = "Your upload. It stays in this tab: a reload or a link does not keep it."


class Files(NamedTuple):
    identity: str
    edges: File
    nodes: File | None


def upload_controls(
    link: Link, notices: Notices, key: str, labels: tuple[str, str], hint: str, accept: Callable[[Files], None]
) -> None:
    """`accept` reads and keeps the files, or raises InputError."""

    def files_changed() -> None:
        link.touch()
        st.session_state[f"{key}.refused"] = False
        edges, nodes = (st.session_state[f"{key}.{number}"] for number in (0, 1))
        if edges is None:
            return
        identity = f"{edges.file_id} {nodes and nodes.file_id}"
        try:
            accept(Files(identity, File(edges.name, edges.getvalue()), nodes and File(nodes.name, nodes.getvalue())))
        except InputError as error:
            link.problems.append(f"{error} The current graph stays.")
            st.session_state[f"{key}.refused"] = True

    with st.expander("Upload your own graph"):
        edges, nodes = (
            st.file_uploader(label, key=f"{key}.{number}", on_change=files_changed)
            for number, label in enumerate(labels)
        )
        if st.session_state.get(f"{key}.refused") and edges:
            st.error("Not loaded. The reason is at the top of the page." if link.problems else "Not loaded.")
        st.caption(hint)
    if nodes and not edges:
        notices.notes.append("The node table is not in use yet: add its edge list.")


def drop_missing_upload(link: Link, keys: Iterable[str]) -> None:
    """For a visitor who has uploaded nothing, but opened a link to an upload."""
    if link.peek("graph") == UPLOADED:
        link.forget(("graph", *keys))
        link.problems.append("This link was made for an uploaded graph, and a link holds no files. Upload them again.")
