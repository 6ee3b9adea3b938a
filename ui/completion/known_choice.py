"""The sidebar's controls for which pairs are known, and for how a method learns."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from graphtron.cache import cached
from graphtron.completion import Network, Options, Problem, Truth, split
from graphtron.completion.inputs import (
    are_stray,
    from_column,
    from_edges,
    from_pair_list,
    guess_known,
    is_telling,
    mark_columns,
    outside_note,
)
from graphtron.completion.learners.contract import COUNT, DECODING, ITERATIONS, LOSS, C
from graphtron.completion.splits import SHARE, SPLIT, SPLIT_SEED
from graphtron.errors import InputError
from graphtron.files.source import File
from graphtron.settings import Choice
from graphtron.views.url_keys import PAIRS_FILE
from graphtron.workspace.scripts import SAVED_PAIRS, Script, a_problem
from ui.completion.network_choice import PAIR_KEYS, Chosen
from ui.server.sessions import release_uploads
from ui.state import storage
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import widget
from ui.widgets.notices import Notices, Question

_KNOWN = Choice(
    "known",
    "What you know",
    "all",
    "If you know the whole graph, part of it is hidden to test the method. Otherwise the method predicts the pairs "
    "that you do not know.",
    {
        "all": "Everything: hide a part",
        "nodes": "All pairs among some nodes",
        "rows": "Whole rows (a survey)",
        "pairs": "A list of pairs",
    },
)
_OTHER_EDGES = Choice(
    "others",
    "Edges outside those pairs",
    "score",
    "No method learns from them.",
    {"score": "Are complete: test on them", "ignore": "Are incomplete: ignore them"},
)
_FROM_EDGES = "edges"
_UPLOADS = "pairs_uploads"  # Their number is in the uploader's key, so that it is empty again after each.


class CompletionSettings(NamedTuple):
    share: float
    by: str
    seed: int


class CompletionTask(NamedTuple):
    key: Hashable  # Equal keys are equal problems.
    problem: Problem
    truth: Truth | None
    script: Script  # It makes the problem and its truth from `network`.
    seed: int = 0
    listed: File | None = None  # The list of known pairs, if there is one.


def choose_design(url: UrlState, chosen: Chosen) -> CompletionSettings:
    # With no attributes, nothing would tell hidden nodes apart.
    by = SPLIT if chosen.network.attributes else replace(SPLIT, default="pairs")
    return CompletionSettings(*(widget(url, setting, resets=PAIR_KEYS) for setting in (SHARE, by, SPLIT_SEED)))


def choose_options(url: UrlState) -> Options:
    with st.expander("C, iterations and decoding"):
        return Options(**{setting.key: widget(url, setting) for setting in (C, ITERATIONS, DECODING, COUNT, LOSS)})


def choose_known(url: UrlState, notices: Notices, chosen: Chosen) -> str:
    """A graph that looks like a survey is taken as one, and the page asks."""
    if not chosen.own:
        return "all"
    guess = guess_known(chosen.network)
    known: str = widget(url, replace(_KNOWN, default=guess.pattern) if guess else _KNOWN, resets=PAIR_KEYS)
    if guess and known == guess.pattern:
        taken = "their rows are" if known == "rows" else "the pairs among them are"
        text = f"{guess.reason}. Is the rest of the graph unknown? Only {taken} taken as known."
        notices.questions.append(Question(text, "No, I know the whole graph", url, {_KNOWN.key: "all"}))
    return known


def choose_task(url: UrlState, notices: Notices, chosen: Chosen) -> CompletionTask:
    network, known = chosen.network, choose_known(url, notices, chosen)
    if known != "all":
        try:
            task = _from_list(url, network) if known == "pairs" else _from_marks(url, network, known == "rows")
        except InputError as error:
            notices.problems.append(f"{error} Until then, a random part is hidden.")
        else:
            return _scored_or_not(url, notices, task)
    design = choose_design(url, chosen)
    script = a_problem("split", **design._asdict())
    return CompletionTask((network, *design), *_split(network, design), script, design.seed)


@cached()
def _split(network: Network, design: CompletionSettings) -> tuple[Problem, Truth]:
    return split(network, *design)


def _scored_or_not(url: UrlState, notices: Notices, task: CompletionTask) -> CompletionTask:
    if task.truth is None:
        return task
    stray = are_stray(task.problem, task.truth)
    scored = widget(url, replace(_OTHER_EDGES, default="ignore" if stray else "score")) == "score"
    if scored or stray:
        advice = "If it is not, ignore them in the sidebar." if scored else "You can change this in the sidebar."
        notices.notes.append(f"{outside_note(task.problem, task.truth, scored)} {advice}")
    return task if scored else task._replace(truth=None)


def _from_marks(url: UrlState, network: Network, whole_rows: bool) -> CompletionTask:
    columns = {f"column {name}": name for name in mark_columns(network)}
    options = {key: f"Marked 1 in {name}" for key, name in columns.items()}
    options[_FROM_EDGES] = "Those in the source column" if whole_rows else "Those in the edge list"
    # Any 0/1 attribute could be a mark, so only a telling name makes a column the default.
    guess = guess_known(network)
    telling = (key for key, name in columns.items() if (name == guess.column if guess else is_telling(name)))
    setting = Choice(
        "marks", "Which nodes", next(telling, _FROM_EDGES), "A column of 1 and 0 in the node table.", options
    )
    marks = widget(url, setting, resets=(*PAIR_KEYS, _OTHER_EDGES.key))
    with st.expander("Single pairs that you also know", expanded=bool(url.peek(PAIRS_FILE))):
        pairs = _pairs_file(url)
    key = network, whole_rows, marks, pairs
    given = {"whole_rows": whole_rows, **({"pairs": SAVED_PAIRS} if pairs else {})}
    if marks == _FROM_EDGES:
        script = a_problem("inputs.from_edges", **given)
        return CompletionTask(key, *from_edges(network, whole_rows, pairs), script, listed=pairs)
    script = a_problem("inputs.from_column", columns[marks], **given)
    return CompletionTask(key, *from_column(network, columns[marks], whole_rows, pairs), script, listed=pairs)


def _from_list(url: UrlState, network: Network) -> CompletionTask:
    if (pairs := _pairs_file(url)) is None:
        raise InputError("Upload the list of known pairs in the sidebar.")
    script = a_problem("known_pairs", SAVED_PAIRS)
    return CompletionTask((network, pairs), *from_pair_list(network, pairs), script, listed=pairs)


def _pairs_file(url: UrlState) -> File | None:
    uploads = st.session_state.get(_UPLOADS, 0)

    def changed() -> None:
        url.touch()
        if file := st.session_state[f"pairs_file_{uploads}"]:
            try:
                url.update({PAIRS_FILE: storage.put_file(File(file.name, file.getvalue()))})
            except InputError as error:
                url.problems.append(str(error))
            st.session_state[_UPLOADS] = uploads + 1
            release_uploads()

    st.file_uploader("Pairs: source, target, present (1 or 0)", key=f"pairs_file_{uploads}", on_change=changed)
    if not (key := url.get_text(PAIRS_FILE)):
        return None
    if (pairs := storage.stored_file(key)) is None:
        url.problems.append("This server does not have this link's list of known pairs. Upload it again.")
        return None
    markup.aside(f"In use: {pairs.name}")
    st.button("Stop using it", on_click=url.forget, args=([PAIRS_FILE],), type="tertiary")
    url.gap = "A copied link cannot hold your list of known pairs. The workspace file does, so save that and share it."
    return pairs
