"""What the pages with a labelled graph have to take away."""

from collections.abc import Callable, Hashable, Sequence

from graphtron.files.saved_graph import Scene
from graphtron.graphs import Labeling
from graphtron.online import Trace
from graphtron.online.learners import GRAPHTRON
from graphtron.online.orders import query_order
from graphtron.online.what_if import WhatIf
from graphtron.workspace import scripts
from graphtron.workspace.graph_tables import run_tables
from graphtron.workspace.saved import Workspace
from ui.sharing.offer import Download, Offer, script_download, workspace_name
from ui.sharing.offline_player import offline_player

_NO_EDITS = WhatIf()


def run_offer(scene: Scene, trace: Trace, order: str | list[Hashable], seed: int, edits: WhatIf = _NO_EDITS) -> Offer:
    def workspace(saved: Scene) -> Workspace:
        asked = query_order(scene.graph, scene.labels.signs, order, seed)
        return Workspace(saved, tuple(asked.tolist()), edits, trace.learner)

    edited = edits != _NO_EDITS
    stored = not _is_small(scene) and (edited or scene.settings is None or not isinstance(order, str))

    def script(step: int) -> str:
        figures = scripts.run_figures(min(step, len(trace)), trace.learner == GRAPHTRON)
        if stored:
            return scripts.script(["import graphtron"], scripts.stored_run(workspace_name(scene.title)) + figures)
        asked = [step.node for step in trace] if edited else order
        return _script(
            scene, trace.labels if edits.flips else None, scripts.a_run(asked, seed, trace.learner) + figures
        )

    page = Download(
        "Player as HTML",
        "One file for a course page. It needs no server and no network.",
        ".html",
        lambda step: offline_player(scene, trace, edits, step),
    )
    downloads = [page, script_download(stored, script)]
    return Offer(scene.title, lambda: scene, workspace, lambda: run_tables(trace, scene.positions), downloads)


def scene_offer(scene: Scene, figures: Callable[[], Sequence[str]]) -> Offer:
    """For a page with no single run. `figures` gives the script's lines that go on from `graph` and `labels`."""
    stored = scene.settings is None and not _is_small(scene)
    script = script_download(stored, lambda _: _script(scene, None, figures()))
    return Offer(scene.title, lambda: scene, downloads=[script])


def _is_small(scene: Scene) -> bool:
    return scene.graph.node_count + scene.graph.edge_count <= scripts.MOST_MARKS_INLINE


def _script(scene: Scene, other_labels: Labeling | None, lines: Sequence[str]) -> str:
    imports = ["import graphtron"] + ["from graphtron import studies"] * any("studies." in line for line in lines)
    if scene.settings is not None and other_labels is None:
        graph = scripts.built_in_graph(scene.source, scene.settings)
    elif _is_small(scene):
        graph = scripts.inline_graph(scene.graph, other_labels or scene.labels)
        imports.append("import networkx")
    else:
        graph = scripts.stored_graph(workspace_name(scene.title))
    return scripts.script(imports, [*graph, *lines])
