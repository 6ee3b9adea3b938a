"""The gallery's Python side: a click on a card makes its graph the current one."""

import hashlib

import streamlit as st

from graphtron.files.saved_graph import Scene
from graphtron.graphs import GENERATORS
from graphtron.views.gallery import gallery_payload
from graphtron.views.scenes import keys_of
from ui.sidebar.label_choice import labels_named_by
from ui.state import current_graph, own_graphs
from ui.state.url_state import UrlState
from ui.widgets.components import mount

_KEY = "gallery"


def show_gallery(url: UrlState, scene: Scene) -> None:
    recent = {_card_id(own.text): (own, keys) for own, keys in reversed(own_graphs.recent().items())}

    def picked() -> None:
        pick = st.session_state[_KEY].pick
        if pick in GENERATORS:
            current_graph.switch_to(url, keys_of(pick, {}))
        elif pick in recent:
            own, _ = recent[pick]
            current_graph.switch_to(url, own_graphs.recent().get(own, own.keys))

    with st.spinner("Drawing the gallery…"):
        yours = {name: own.scene(labels_named_by(keys, own.saved)) for name, (own, keys) in recent.items()}
        data = gallery_payload(scene.source if scene.is_built_in else _card_id(scene.source), yours)
    mount("gallery", key=_KEY, data=data, on_pick_change=picked)


def _card_id(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
