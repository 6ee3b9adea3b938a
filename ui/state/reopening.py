"""From a workspace file back to a page. Its named graph and order are used only if they still give what was saved."""

from contextlib import suppress
from typing import NoReturn

import numpy as np

from graphtron.errors import InputError
from graphtron.files.order_file import read_order
from graphtron.files.saved_graph import SavedGraph
from graphtron.files.source import File
from graphtron.graphs import GENERATORS
from graphtron.online.orders import ORDER_SEED, query_order
from graphtron.workspace.saved import Workspace
from ui import ROOT
from ui.sidebar import built_in_graphs
from ui.sidebar.label_choice import LABEL_KEYS
from ui.sidebar.learner_choice import LEARNER
from ui.sidebar.order_choice import ORDER, OWN, OWN_ORDER, SEQUENCE
from ui.state import own_graphs
from ui.state.current_graph import GRAPH
from ui.state.navigation import open_page, order_keys
from ui.state.url_state import PRESENT, UrlState
from ui.state.what_if import EDIT_KEYS, edit_keys

_SAVED_APART = (*own_graphs.NAMING_KEYS, *LABEL_KEYS, *EDIT_KEYS, SEQUENCE, PRESENT)


def settings_to_save(url: UrlState) -> dict[str, str]:
    return {key: text for key, text in url.in_use.items() if key not in _SAVED_APART}


def reopen(workspace: Workspace) -> NoReturn:
    from ui.completion.network_choice import GRAPH_KEYS

    page = workspace.page if workspace.page in {path.stem for path in (ROOT / "pages").glob("*.py")} else "player"
    keys = dict(workspace.settings)
    if not _is_built_in(workspace, page):
        kind = own_graphs.DRAWN if keys.get(GRAPH) == own_graphs.DRAWN else own_graphs.UPLOADED
        keys = {key: text for key, text in keys.items() if key not in (*GRAPH_KEYS, "seed")}
        keys |= own_graphs.keep(kind, workspace.saved).keys
    if workspace.order is not None and not _gives_the_order(workspace):
        keys = {key: text for key, text in keys.items() if key not in (OWN_ORDER.key, ORDER_SEED.key)}
        keys |= order_keys(workspace.order)
    if page == "player":
        keys |= {LEARNER.key: workspace.learner} | edit_keys(workspace.edits, workspace.graph.node_count)
    open_page(page, keys)


def _is_built_in(workspace: Workspace, page: str) -> bool:
    from ui.completion.network_choice import LABELLED, built_in_network

    name = workspace.settings.get(GRAPH, "")
    with suppress(InputError):
        if UrlState.of(page) is UrlState.of("completion") and not name.startswith(LABELLED):
            return _same(built_in_network(name, workspace.settings), workspace.saved)
        if (name := name.removeprefix(LABELLED)) in GENERATORS:
            scene = built_in_graphs.scene_of(name, built_in_graphs.settings_from(name, workspace.settings))
            return _same(scene.saved, workspace.saved)
    return False


def _same(made: SavedGraph, saved: SavedGraph) -> bool:
    return made.to_record() == saved.to_record()


def _gives_the_order(workspace: Workspace) -> bool:
    settings, graph = workspace.settings, workspace.graph
    with suppress(InputError):
        name = settings.get(ORDER.key, "")
        typed = File("", settings.get(OWN_ORDER.key, "").encode("utf-8-sig"))
        seed = ORDER_SEED.check(settings.get(ORDER_SEED.key, ORDER_SEED.default))
        asked = query_order(graph, workspace.labels.signs, read_order(typed, graph) if name == OWN else name, seed)
        return np.array_equal(asked, workspace.order or ())
    return False
