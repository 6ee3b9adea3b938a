"""The sidebar's controls for which labelled graph is shown."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from graphtron.errors import InputError
from graphtron.files.saved_graph import Scene
from graphtron.graphs import GENERATORS, Labels
from graphtron.settings import Choice
from graphtron.views import scenes
from graphtron.views.url_keys import (
    ALL_CLASSES,
    AMONG,
    EMPTY,
    FOCUS_KEYS,
    GENERATOR_KEYS,
    GIVEN,
    GRAPH,
    LABEL,
    LABEL_KEYS,
    NODE,
    ORDER,
    OWN_GRAPH_KEYS,
    OWN_ORDER,
    POSITIVE,
    SEQUENCE,
    STEP,
    TITLE,
    UNLABELLED,
    UNUSED,
    GraphKeys,
)
from ui.runtime.layouts import lay_out
from ui.sidebar import built_in_graphs
from ui.sidebar.label_choice import NO_CLASSES, Ask, choose_labels, choose_positive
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
_OUTDATED += (*FOCUS_KEYS, NODE, UNUSED, AMONG)


def choose_graph(
    url: UrlState,
    notices: Notices,
    opening: GraphKeys = OPENING,
    noise_in_sight: bool = False,
    classes: Literal["none", "two", "chosen", "all"] = "chosen",
    page_keys: tuple[str, ...] = (),
) -> Scene:
    """`opening` names the graph for a visitor who has chosen none. `classes` is how many the page works with.

    Another graph sends `page_keys` back to their defaults.
    """
    outdated = (*_OUTDATED, *page_keys)
    url.update(current_graph.news_for(url, outdated) or {})
    own = own_graphs.named_by(url, outdated)
    if url.peek(GRAPH) is None:
        url.update({key: text for key, text in opening.items() if url.peek(key) is None})
    options = own_graphs.options(own) | {name: generator.title for name, generator in GENERATORS.items()}
    about = "A generated graph, a real graph that comes with the app, or your own. Every page shows your choice."
    name = widget(
        url,
        Choice(GRAPH, "Graph", opening[GRAPH], about, options),
        f"labelled.{own and own.saved.title}",
        resets=outdated,
    )
    url.graph_actions = st.container(horizontal=True, key="graph_actions")
    with url.graph_actions:
        offer_opening(url, needs_classes=classes != "none")
        own_graphs.offer_undo(url, own)

    def ask(setting: Choice) -> Any:
        if setting.key == POSITIVE and classes == "all":  # The choice is kept for the other pages.
            url.get(setting)
            return ALL_CLASSES
        if classes == "none":
            return url.get(setting)
        return widget(url, setting, resets=(*EDIT_KEYS, *([POSITIVE, UNLABELLED] if setting.key == LABEL else [])))

    if own is None:
        settings = built_in_graphs.choose_settings(url, name, noise_in_sight=noise_in_sight)
        keys, scene = scenes.keys_of(name, settings), _built_in(url, notices, name, settings)
    else:
        keys, scene = own_graphs.use(url, own), _own(Notices() if classes == "none" else notices, own, ask)
    url.first_class = None
    if isinstance(scene.labels, Labels):
        url.first_class = scene.labels.classes[0]
        labels, notes = choose_positive(scene.labels, ask, needs_two=classes == "two")
        scene = replace(scene, labels=labels)
        notices.notes += notes
    by_default = keys == scenes.keys_of(opening[GRAPH], opening) and url.peek(POSITIVE) in (None, ALL_CLASSES)
    keys |= {key: text for key, text in url.in_use.items() if key in LABEL_KEYS}
    current_graph.showing(url, keys, by_default)
    if own is not None:
        own_graphs.update_card(scene, keys)
    if classes != "none":  # Such a page reads the listed edges in its own way, and has its own notes.
        notices.notes += [*scene.graph.notes, *scene.labels.notes]
    size, last_size = scene.graph.node_count, f"node_count.{url.page}"
    if st.session_state.get(last_size, size) != size and not url.just_opened:
        url.forget((*EDIT_KEYS, SEQUENCE))  # They name nodes by number, and the numbers have moved.
    if url.peek(ORDER.key) == GIVEN and url.peek(SEQUENCE) is None:
        url.forget([ORDER.key])
    st.session_state[last_size] = size
    return scene


def _built_in(url: UrlState, notices: Notices, name: str, settings: dict[str, Any]) -> Scene:
    try:
        scene = scenes.scene_of(name, settings, lay_out)
    except InputError as error:
        notices.problems.append(str(error))
        url.gap = "These settings do not give a graph. Correct them first."
        with suppress(InputError):
            return scenes.scene_of(name, dict(parse_qsl(url.get_text(_LAST_GOOD))), lay_out)
        return scenes.scene_of(name, {})
    url.set_aside(_LAST_GOOD, urlencode(scenes.keys_of(name, settings)))
    return scene


def _own(notices: Notices, own: OwnGraph, ask: Ask) -> Scene:
    labels, notes = choose_labels(own.saved, ask)
    notices.notes += notes
    if not labels.numbers.any():
        notices.notes.append(
            f"{NO_CLASSES} Choose a spectral split under “Classes from”, or paint labels in the editor."
        )
    return own.scene(labels, lay_out)
