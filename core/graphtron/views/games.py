"""The graphs that the games are played on, as the data that assets/js/games/ draws."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from graphtron import generate, run
from graphtron.files.links import pack
from graphtron.graphs import GENERATORS
from graphtron.graphs.labels import LABEL, labeling
from graphtron.teaching.games.adversary import Advice, Puzzle
from graphtron.teaching.games.learner import deal
from graphtron.views.player import payload
from graphtron.views.scenes import Scene
from ui.sidebar import built_in_graphs
from ui.sidebar.order_choice import GIVEN, ORDER
from ui.state.current_graph import GRAPH
from ui.state.own_graphs import DRAWING, DRAWN


class Board(NamedTuple):
    title: str
    graph: str
    settings: Mapping[str, Any]

    @property
    def scene(self) -> Scene:
        return built_in_graphs.scene_of(self.graph, built_in_graphs.settings_from(self.graph, self.settings))


_LOOSE = {"degree": 3.5, "mixing": 0.3}
# From the level that a greedy player solves most often to the one that it solves least. Links hold the keys.
LEVELS = {
    "star": Board("Star", "star", {"leaves": 5}),
    "bridge": Board("Bridge", "joined-cliques", {"size": 4}),
    "tree": Board("Tree", "tree", {}),
    "ring": Board("Ring", "cycle", {}),
    "grid": Board("Grid", "grid", {"rows": 3}),
    "noise": Board("Noisy grid", "grid", {"noise": 0.15, "seed": 1}),
    "camps": Board("Two camps", "planted-partition", _LOOSE | {"nodes": 16, "seed": 59}),
    "three": Board("Three camps", "planted-partition", _LOOSE | {"nodes": 18, "groups": 3, "seed": 49}),
}
TABLES = {
    "groups": Board("Two groups", "planted-partition", {"nodes": 20, "degree": 4.5, "mixing": 0.12}),
    "karate": Board("Karate club", "karate", {}),
    "noisy": Board("Noisy grid", "grid", {"rows": 4, "columns": 6, "noise": 0.15}),
    "mixed": Board("Four groups", "planted-partition", {"nodes": 28, "groups": 4, "degree": 5.0, "mixing": 0.25}),
}
_RIVALS = ("graphtron", "majority")
_PICTURE = ("names", "labels", "classes", "drawing", "edgeCount", "about")


@cache
def puzzle(level: str) -> Puzzle:
    scene = LEVELS[level].scene
    return Puzzle(scene.graph, scene.labels)


@cache
def level_data(level: str) -> dict[str, Any]:
    replies = [{name: part.tolist() for name, part in each._asdict().items()} for each in puzzle(level).replies]
    board = LEVELS[level]
    player = built_in_graphs.keys_of(board.graph, board.settings) | {ORDER.key: GIVEN}
    return {"picture": _picture(board.scene), "replies": replies, "worst": puzzle(level).worst, "player": player}


@cache
def odds(level: str) -> dict[str, float]:
    return {"random": puzzle(level).chance(greedy=False), "greedy": puzzle(level).chance(greedy=True)}


@lru_cache(4096)
def advice(level: str, asked: tuple[int, ...]) -> Advice:
    return puzzle(level).advice(asked)


@lru_cache(256)
def dealt(table: str, seed: int) -> Scene:
    """Each round draws its own edges or noise, where the graph has any."""
    title, name, settings = TABLES[table]
    graph = generate(name, **settings, seed=seed)
    graph, labels = deal(graph, labeling(graph, LABEL), seed)
    return Scene(table, title, GENERATORS[name].credit, graph, labels, graph.positions)


@lru_cache(256)
def round_data(table: str, seed: int) -> dict[str, Any]:
    scene = dealt(table, seed)
    traces = {name: run(scene.graph, scene.labels, learner=name) for name in _RIVALS}
    rivals = {name: {"votes": each.votes.tolist(), "outcomes": each.outcomes.tolist()} for name, each in traces.items()}
    player = {GRAPH: DRAWN, DRAWING: pack(scene.saved), ORDER.key: "listed"}
    return {"picture": _picture(scene), "rivals": rivals, "player": player}


def _picture(scene: Scene) -> dict[str, Any]:
    whole = payload(scene, run(scene.graph, scene.labels, []))
    whole["drawing"]["mayStretch"] = True
    return {key: whole[key] for key in _PICTURE}
