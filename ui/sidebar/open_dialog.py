"""Opening a file or pasted text, with a preview. Nothing replaces the current graph until the visitor says so."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any

import msgspec
import numpy as np
import streamlit as st

from graphtron.errors import InputError
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.graphs import AnyLabels, Labels
from graphtron.phrases import counted, figure, listed, quoted
from graphtron.settings import Choice, Setting
from graphtron.views.editor import is_editable
from graphtron.views.url_keys import LABEL, UPLOADED
from graphtron.workspace.opening import Attempt, attempt_reading
from graphtron.workspace.saved import Workspace
from ui.runtime import tasks
from ui.server import memory
from ui.server.sessions import release_uploads
from ui.sidebar.label_choice import NO_CLASSES, SPLIT, choose_labels, choose_positive, titled
from ui.state import current_graph, own_graphs, storage
from ui.state.navigation import open_page
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import control
from ui.widgets.markup import Cell
from ui.widgets.notices import Notices, in_the_app, without_flags

_STATE = "open_dialog"
_WAYS = ("Files", "Pasted text")
_BYTES_A_SECOND = 2 * 2**20
_PACKED = (b"\x1f\x8b", b"BZh", b"PK")  # Such a file's size does not say how long it takes to read.
_FORMATS = (
    "Edge lists and matrices (CSV, text, Excel), GraphML, GEXF, GML, Pajek, SIF, DOT, Matrix Market, JSON, NumPy, "
    "MATLAB, tables of points and workspace files, zipped or not. Nothing changes until you have seen the preview."
)
_EXAMPLE = "source,target,weight\nAda,Ben,2\nBen,Cy,1"
_PER_ROW = 4
# A change to one of these gives the table other columns.
_RESHAPING = ("member", "table", "sheet", "separator", "layout", "header")


class OpenDialog(msgspec.Struct):
    """What the visitor has set. After a reconnection the tab gives it back, and uploads the files again."""

    way: str = _WAYS[0]
    choices: dict[str, str] = {}
    labels: dict[str, str] = {}
    texts: tuple[str, str] = ("", "")


@dataclass
class _State:
    """It outlasts a rerun of the page behind the dialog, which would otherwise close it."""

    given: OpenDialog = field(default_factory=OpenDialog)
    name: str = field(default_factory=lambda: secrets.token_hex(4))  # In its widgets' keys, so that they start empty.
    files: Any = None  # What tells the files that were read from others.
    attempt: Attempt | None = None
    saved: Scene | None = None


@st.fragment
def offer_opening(url: UrlState, needs_classes: bool = True) -> None:
    if st.button("Open a file", icon=":material/upload_file:", type="tertiary"):
        ask_for_a_file()
    if _STATE in st.session_state:
        _dialog(url, needs_classes)


def ask_for_a_file() -> None:
    _close()
    st.session_state[_STATE] = _State()


def resume_opening(given: OpenDialog) -> None:
    st.session_state.setdefault(_STATE, _State(given))


def _close() -> None:
    if state := st.session_state.pop(_STATE, None):
        state.attempt = state.saved = None  # Streamlit keeps the dialog's callbacks for a while.
    release_uploads()


@st.dialog("Open a graph", width="medium", on_dismiss=_close)
def _dialog(url: UrlState, needs_classes: bool) -> None:
    state: _State = st.session_state.setdefault(_STATE, _State())
    edges, nodes, identity = _files(state)
    if edges is not None and state.files != identity:
        if state.files is not None:  # Otherwise any choices are from before a reconnection, for these same files.
            state.given.choices, state.given.labels = {}, {}
            release_uploads({*state.files} - {*identity})
        state.files, state.attempt = identity, None
    # The tab reads this if the connection is lost.
    held = msgspec.json.encode(
        {"given": msgspec.structs.replace(state.given, texts=("", "")), "held": [bool(edges), bool(nodes)]}
    )
    st.html(f'<i id="open-dialog" data-state="{escape(held.decode())}"></i>')
    if edges is None:
        markup.aside(_FORMATS if nodes is None else "Add the graph that this node table belongs to.")
        return markup.aside(storage.where_it_is_kept())
    try:
        attempt = state.attempt = state.attempt or _read(state, edges, nodes)
    except (memory.ServerFull, tasks.WorkerError) as error:
        Notices([f"{error} The current graph stays."]).show()
        st.button("Try again")
    else:
        _show(url, state, attempt, needs_classes)


def _read(state: _State, edges: File, nodes: File | None) -> Attempt:
    files, state.saved = [edges, *filter(None, [nodes])], None
    size = sum(len(file.data) for file in files)
    seconds = float("inf") if any(file.data.startswith(_PACKED) for file in files) else size / _BYTES_A_SECOND
    memory.check_room(3 * size)
    attempt = tasks.run_once(partial(attempt_reading, edges, nodes, state.given.choices), "Reading…", seconds)
    state.saved = storage.unpacked(attempt.packed) if attempt.packed else None
    return attempt


def _show(url: UrlState, state: _State, attempt: Attempt, needs_classes: bool) -> None:
    given, settings = state.given, attempt.settings

    def read_with(choices: dict[str, str]) -> None:
        given.choices, given.labels, state.attempt = choices, {}, None

    def read_again(changed: str) -> None:
        keys = [setting.key for setting in settings]
        later = keys[keys.index(changed) + 1 :] if changed in _RESHAPING else []
        read_with({key: value for key, value in given.choices.items() if key not in later})

    top = st.container(gap="xsmall")
    cells = _grid(st.container())
    for setting in settings:
        with cells():
            _widget(setting, setting.default, given.choices, partial(read_again, setting.key))
    if state.saved is not None:
        return _preview(url, attempt, state.saved, needs_classes, top)
    with top:
        Notices([f"{without_flags(attempt.problem, settings)} The current graph stays."]).show()
    guesses = {setting.key: setting.format(setting.default) for setting in settings}
    if guesses and guesses != given.choices:
        st.button("Read it as set above", on_click=partial(read_with, guesses))


def _files(state: _State) -> tuple[File | None, File | None, Any]:
    given, keys = state.given, [f"{_STATE}_{state.name}_{part}" for part in ("way", "edges", "nodes")]
    way = given.way if given.way in _WAYS else _WAYS[0]
    given.way = st.segmented_control(
        "From", _WAYS, default=way, required=True, label_visibility="collapsed", key=keys[0]
    )
    left, right = st.columns(2)
    if given.way == _WAYS[0]:
        uploads = (
            left.file_uploader("Graph or workspace", key=keys[1]),
            right.file_uploader("Node table (optional): id, label", key=keys[2]),
        )
        edges, nodes = (File(upload.name, upload.getvalue()) if upload else None for upload in uploads)
        return edges, nodes, [upload and upload.file_id for upload in uploads]
    texts = (
        left.text_area("Edges, a matrix or any text format", given.texts[0], placeholder=_EXAMPLE),
        right.text_area("Node table (optional)", given.texts[1], placeholder="id,label\nAda,red\nBen,blue"),
    )
    names = ("Pasted text", "Pasted node table")
    edges, nodes = (
        File(name, text.encode("utf-8-sig")) if text.strip() else None for name, text in zip(names, texts, strict=True)
    )
    if edges is None:
        st.button("Preview")  # Leaving the box is what sends its text.
    return edges, nodes, texts


def _grid(area: Any, per_row: int = _PER_ROW) -> Callable[[], Any]:
    """Gives the next cell of a grid that grows."""
    free = list[Any]()

    def next_cell() -> Any:
        if not free:
            free.extend(area.columns(per_row))
        return free.pop(0)

    return next_cell


def _widget(setting: Setting, value: Any, choices: dict[str, str], on_change: Callable[[], object]) -> None:
    def changed(entered: Any) -> None:
        choices[setting.key] = setting.format(entered)
        on_change()

    control(setting, value, f"{_STATE}.{setting.key}", changed)


def _preview(url: UrlState, attempt: Attempt, saved: Scene, needs_classes: bool, top: Any) -> None:
    picked, shown = st.session_state[_STATE].given.labels, dict[str, str]()
    counts, cells = top.container(gap="xsmall"), _grid(top.container(), 3)

    def ask(setting: Choice) -> str:
        shown[setting.key] = picked[setting.key] if picked.get(setting.key) in setting.options else setting.default
        with cells():
            _widget(setting, shown[setting.key], picked, lambda: None)
        return shown[setting.key]

    graph = saved.graph
    labels, notes = (saved.labels, []) if attempt.workspace else choose_labels(saved, ask)
    if isinstance(labels, Labels) and not attempt.workspace:
        labels, _ = choose_positive(labels, ask)
    wants_classes = needs_classes and not attempt.workspace  # A workspace opens on its own page.
    lacks_classes = wants_classes and not labels.numbers.any()
    has_blanks = wants_classes and not lacks_classes and not labels.numbers.all() and url.page != "labels"
    may_lack_links = not attempt.workspace and url.page != "links" and (lacks_classes or not needs_classes)
    markup.bullets(
        [
            f"Read as: {attempt.format}.",
            *(without_flags(note, attempt.settings) for note in graph.notes),
            *map(in_the_app, labels.notes),
            *notes,
        ]
    )
    with counts:  # Above the columns and notes, which may run past the window.
        _show_counts(saved, labels)
        Notices(notes=[NO_CLASSES] if lacks_classes else []).show()
    with top.container(horizontal=True):
        split = lacks_classes and st.button("Use it with a spectral split", type="primary")
        paint = lacks_classes and is_editable(graph) and st.button("Paint the labels")
        predict = has_blanks and st.button("Predict the missing labels", type="primary")
        use = st.button("Use this graph", type="secondary" if lacks_classes or has_blanks else "primary")
        link = may_lack_links and st.button("Find missing links")
    if split or paint or predict or link or use:
        next_page = "graphs" if paint else "labels" if predict else "links" if link else ""
        try:
            _use(url, attempt, saved, {LABEL: SPLIT} if split else shown, next_page)
        except InputError as error:  # The store has no room.
            with top:
                Notices([f"{error} The current graph stays."]).show()


def _show_counts(saved: Scene, labels: AnyLabels) -> None:
    graph, numbers = saved.graph, labels.numbers
    unlabelled = graph.node_count - int(np.count_nonzero(numbers))
    figures = [
        ("Nodes", Cell(figure(graph.node_count), f"{unlabelled:,} without a label" if unlabelled else "")),
        ("Edges", Cell(figure(graph.edge_count), f"from {counted(len(saved.arcs.sources), 'listed pair')}")),
    ]
    if isinstance(labels, Labels):
        figures.append(
            ("Classes", Cell(figure(len(labels.classes)), listed(map(quoted, labels.classes), len(labels.classes), 3)))
        )
    else:
        for title, sign in (("Label +1", 1), ("Label −1", -1)):
            count = int(np.count_nonzero(numbers == sign))
            figures.append((title, Cell(figure(count), titled(labels.name(sign)) if count else "")))
    markup.figures(figures)


def _use(url: UrlState, attempt: Attempt, saved: Scene, label_keys: dict[str, str], next_page: str) -> None:
    if attempt.workspace:
        from ui.state.reopening import reopened  # It loads the completion package, which is slow to import.

        page, keys = reopened(url, Workspace(saved, **attempt.workspace), attempt.packed)
        _close()
        open_page(page, keys)
    own = own_graphs.named(UPLOADED, saved, attempt.packed)
    keys = own.keys | label_keys
    current_graph.switch_to(url, keys)
    own_graphs.keep(url, own, keys)
    _close()
    if next_page:
        open_page(next_page, keys)
    st.rerun()
