"""The sidebar's controls for which graph is completed."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from graphtron.cache import cached
from graphtron.completion import Network
from graphtron.completion.generators import NETWORKS, NODES
from graphtron.completion.network import check_size
from graphtron.errors import InputError
from graphtron.files.saved_graph import Scene
from graphtron.graphs import GENERATORS
from graphtron.graphs.generators import SEED
from graphtron.phrases import counted
from graphtron.settings import Choice, Choices
from graphtron.views import scenes
from graphtron.views.networks import SETTING_KEYS, generated
from graphtron.views.url_keys import GRAPH, LABEL_KEYS, LABELLED, OWN_GRAPH_KEYS, PAIRS_FILE, TITLE
from graphtron.workspace.networks import network_from_saved
from ui.completion.direction_choice import DIRECTION, choose_direction
from ui.runtime.layouts import lay_out
from ui.sidebar import built_in_graphs
from ui.sidebar.open_dialog import offer_opening
from ui.state import current_graph, own_graphs
from ui.state.own_graphs import OwnGraph
from ui.state.url_state import UrlState
from ui.widgets.controls import widget
from ui.widgets.notices import Notices

PAIR_KEYS = ("source", "target")
IGNORE = Choices("ignore", "Columns to ignore", (), "No method learns from these.", {})
CATEGORIES = Choices("categories", "Columns that are categories", (), "Their numbers are codes, not quantities.", {})
_OPENING = "clustered"
_OPENING_NODES = replace(NODES, default=60)  # Small enough to see each cell, and to learn at once.
_ABOUT_DIRECTION = "Whether a row from A to B also says that B links to A."
_OUTDATED = (
    *SETTING_KEYS,
    *OWN_GRAPH_KEYS,
    TITLE,
    *LABEL_KEYS,
    PAIRS_FILE,
    DIRECTION,
    IGNORE.key,
    CATEGORIES.key,
    "known",
    "marks",
    "others",
    *PAIR_KEYS,
)
_ONLY_LABELS = (
    "These nodes have no attributes except their label. The generated graphs on this page have more attributes to "
    "learn from."
)


@dataclass(frozen=True)
class Chosen:
    name: str
    title: str
    about: str
    network: Network
    settings: dict[str, Any] = field(default_factory=dict)  # Of one of this page's generators.
    saved: Scene | None = None  # Of any other graph.
    own: bool = False
    ignored: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)

    @property
    def facts(self) -> str:
        network = self.network
        edges = counted(network.edge_count, "arc" if network.directed else "undirected edge")
        return f"{counted(len(network.nodes), 'node')} · {edges} · {counted(len(network.attributes), 'attribute')}"


def choose_network(url: UrlState, notices: Notices) -> Chosen:
    if news := current_graph.news_for(url, _OUTDATED):
        url.update({**news, GRAPH: LABELLED + news[GRAPH]} if news[GRAPH] in GENERATORS else news)
    own = own_graphs.named_by(url, _OUTDATED)
    try:
        _check_fits(url, own)
    except InputError as error:
        url.forget((GRAPH, *_OUTDATED))
        notices.problems.append(f"{error} {NETWORKS[_OPENING].title} is shown instead.")
        own = None
    # The number of nodes carries over from one of this page's generators to the next.
    resets = [key for key in _OUTDATED if key != NODES.key or url.peek(GRAPH) not in NETWORKS]
    name = widget(url, _graph_setting(url, own), f"completion.{own and own.saved.title}", resets)
    url.graph_actions = st.container(horizontal=True, key="graph_actions")
    with url.graph_actions:
        offer_opening(url, needs_classes=False)
        own_graphs.offer_undo(url, own)
    if name in NETWORKS:
        url.graph_keys = current_graph.chosen()  # Heard of, and passed over.
        chosen = _generated(url, name)
    else:
        chosen = _labelled(url, name.removeprefix(LABELLED)) if own is None else _own(url, notices, own)
        if list(chosen.network.attributes) == ["label"]:
            notices.notes.append(_ONLY_LABELS)
    notices.notes += chosen.network.notes
    return chosen


def _check_fits(url: UrlState, own: OwnGraph | None) -> None:
    name = (url.peek(GRAPH) or "").partition(LABELLED)[2]
    if own is not None:
        check_size(own.saved.graph.node_count)
    elif name in GENERATORS:
        texts = {key: text for key in (*SETTING_KEYS, SEED.key) if (text := url.peek(key)) is not None}
        check_size(scenes.graph_of(name, scenes.settings_from(name, texts)).node_count)


def _graph_setting(url: UrlState, own: OwnGraph | None) -> Choice:
    in_sight = (url.peek(GRAPH) or "").partition(LABELLED)[2], (current_graph.chosen() or {}).get(GRAPH)
    labelled = {LABELLED + name: f"{scenes.title_of(name)}, labelled" for name in GENERATORS if name in in_sight}
    options = own_graphs.options(own) | labelled | {name: generator.title for name, generator in NETWORKS.items()}
    about = "The graph that you chose on another page, or one whose nodes have attributes to learn from."
    return Choice(GRAPH, "Graph", _OPENING, about, options)


def _generated(url: UrlState, name: str) -> Chosen:
    generator = NETWORKS[name]
    with st.expander("Graph settings"):
        declared = [_OPENING_NODES if setting is NODES else setting for setting in (*generator.settings, SEED)]
        settings = {setting.key: widget(url, setting, f"completion.{name}", PAIR_KEYS) for setting in declared}
    return Chosen(name, generator.title, generator.summary, generated(name, settings), settings)


def _labelled(url: UrlState, name: str) -> Chosen:
    settings = built_in_graphs.choose_settings(url, name, PAIR_KEYS)
    current_graph.showing(url, scenes.keys_of(name, settings))
    scene = scenes.scene_of(name, settings, lay_out)
    return Chosen(LABELLED + name, scene.title, scene.about, _labelled_network(name, settings), saved=scene)


@cached(key=scenes.cache_key)
def _labelled_network(name: str, settings: dict[str, Any]) -> Network:
    scene = scenes.scene_of(name, settings)
    return replace(network_from_saved(scene), title=scene.described)


def _own(url: UrlState, notices: Notices, own: OwnGraph) -> Chosen:
    # This page uses no labels, but the next may.
    entry = own_graphs.entry_of(own_graphs.short_name(own.text))
    label_keys = {key: text for key, text in (entry.keys if entry else {}).items() if key in LABEL_KEYS}
    label_keys |= {key: text for key in LABEL_KEYS if (text := url.peek(key))}
    current_graph.showing(url, own_graphs.use(url, own) | label_keys)
    saved = own.saved
    columns = {str(number): name for number, name in enumerate(saved.arcs.attributes, start=1)}
    with st.expander("Graph settings"):
        directed = choose_direction(url, notices, saved, saved.directed, _ABOUT_DIRECTION, resets=PAIR_KEYS)
        ignored, coded = (
            [columns[at] for at in widget(url, replace(each, options=columns))] for each in (IGNORE, CATEGORIES)
        )
    coded = [name for name in coded if name not in ignored]
    network = _own_network(saved, directed, tuple(ignored), tuple(coded))
    return Chosen(own.kind, saved.title, own.about, network, saved=saved, own=True, ignored=ignored, categories=coded)


@cached()
def _own_network(saved: Scene, directed: bool, ignored: tuple[str, ...], coded: tuple[str, ...]) -> Network:
    """The same settings must give the same object, since it is part of each result's key."""
    return network_from_saved(saved, directed).without(ignored).with_categories(coded)
