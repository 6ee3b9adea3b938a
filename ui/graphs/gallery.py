"""The gallery's Python side: a click on a card makes its graph the current one. Yours can be renamed and deleted."""

from typing import Any

import streamlit as st

from graphtron.errors import InputError
from graphtron.files.saved_graph import Scene
from graphtron.graphs import GENERATORS
from graphtron.views.gallery import gallery_payload
from graphtron.views.scenes import keys_of
from graphtron.views.url_keys import GRAPH, TITLE
from graphtron.workspace.store import Entry
from ui.sidebar.graph_choice import OPENING
from ui.state import current_graph, own_graphs, storage
from ui.state.url_state import UrlState
from ui.widgets.components import mount_with_inbox


def show_gallery(url: UrlState, scene: Scene | None) -> None:
    def asked(request: dict[str, Any]) -> None:
        url.touch()
        if request["id"] in GENERATORS:
            current_graph.switch_to(url, keys_of(request["id"], {}))
        elif entry := next((each for each in own_graphs.yours() if each.id == request["id"]), None):
            try:
                _act(url, entry, request)
            except InputError as error:
                url.problems.append(str(error))

    entries, current = own_graphs.yours(), ""
    if scene is not None:
        current = next((entry.id for entry in entries if own_graphs.is_shown(entry, url)), scene.source[:100])
    cards = [{"id": entry.id, "title": entry.title, **entry.card} for entry in entries]
    with st.spinner("Drawing the gallery…"):
        data = gallery_payload(current, cards, storage.where_it_is_kept())
    mount_with_inbox("gallery", data, "pick", asked)


def _act(url: UrlState, entry: Entry, request: dict[str, Any]) -> None:
    if request["action"] == "open":
        current_graph.switch_to(url, entry.keys)
    elif request["action"] == "rename":
        title = own_graphs.rename(entry, str(request["title"])).title
        if own_graphs.is_shown(entry, url):
            url.update({TITLE: title})
    else:
        own_graphs.delete(entry)
        if own_graphs.is_shown(entry, url):
            current_graph.switch_to(url, keys_of(OPENING[GRAPH], {}))
