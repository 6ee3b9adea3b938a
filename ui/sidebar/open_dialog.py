"""Opening a file or pasted text, with a preview. Nothing replaces the current graph until the visitor says so."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.graphs import Labeling
from graphtron.phrases import counted, figure
from graphtron.settings import Choice, Setting
from graphtron.views.editor import is_editable
from graphtron.views.url_keys import LABEL, UPLOADED
from graphtron.workspace.saved import Workspace
from ui.sidebar.label_choice import NO_CLASSES, SPLIT, choose_labels
from ui.sidebar.open_attempt import Attempt, attempt_reading, without_flags
from ui.state import current_graph, own_graphs
from ui.state.navigation import open_page
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import control
from ui.widgets.markup import Cell
from ui.widgets.notices import Notices, in_the_app

_STATE = "open_dialog"
_FORMATS = (
    "Edge lists and matrices (CSV, text, Excel), GraphML, GEXF, GML, Pajek, SIF, DOT, Matrix Market, JSON, NumPy, "
    "MATLAB, tables of points and workspace files, zipped or not. Nothing changes until you have seen the preview."
)
_EXAMPLE = "source,target,weight\nAda,Ben,2\nBen,Cy,1"
_PER_ROW = 4
# A change to one of these gives the table other columns.
_RESHAPING = ("member", "table", "sheet", "separator", "layout", "header")


@st.fragment
def offer_opening(url: UrlState, needs_classes: bool = True) -> None:
    # The state outlasts a rerun of the page behind the dialog, which would otherwise close it.
    if st.button("Open a file", icon=":material/upload_file:", type="tertiary"):
        ask_for_a_file()
    if _STATE in st.session_state:
        _dialog(url, needs_classes)


def ask_for_a_file() -> None:
    st.session_state[_STATE] = {"files": None}


def _close() -> None:
    st.session_state.pop(_STATE, None)


@st.dialog("Open a graph", width="medium", on_dismiss=_close)
def _dialog(url: UrlState, needs_classes: bool) -> None:
    edges, nodes, identity = _files()
    if edges is None:
        return markup.aside(_FORMATS if nodes is None else "Add the graph that this node table belongs to.")
    state = st.session_state.setdefault(_STATE, {"files": None})
    if state["files"] != identity:
        state.update(files=identity, choices={}, labels={}, attempt=None)
    if state["attempt"] is None:
        with st.spinner("Reading…"):
            state["attempt"] = attempt_reading(edges, nodes, state["choices"])
    attempt: Attempt = state["attempt"]

    def read_again(changed: str) -> None:
        keys = [setting.key for setting in attempt.settings]
        later = keys[keys.index(changed) + 1 :] if changed in _RESHAPING else []
        choices = {key: value for key, value in state["choices"].items() if key not in later}
        state.update(choices=choices, attempt=None, labels={})

    top = st.container(gap="xsmall")
    cells = _grid()
    for setting in attempt.settings:
        with cells():
            _widget(setting, setting.default, state["choices"], partial(read_again, setting.key))
    if attempt.saved is not None:
        return _preview(url, attempt, attempt.saved, needs_classes, top, cells)
    with top:
        Notices([f"{without_flags(attempt.problem, attempt.settings)} The current graph stays."]).show()
    guesses = {setting.key: setting.format(setting.default) for setting in attempt.settings}
    if guesses and guesses != state["choices"]:
        st.button("Read it as set above", on_click=lambda: state.update(choices=guesses, attempt=None))


def _files() -> tuple[File | None, File | None, Any]:
    ways = ["Files", "Pasted text"]
    if st.segmented_control("From", ways, default=ways[0], required=True, label_visibility="collapsed") == ways[0]:
        left, right = st.columns(2)
        uploads = left.file_uploader("Graph or workspace"), right.file_uploader("Node table (optional): id, label")
        edges, nodes = (File(upload.name, upload.getvalue()) if upload else None for upload in uploads)
        return edges, nodes, [upload and upload.file_id for upload in uploads]
    left, right = st.columns(2)
    texts = (
        left.text_area("Edges, a matrix or any text format", placeholder=_EXAMPLE),
        right.text_area("Node table (optional)", placeholder="id,label\nAda,red\nBen,blue"),
    )
    names = ("Pasted text", "Pasted node table")
    edges, nodes = (
        File(name, text.encode("utf-8-sig")) if text.strip() else None for name, text in zip(names, texts, strict=True)
    )
    if edges is None:
        st.button("Preview")  # Leaving the box is what sends its text.
    return edges, nodes, texts


def _grid() -> Callable[[], Any]:
    """Gives the next cell of a grid that grows."""
    area, free = st.container(), list[Any]()

    def next_cell() -> Any:
        if not free:
            free.extend(area.columns(_PER_ROW))
        return free.pop(0)

    return next_cell


def _widget(setting: Setting, value: Any, choices: dict[str, str], on_change: Callable[[], object]) -> None:
    def changed(entered: Any) -> None:
        choices[setting.key] = setting.format(entered)
        on_change()

    control(setting, value, f"{_STATE}.{setting.key}", changed)


def _preview(
    url: UrlState, attempt: Attempt, saved: Scene, needs_classes: bool, top: Any, cells: Callable[[], Any]
) -> None:
    picked, shown = st.session_state[_STATE]["labels"], dict[str, str]()

    def ask(setting: Choice) -> str:
        shown[setting.key] = picked[setting.key] if picked.get(setting.key) in setting.options else setting.default
        with cells():
            _widget(setting, shown[setting.key], picked, lambda: None)
        return shown[setting.key]

    graph = saved.graph
    labels, notes = (saved.labels, []) if attempt.workspace else choose_labels(saved, ask)
    lacks_classes = needs_classes and not labels.signs.any()
    markup.bullets(
        [
            f"Read as: {attempt.format}.",
            *(without_flags(note, attempt.settings) for note in graph.notes),
            *map(in_the_app, labels.notes),
            *notes,
        ]
    )
    with top:  # Above the columns and notes, which may run past the window.
        _show_counts(saved, labels)
        Notices(notes=[NO_CLASSES] if lacks_classes else []).show()
    with top.container(horizontal=True):
        split = lacks_classes and st.button("Use it with a spectral split", type="primary")
        paint = lacks_classes and is_editable(graph) and st.button("Paint the labels")
        use = st.button("Use this graph", type="secondary" if lacks_classes else "primary")
    if split or paint or use:
        _close()
        _use(url, attempt.workspace or saved, {LABEL: SPLIT} if split else shown, paint)


def _show_counts(saved: Scene, labels: Labeling) -> None:
    graph = saved.graph
    positives, negatives = (int(np.count_nonzero(labels.signs == sign)) for sign in (1, -1))
    unlabelled = graph.node_count - positives - negatives
    markup.figures(
        [
            ("Nodes", Cell(figure(graph.node_count), f"{unlabelled:,} without a label" if unlabelled else "")),
            ("Edges", Cell(figure(graph.edge_count), f"from {counted(len(saved.arcs.sources), 'listed pair')}")),
            ("Label +1", Cell(figure(positives), labels.positive if positives else "")),
            ("Label −1", Cell(figure(negatives), labels.negative if negatives else "")),
        ]
    )


def _use(url: UrlState, opened: Scene | Workspace, label_keys: dict[str, str], paint: bool) -> None:
    if isinstance(opened, Workspace):
        from ui.state.reopening import reopen  # It loads the completion package, which is slow to import.

        reopen(opened)
    own = own_graphs.keep(UPLOADED, opened)
    keys = own_graphs.remember(own, own.keys | label_keys)
    if paint:
        open_page("graphs", keys)
    current_graph.choose(keys)
    url.rerun()
