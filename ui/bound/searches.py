"""The best and worst orders of the current graph: at once on a small graph, and in the background otherwise."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from graphtron.files.saved_graph import Scene
from graphtron.graphs.labels import fingerprint
from graphtron.jobs import Batch
from graphtron.online.search import SECONDS, Goal
from graphtron.studies.bound.extremes import Extremes, FirstLook, Searched, first_look, searched
from ui.bound.work import Work
from ui.runtime.cache import kept
from ui.runtime.tasks import while_running
from ui.widgets import markup

TIME_LIMIT = replace(SECONDS, low=1.0, high=120.0)
_LOOK = "bound_look"
_MOST_NODES_AT_ONCE, _MOST_EDGES_AT_ONCE = 60, 300  # Up to a fifth of a second.

Key = tuple[str, Goal, float]


@dataclass(frozen=True)
class _Searches:
    scene: Scene
    digest: str
    look: FirstLook
    batch: Batch[Key, Searched]

    def so_far(self) -> Extremes:
        return _extremes(self.digest, self.scene, self.look, self.batch.results)


def with_extremes(
    work: Work, scene: Scene, seconds: float, draw: Callable[[Extremes], None], goals: Iterable[Goal]
) -> None:
    """Draw what is known now, and again as each longer search ends."""
    digest = fingerprint(scene.graph, scene.labels.signs)
    if (look := _first_look(work, scene, digest)) is None:
        return
    quick = _extremes(digest, scene, look, {})
    unproved = sorted((goal for goal in goals if not quick.found[goal].optimal), key=lambda goal: not goal.worst)
    jobs = {(digest, goal, seconds): partial(searched, scene.graph, scene.labels, goal, seconds) for goal in unproved}
    searches = _Searches(scene, digest, look, work.start(jobs))
    while_running(searches.batch, lambda: draw(searches.so_far()), "extremes")
    if jobs:
        work.report(searches.batch, "searches")


def _first_look(work: Work, scene: Scene, digest: str) -> FirstLook | None:
    if scene.graph.node_count <= _MOST_NODES_AT_ONCE and scene.graph.edge_count <= _MOST_EDGES_AT_ONCE:
        return _look_now(digest, scene)
    batch = work.start({digest: partial(first_look, scene.graph, scene.labels)}, _LOOK)
    if digest in batch.results:
        return batch.results[digest]
    work.stop()  # The last graph's searches would keep this one waiting.
    markup.sentence("Trying random and greedy orders on this graph…")
    work.report(batch, "first looks", _LOOK)
    if digest in batch.results:
        work.url.rerun()
    return None


@st.cache_resource(max_entries=64, show_spinner=False)
def _look_now(digest: str, _scene: Scene) -> FirstLook:
    return first_look(_scene.graph, _scene.labels)


def _extremes_key(digest: str, scene: Scene, look: FirstLook, results: Mapping[Key, Searched]) -> Hashable:
    return digest, frozenset((key, result.limit, hash(result.order.tobytes())) for key, result in results.items())


@kept(megabytes=32, key=_extremes_key)
def _extremes(digest: str, scene: Scene, look: FirstLook, results: Mapping[Key, Searched]) -> Extremes:
    """Graphs that differ only in their names share an entry, so read names from the scene and not from its traces."""
    return Extremes.of(scene.graph, scene.labels, look, [(goal, each) for (_, goal, _), each in results.items()])
