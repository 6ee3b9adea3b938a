"""The sidebar's controls for which labelled graph is shown."""

from typing import Any

import streamlit as st

from graphtron.errors import InputError
from graphtron.graphs import GENERATORS
from graphtron.settings import Choice
from ui import built_in_graphs, current_graph, own_graphs
from ui.current_graph import GRAPH, GraphKeys
from ui.label_choice import LABEL, LABEL_KEYS, NO_CLASSES, POSITIVE, UNLABELLED, choose_labels
from ui.link import STEP, Link
from ui.notices import Notices
from ui.open_dialog import offer_opening
from ui.order_choice import GIVEN, ORDER, OWN_ORDER, SEQUENCE
from ui.own_graphs import OwnGraph
from ui.scene import Scene
from ui.what_if import EDIT_KEYS
from ui.widgets import widget

OPENING = {GRAPH: "joined-cliques"}
GRAPH_KEYS = (*built_in_graphs.SETTING_KEYS, *own_graphs.NAMING_KEYS, *LABEL_KEYS)
_OUTDATED = (*GRAPH_KEYS, *EDIT_KEYS, OWN_ORDER.key, SEQUENCE, STEP)  # What a different graph makes meaningless.


def choose_graph(link: Link, notices: Notices, opening: GraphKeys = OPENING, noise_in_sight: bool = False) -> Scene:
    """`opening` names the graph for a visitor who has chosen none."""
    link.update(current_graph.news_for(link, _OUTDATED) or {})
    own = own_graphs.named_by(link, _OUTDATED)
    if link.peek(GRAPH) is None:
        link.update({key: text for key, text in opening.items() if link.peek(key) is None})
    options = own_graphs.options() | {name: generator.title for name, generator in GENERATORS.items()}
    about = "Generated graphs, real ones that need no download, and your own. Every page shows the one you choose."
    name = widget(
        link,
        Choice(GRAPH, "Graph", opening[GRAPH], about, options),
        f"labelled.{own and own.saved.title}",
        resets=_OUTDATED,
    )
    with st.container(horizontal=True, key="graph_actions"):
        offer_opening(link)
        own_graphs.offer_undo(link, own)

    last_key = f"last_scene.{link.page}"
    if own is None:
        settings = built_in_graphs.choose_settings(link, name, noise_in_sight=noise_in_sight)
        scene = _built_in(link, notices, name, settings, opening, st.session_state.get(last_key))
    else:
        scene = _own(link, notices, own)
    notices.notes += [*scene.graph.notes, *scene.labels.notes]
    if st.session_state.get(last_key, scene).graph.node_count != scene.graph.node_count and not link.just_opened:
        link.forget((*EDIT_KEYS, SEQUENCE))  # They name nodes by number, and the numbers have moved.
    if link.peek(ORDER.key) == GIVEN and link.peek(SEQUENCE) is None:
        link.forget([ORDER.key])
    st.session_state[last_key] = scene
    return scene


def _built_in(
    link: Link, notices: Notices, name: str, settings: dict[str, Any], opening: GraphKeys, last: Scene | None
) -> Scene:
    keys = built_in_graphs.keys_of(name, settings)
    current_graph.showing(link, keys, by_default=keys == built_in_graphs.keys_of(opening[GRAPH], opening))
    try:
        return built_in_graphs.scene_of(name, settings)
    except InputError as error:
        notices.problems.append(str(error))
        link.gap = "These settings make no graph. Mend them first."
        return last or built_in_graphs.scene_of(name, built_in_graphs.settings_from(name, {}))


def _own(link: Link, notices: Notices, own: OwnGraph) -> Scene:
    def ask(setting: Choice) -> str:
        value: str = widget(
            link, setting, resets=(*EDIT_KEYS, *([POSITIVE, UNLABELLED] if setting.key == LABEL else []))
        )
        return value

    own_graphs.use(link, own)
    saved = own.saved
    labels, notes = choose_labels(saved, ask)
    notices.notes += notes
    if not labels.signs.any():
        notices.notes.append(f"{NO_CLASSES} Take a spectral split under Classes from, or paint labels on Graphs.")
    keys = own.keys | {key: text for key, text in link.in_use.items() if key in LABEL_KEYS}
    current_graph.showing(link, own_graphs.shelve(own, keys))
    return Scene(own.text, saved.title, own.about, saved.graph, labels, own.positions, original=saved)
