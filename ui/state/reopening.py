"""From a workspace file back to a page. Its named graph and order are used only if they still give what was saved."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from graphtron.completion.generators import NETWORKS
from graphtron.errors import InputError, look_up
from graphtron.files.order_file import read_order
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.files.spreadsheet import spreadsheet_csv
from graphtron.graphs import GENERATORS
from graphtron.graphs.generators import SEED
from graphtron.online.orders import ORDER_SEED, query_order
from graphtron.views import networks, scenes
from graphtron.views.url_keys import (
    DRAWN,
    GRAPH,
    LABELLED,
    LEARNER,
    ORDER,
    OWN_GRAPH_KEYS,
    OWN_ORDER,
    PAIRS_FILE,
    UPLOADED,
    order_keys,
)
from graphtron.workspace.networks import saved_network
from graphtron.workspace.saved import Workspace
from ui import ROOT
from ui.state import own_graphs, storage
from ui.state.url_state import UrlState
from ui.state.what_if import edit_keys


def reopened(url: UrlState, workspace: Workspace, packed: bytes) -> tuple[str, dict[str, str]]:
    """The page and its keys. `packed` is the workspace's graph as the store keeps it."""
    page = workspace.page if workspace.page in {path.stem for path in (ROOT / "pages").glob("*.py")} else "player"
    keys = dict(workspace.settings)
    if not _is_built_in(workspace, page):
        kind = DRAWN if keys.get(GRAPH) == DRAWN else UPLOADED
        keys = {key: text for key, text in keys.items() if key not in (*networks.SETTING_KEYS, *OWN_GRAPH_KEYS, "seed")}
        own = own_graphs.named(kind, workspace.saved, packed)
        own_graphs.keep(url, own, own.keys)
        keys |= own.keys
    if workspace.order is not None and not _gives_the_order(workspace):
        keys = {key: text for key, text in keys.items() if key not in (OWN_ORDER, ORDER_SEED.key)}
        keys |= order_keys(workspace.order)
    if workspace.known_pairs:
        rows = ((str(source), str(target), int(present)) for (source, target), present in workspace.pairs().items())
        table = spreadsheet_csv(("source", "target", "present"), rows)
        keys[PAIRS_FILE] = storage.put_file(File("known-pairs.csv", table))
    if page == "player":
        keys |= {LEARNER.key: workspace.learner} | edit_keys(workspace.edits, workspace.graph.node_count)
    return page, keys


def _is_built_in(workspace: Workspace, page: str) -> bool:
    name = workspace.settings.get(GRAPH, "")
    with suppress(InputError):
        if UrlState.of(page) is UrlState.of("completion") and not name.startswith(LABELLED):
            return _same(_generated_network(name, workspace.settings), workspace.saved)
        if (name := name.removeprefix(LABELLED)) in GENERATORS:
            return _same(scenes.scene_of(name, workspace.settings), workspace.saved)
    return False


def _generated_network(name: str, texts: Mapping[str, str]) -> Scene:
    generator = look_up(NETWORKS, name, "graph")
    settings = {each.key: each.check(texts.get(each.key, each.default)) for each in (*generator.settings, SEED)}
    return saved_network(networks.generated(name, settings), generator.title)


def _same(made: Scene, saved: Scene) -> bool:
    """Positions need only be close: another processor rounds a layout differently."""
    ours, theirs = made.to_record(), saved.to_record()
    if (a := ours.positions) and (b := theirs.positions) and len(a.x) == len(b.x) and a.stretch == b.stretch:
        ours.positions = b if np.allclose([a.x, a.y], [b.x, b.y], atol=1e-6) else a
    return ours == theirs


def _gives_the_order(workspace: Workspace) -> bool:
    settings, graph = workspace.settings, workspace.graph
    with suppress(InputError):
        name = settings.get(ORDER.key, "")
        typed = File("", settings.get(OWN_ORDER, "").encode("utf-8-sig"))
        seed = ORDER_SEED.check(settings.get(ORDER_SEED.key, ORDER_SEED.default))
        asked = query_order(
            graph, workspace.labels.numbers, read_order(typed, graph) if name == OWN_ORDER else name, seed
        )
        return np.array_equal(asked, workspace.order or ())
    return False
