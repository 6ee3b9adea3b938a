"""The sidebar's controls for which labelled graph is shown."""

from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from graphtron.errors import InputError
from graphtron.files.saved_graph import Scene
from graphtron.graphs import GENERATORS
from graphtron.settings import Choice
from graphtron.views import scenes
from graphtron.views.url_keys import (
    EMPTY,
    GENERATOR_KEYS,
    GIVEN,
    GRAPH,
    LABEL,
    LABEL_KEYS,
    ORDER,
    OWN_GRAPH_KEYS,
    OWN_ORDER,
    POSITIVE,
    SEQUENCE,
    STEP,
    TITLE,
    UNLABELLED,
    GraphKeys,
)
from ui.runtime.layouts import lay_out
from ui.sidebar import built_in_graphs
from ui.sidebar.label_choice import NO_CLASSES, choose_labels
from ui.sidebar.open_dialog import offer_opening
from ui.sidebar.order_choice import LAST_GOOD_ORDER
from ui.state import current_graph, own_graphs
from ui.state.own_graphs import OwnGraph
from ui.state.url_state import UrlState
from ui.state.what_if import EDIT_KEYS
from ui.widgets.controls import widget
from ui.widgets.notices import Notices

OPENING = {GRAPH: "joined-cliques"}
_LAST_GOOD = "last_good"  # The settings of the graph on screen, while the chosen ones give none.
GRAPH_KEYS = (*GENERATOR_KEYS, *OWN_GRAPH_KEYS, TITLE, *LABEL_KEYS)
# What a different graph makes meaningless.
_OUTDATED = (*GRAPH_KEYS, *EDIT_KEYS, OWN_ORDER, LAST_GOOD_ORDER, SEQUENCE, STEP, EMPTY, _LAST_GOOD)


def choose_graph(url: UrlState, notices: Notices, opening: GraphKeys = OPENING, noise_in_sight: bool = False) -> Scene:
    """`opening` names the graph for a visitor who has chosen none."""
    url.update(current_graph.news_for(url, _OUTDATED) or {})
    own = own_graphs.named_by(url, _OUTDATED)
    if url.peek(GRAPH) is None:
        url.update({key: text for key, text in opening.items() if url.peek(key) is None})
    options = own_graphs.options(own) | {name: generator.title for name, generator in GENERATORS.items()}
    about = "A generated graph, a real graph that comes with the app, or your own. Every page shows your choice."
    name = widget(
        url,
        Choice(GRAPH, "Graph", opening[GRAPH], about, options),
        f"labelled.{own and own.saved.title}",
        resets=_OUTDATED,
    )
    with st.container(horizontal=True, key="graph_actions"):
        offer_opening(url)
        own_graphs.offer_undo(url, own)

    if own is None:
        settings = built_in_graphs.choose_settings(url, name, noise_in_sight=noise_in_sight)
        scene = _built_in(url, notices, name, settings, opening)
    else:
        scene = _own(url, notices, own)
    notices.notes += [*scene.graph.notes, *scene.labels.notes]
    size, last_size = scene.graph.node_count, f"node_count.{url.page}"
    if st.session_state.get(last_size, size) != size and not url.just_opened:
        url.forget((*EDIT_KEYS, SEQUENCE))  # They name nodes by number, and the numbers have moved.
    if url.peek(ORDER.key) == GIVEN and url.peek(SEQUENCE) is None:
        url.forget([ORDER.key])
    st.session_state[last_size] = size
    return scene


def _built_in(url: UrlState, notices: Notices, name: str, settings: dict[str, Any], opening: GraphKeys) -> Scene:
    keys = scenes.keys_of(name, settings)
    current_graph.showing(url, keys, by_default=keys == scenes.keys_of(opening[GRAPH], opening))
    try:
        scene = scenes.scene_of(name, settings, lay_out)
    except InputError as error:
        notices.problems.append(str(error))
        url.gap = "These settings do not give a graph. Correct them first."
        with suppress(InputError):
            return scenes.scene_of(name, dict(parse_qsl(url.get_text(_LAST_GOOD))), lay_out)
        return scenes.scene_of(name, {})
    url.set_aside(_LAST_GOOD, urlencode(keys))
    return scene


def _own(url: UrlState, notices: Notices, own: OwnGraph) -> Scene:
    def ask(setting: Choice) -> str:
        value: str = widget(
            url, setting, resets=(*EDIT_KEYS, *([POSITIVE, UNLABELLED] if setting.key == LABEL else []))
        )
        return value

    keys = own_graphs.use(url, own)
    saved = own.saved
    labels, notes = choose_labels(saved, ask)
    notices.notes += notes
    if not labels.signs.any():
        notices.notes.append(
            f"{NO_CLASSES} Choose a spectral split under “Classes from”, or paint labels in the editor."
        )
    keys |= {key: text for key, text in url.in_use.items() if key in LABEL_KEYS}
    current_graph.showing(url, keys)
    scene = own.scene(labels, lay_out)
    own_graphs.update_card(scene, keys)
    return scene
