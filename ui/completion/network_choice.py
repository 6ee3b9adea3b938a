"""The sidebar's controls for which graph is completed."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from graphtron.completion import Network, generate_network
from graphtron.completion.generators import NETWORKS, NODES
from graphtron.completion.network import check_size
from graphtron.files import read_arcs
from graphtron.graphs import Arcs
from graphtron.graphs.generators import SEED
from graphtron.phrases import counted
from graphtron.settings import Choice, Choices
from ui.link import Link
from ui.notices import Notices
from ui.upload import ABOUT, UPLOADED, Files, drop_missing_upload, upload_controls
from ui.widgets import widget

PAIR_KEYS = ("source", "target")
_OPENING_NODES = replace(NODES, default=60)  # Small enough to see each cell, and to learn at once.
_DIRECTION = Choice(
    "direction",
    "Each row is",
    "arc",
    "Whether a row from A to B also says that B links to A.",
    {"arc": "An arc from source to target", "edge": "An undirected edge"},
)
_KEYS_OF_ONE_GRAPH = (
    *(setting.key for generator in NETWORKS.values() for setting in generator.settings if setting is not NODES),
    *(_DIRECTION.key, "ignore", "known", "marks", "others", *PAIR_KEYS),
)


@dataclass(frozen=True)
class Chosen:
    name: str
    title: str
    about: str
    network: Network
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def facts(self) -> str:
        network = self.network
        edges = counted(network.edge_count, "arc" if network.directed else "undirected edge")
        return f"{counted(len(network.nodes), 'node')} · {edges} · {counted(len(network.attributes), 'attribute')}"


@dataclass
class _Upload:
    name: str
    arcs: Arcs
    # The same settings must give the same object, since results are kept by it.
    networks: dict[Any, Network] = field(default_factory=dict)


def choose_network(link: Link, notices: Notices) -> Chosen:
    def accept(files: Files) -> None:
        arcs = read_arcs(files.edges, files.nodes)
        check_size(len(arcs.nodes))
        st.session_state["network_upload"] = _Upload(files.edges.name, arcs)
        link.forget(_KEYS_OF_ONE_GRAPH)
        link.set(_graph_setting(), UPLOADED)

    upload: _Upload | None = st.session_state.get("network_upload")
    if upload is None:
        drop_missing_upload(link, _KEYS_OF_ONE_GRAPH)
    name = widget(link, _graph_setting(), "completion", resets=_KEYS_OF_ONE_GRAPH)
    chosen = _uploaded(link, upload) if upload and name == UPLOADED else _generated(link, name)
    hint = "CSV files with headers. Attributes may be numbers, words or blank."
    upload_controls(link, notices, "completion_files", ("Edges: source, target", "Nodes: id, attributes"), hint, accept)
    notices.notes += chosen.network.notes
    return chosen


def _graph_setting() -> Choice:
    options = {name: generator.title for name, generator in NETWORKS.items()}
    if upload := st.session_state.get("network_upload"):
        options = {UPLOADED: f"Uploaded: {upload.name}", **options}
    return Choice("graph", "Graph", "clustered", "A graph whose nodes have attributes to learn from.", options)


def _generated(link: Link, name: str) -> Chosen:
    generator = NETWORKS[name]
    with st.expander("Graph settings"):
        declared = [_OPENING_NODES if setting is NODES else setting for setting in (*generator.settings, SEED)]
        settings = {setting.key: widget(link, setting, f"completion.{name}", PAIR_KEYS) for setting in declared}
    return Chosen(name, generator.title, generator.summary, generated(name, settings), settings)


@st.cache_resource(max_entries=64, show_spinner=False)
def generated(name: str, settings: dict[str, Any]) -> Network:
    return generate_network(name, **settings)


def _uploaded(link: Link, upload: _Upload) -> Chosen:
    columns = {str(number): name for number, name in enumerate(upload.arcs.attributes, start=1)}
    with st.expander("Graph settings"):
        direction = widget(link, _DIRECTION, resets=PAIR_KEYS)
        ignored = widget(link, Choices("ignore", "Columns to ignore", (), "No method learns from these.", columns))
    if (direction, ignored) not in upload.networks:
        network = Network.from_arcs(upload.arcs, directed=direction == "arc")
        upload.networks = {(direction, ignored): network.without(columns[number] for number in ignored)}
    return Chosen(UPLOADED, upload.name, ABOUT, upload.networks[direction, ignored])
