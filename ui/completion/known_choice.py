"""The sidebar's controls for which pairs are known, and for how a method learns."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import streamlit as st

from graphtron.completion import Network, Options, Problem, Truth, known_nodes, known_rows, split
from graphtron.completion.learners.contract import COUNT, DECODING, ITERATIONS, LOSS, C
from graphtron.completion.splits import SHARE, SPLIT, SPLIT_SEED
from graphtron.errors import InputError
from graphtron.files.known import is_a_mark
from graphtron.files.source import File
from graphtron.settings import Choice
from graphtron.studies.knowledge import from_column, from_pair_list, scoring_note
from graphtron.workspace.scripts import Code, call
from ui import markup
from ui.completion.network_choice import PAIR_KEYS, Chosen
from ui.link import Link
from ui.notices import Notices
from ui.widgets import widget

_KNOWN = Choice(
    "known",
    "What you know",
    "all",
    "If you know the whole graph, part of it is hidden to test the method. Otherwise it predicts what you do not know.",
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
    {"score": "Are the whole truth: score", "ignore": "Are incomplete: ignore"},
)
_FROM_EDGES = "edges"
_NETWORK = Code("network")


class Design(NamedTuple):
    share: float
    by: str
    seed: int


class Task(NamedTuple):
    key: Hashable  # Equal keys are equal problems.
    problem: Problem
    truth: Truth | None
    recipe: str  # Python that makes the problem and its truth from `network`.
    seed: int = 0


def choose_design(link: Link) -> Design:
    return Design(*(widget(link, setting, resets=PAIR_KEYS) for setting in (SHARE, SPLIT, SPLIT_SEED)))


def choose_options(link: Link) -> Options:
    with st.expander("C, iterations and decoding"):
        return Options(**{setting.key: widget(link, setting) for setting in (C, ITERATIONS, DECODING, COUNT, LOSS)})


def choose_known(link: Link, chosen: Chosen) -> str:
    known: str = widget(link, _KNOWN, resets=PAIR_KEYS) if chosen.own else "all"
    return known


def choose_task(link: Link, notices: Notices, chosen: Chosen) -> Task:
    network, known = chosen.network, choose_known(link, chosen)
    if known != "all":
        try:
            task = _from_list(link, network) if known == "pairs" else _from_marks(link, network, known == "rows")
        except InputError as error:
            notices.problems.append(f"{error} Meanwhile a random part is hidden.")
        else:
            if task.truth is None or widget(link, _OTHER_EDGES) == "ignore":
                return task._replace(truth=None)
            notices.notes.append(f"{scoring_note(task.problem, task.truth)} If it is not, ignore them in the sidebar.")
            return task
    design = choose_design(link)
    recipe = call("completion.split", _NETWORK, **design._asdict())
    return Task((network, design), *split(network, *design), recipe, design.seed)


def _from_marks(link: Link, network: Network, whole_rows: bool) -> Task:
    columns = {f"column {name}": name for name, values in network.attributes.items() if is_a_mark(values)}
    options = {key: f"Marked 1 in {name}" for key, name in columns.items()}
    options[_FROM_EDGES] = "Those that name a link" if whole_rows else "Those in the edge list"
    # Any 0/1 attribute could be a mark, so only a telling name makes a column the default.
    telling = (
        key for key in columns if any(word in key.casefold() for word in ("observ", "known", "respond", "answer"))
    )
    setting = Choice(
        "marks", "Which nodes", next(telling, _FROM_EDGES), "A column of 1 and 0 in the node table.", options
    )
    marks = widget(link, setting, resets=PAIR_KEYS)
    if marks != _FROM_EDGES:
        recipe = call("knowledge.from_column", _NETWORK, columns[marks], whole_rows=whole_rows)
        return Task((network, whole_rows, marks), *from_column(network, columns[marks], whole_rows), recipe)
    active = network.edges.any(axis=1) if whole_rows else (network.edges | network.edges.T).any(axis=1)
    nodes = [network.nodes[node] for node in np.flatnonzero(active).tolist()]
    knowing = known_rows if whole_rows else known_nodes
    return Task(
        (network, whole_rows, marks), *knowing(network, nodes), call(f"completion.{knowing.__name__}", _NETWORK, nodes)
    )


def _from_list(link: Link, network: Network) -> Task:
    def changed() -> None:
        link.touch()
        st.session_state.pop("known_pairs", None)
        if file := st.session_state["pairs_file"]:  # Kept apart from the widget, which another page would clear.
            st.session_state["known_pairs"] = File(file.name, file.getvalue())

    st.file_uploader("Pairs: source, target, present (1 or 0)", key="pairs_file", on_change=changed)
    if "known_pairs" not in st.session_state:
        raise InputError("Upload the list of known pairs in the sidebar.")
    pairs: File = st.session_state["known_pairs"]
    markup.aside(f"In use: {pairs.name}")
    link.gap = "Neither a link nor a workspace holds your list of known pairs. Keep that file beside the workspace."
    return Task(
        (network, pairs), *from_pair_list(network, pairs), call("knowledge.from_pair_list", _NETWORK, pairs.name)
    )
