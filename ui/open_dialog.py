"""Opening a file or pasted text, with a preview. Nothing replaces the current graph until the visitor says so."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from graphtron.errors import InputError
from graphtron.files import Ambiguous, read
from graphtron.files.reading import CHOICES
from graphtron.files.saved_graph import SavedGraph
from graphtron.files.source import File
from graphtron.files.workspace_graph import WORKSPACE
from graphtron.phrases import counted, figure
from graphtron.settings import Choice, Number, Setting
from graphtron.workspace.saved import read_workspace
from ui import current_graph, markup, own_graphs
from ui.editing import is_editable
from ui.label_choice import LABEL, NO_CLASSES, SPLIT, choose_labels
from ui.link import Link
from ui.markup import Cell
from ui.notices import Notices

_STATE = "open_dialog"
_FORMATS = (
    "Edge lists and matrices (CSV, text, Excel), GraphML, GEXF, GML, Pajek, Matrix Market, JSON, NumPy, tables of "
    "points and workspace files, gzipped or not. Nothing changes until you have seen the preview."
)
_EXAMPLE = "source,target,weight\nAda,Ben,2\nBen,Cy,1"
_PER_ROW = 4
_RESHAPING = ("sheet", "separator", "layout", "header")  # After one of these, the columns are others.


@dataclass(frozen=True)
class _Attempt:
    saved: SavedGraph | None = None
    format: str = ""
    settings: tuple[Setting, ...] = ()
    problem: str = ""


def offer_opening(link: Link) -> None:
    # The state outlasts a rerun of the page behind the dialog, which would otherwise close it.
    if st.button("Open a file", icon=":material/upload_file:", type="tertiary"):
        st.session_state[_STATE] = {"files": None}
    if _STATE in st.session_state:
        _dialog(link)


def _close() -> None:
    st.session_state.pop(_STATE, None)


@st.dialog("Open a graph", width="medium", on_dismiss=_close)
def _dialog(link: Link) -> None:
    edges, nodes, identity = _files()
    if edges is None:
        return markup.aside(_FORMATS if nodes is None else "Add the graph that this node table belongs to.")
    state = st.session_state.setdefault(_STATE, {"files": None})
    if state["files"] != identity:
        state.update(files=identity, choices={}, labels={}, attempt=None)
    if state["attempt"] is None:
        with st.spinner("Reading…"):
            state["attempt"] = _attempt(edges, nodes, state["choices"])
    attempt: _Attempt = state["attempt"]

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
        return _preview(link, attempt.saved, attempt.format, edges, state["labels"], top, cells)
    with top:
        Notices([f"{_without_flags(attempt.problem, attempt.settings)} The current graph stays."]).show()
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


def _attempt(edges: File, nodes: File | None, choices: dict[str, str]) -> _Attempt:
    try:
        reading = read(edges, nodes, **choices)
        saved = SavedGraph.unlabelled(edges.name, reading.arcs, reading.positions, reading.directed)
        if reading.format == WORKSPACE:
            saved = read_workspace(edges).saved
        own_graphs.check_size(saved)
        _ = saved.graph
    except InputError as error:
        return _Attempt(settings=error.settings if isinstance(error, Ambiguous) else (), problem=str(error))
    return _Attempt(saved, reading.format, reading.settings)


def _without_flags(message: str, settings: tuple[Setting, ...] = ()) -> str:
    """The readers name the flags of the command line. Here those are the controls below."""
    options = {setting.key: setting.options for setting in settings if isinstance(setting, Choice)}

    def control(flag: re.Match[str]) -> str:
        key, value = flag.groups()
        return CHOICES[key][0] + (f": {options.get(key, {}).get(value, value)}" if value else "")

    flags = rf"--({'|'.join(CHOICES)})\b(?: (\w+)(?=[),.]))?"
    return re.sub(flags, control, message).replace("(--nodes)", "(under Node table)")


def _grid() -> Callable[[], Any]:
    """Gives the next cell of a grid that grows."""
    area, free = st.container(), list[Any]()

    def next_cell() -> Any:
        if not free:
            free.extend(area.columns(_PER_ROW))
        return free.pop(0)

    return next_cell


def _widget(setting: Setting, value: Any, choices: dict[str, str], on_change: Callable[[], object]) -> None:
    key = f"{_STATE}.{setting.key}"
    st.session_state[key] = value

    def changed() -> None:
        choices[setting.key] = setting.format(st.session_state[key])
        on_change()

    common: dict[str, Any] = {"key": key, "help": setting.help, "on_change": changed}
    if isinstance(setting, Number):
        st.number_input(setting.label, int(setting.low), int(setting.high), value, **common)
    elif isinstance(setting, Choice):
        options = list(setting.options)
        st.selectbox(setting.label, options, options.index(value), format_func=setting.options.__getitem__, **common)


def _preview(
    link: Link, saved: SavedGraph, kind: str, file: File, picked: dict[str, str], top: Any, cells: Callable[[], Any]
) -> None:
    shown: dict[str, str] = {}

    def ask(setting: Choice) -> str:
        shown[setting.key] = picked[setting.key] if picked.get(setting.key) in setting.options else setting.default
        with cells():
            _widget(setting, shown[setting.key], picked, lambda: None)
        return shown[setting.key]

    graph = saved.graph
    labels, notes = (saved.labels, []) if kind == WORKSPACE else choose_labels(saved, ask)
    positives, negatives = (int(np.count_nonzero(labels.signs == sign)) for sign in (1, -1))
    unlabelled = graph.node_count - positives - negatives
    with top:
        markup.figures(
            [
                ("Nodes", Cell(figure(graph.node_count), f"{unlabelled:,} without a label" * bool(unlabelled))),
                ("Edges", Cell(figure(graph.edge_count), f"from {counted(len(saved.arcs.sources), 'listed pair')}")),
                ("Label +1", Cell(figure(positives), labels.positive if positives else "")),
                ("Label −1", Cell(figure(negatives), labels.negative if negatives else "")),
            ]
        )
    needs_classes = not labels.signs.any() and not link.is_completion
    markup.bullets([f"Read as: {kind}.", *map(_without_flags, graph.notes), *labels.notes, *notes])
    with top:
        Notices(notes=[NO_CLASSES] * needs_classes).show()

    with top.container(horizontal=True):  # Above the columns and notes, which may run past the window.
        split = needs_classes and st.button("Use it with a spectral split", type="primary")
        paint = needs_classes and is_editable(graph) and st.button("Paint the labels")
        use = st.button("Use this graph", type="secondary" if needs_classes else "primary")
    if split or paint or use:
        _close()
        _use(link, saved, file if kind == WORKSPACE else None, {LABEL: SPLIT} if split else shown, paint)


def _use(link: Link, saved: SavedGraph, workspace: File | None, label_keys: dict[str, str], paint: bool) -> None:
    from ui.handover import open_page

    if workspace is not None:
        from ui.sharing.reopening import reopen

        reopen(workspace)
    own = own_graphs.keep(own_graphs.UPLOADED, saved)
    keys = own_graphs.shelve(own, own.keys | label_keys)
    if paint:
        open_page("graphs", keys)
    current_graph.choose(keys)
    link.rerun()
