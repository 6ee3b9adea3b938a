"""The best and worst orders of the current graph: at once on a small graph, and in the background otherwise."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from graphtron.cache import cached
from graphtron.files.saved_graph import Scene
from graphtron.graphs.labels import fingerprint
from graphtron.online.search import SECONDS, Goal
from graphtron.studies.bound.extremes import Extremes, FirstLook, Searched, first_look, searched
from graphtron.workspace.scripts import Script
from ui.runtime import tasks
from ui.state.url_state import UrlState
from ui.widgets import markup

TIME_LIMIT = replace(SECONDS, low=1.0, high=120.0)
TASK = "bound"  # The sections share one task, so that leaving a section stops its jobs.

Key = tuple[str, Goal, float]


class Section(NamedTuple):
    """A section reads its controls first, and draws once the link holds them."""

    draw: Callable[[Any], None]  # It takes the place for progress and Cancel, beside the tabs.
    script: Script


def with_extremes(
    url: UrlState, scene: Scene, seconds: float, goals: Iterable[Goal], draw: Callable[[Extremes], None], status: Any
) -> None:
    """Draw what is known now, and again as each longer search ends."""
    graph, labels = scene.graph, scene.labels
    digest = fingerprint(graph, labels.signs)
    cost = 0.2 * max(graph.node_count / 60, graph.edge_count / 300)
    first = tasks.start("first_look", {digest: partial(first_look, graph, labels)}, {digest: cost})
    if not first.done:
        tasks.stop(TASK)  # The last graph's searches would keep this one waiting.
        markup.sentence("Trying random and greedy orders on this graph…")
        with status:
            first.show_status(url, "quick searches")
        if first.done:
            url.rerun()
        return
    so_far = partial(_extremes, digest, scene, first.results[digest])
    quick = so_far({})
    unproved = sorted((goal for goal in goals if not quick.found[goal].optimal), key=lambda goal: not goal.worst)
    jobs = {(digest, goal, seconds): partial(searched, graph, labels, goal, seconds) for goal in unproved}
    task = tasks.start(TASK, jobs)
    task.show(lambda: draw(so_far(task.results)), "extremes")
    if jobs:
        with status:
            task.show_status(url, "searches")


def _extremes_key(digest: str, scene: Scene, look: FirstLook, results: Mapping[Key, Searched]) -> Hashable:
    return digest, frozenset((key, result.limit, hash(result.order.tobytes())) for key, result in results.items())


@cached(key=_extremes_key)
def _extremes(digest: str, scene: Scene, look: FirstLook, results: Mapping[Key, Searched]) -> Extremes:
    """Graphs that differ only in their names share an entry, so read names from the scene and not from its traces."""
    return Extremes.of(scene.graph, scene.labels, look, [(goal, each) for (_, goal, _), each in results.items()])
