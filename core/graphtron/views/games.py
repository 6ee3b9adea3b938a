"""The graphs of the two games, their URL keys, and the data that assets/js/games/ draws."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from graphtron.cache import cached
from graphtron.files.links import pack
from graphtron.files.saved_graph import Scene
from graphtron.graphs import GENERATORS, generate
from graphtron.graphs.labels import LABEL, labeling
from graphtron.online import run
from graphtron.settings import Choice, Choices, seed_setting
from graphtron.teaching.games.adversary import Advice, Puzzle
from graphtron.teaching.games.learner import deal
from graphtron.views import scenes
from graphtron.views.player import run_payload
from graphtron.views.url_keys import DRAWING, DRAWN, GIVEN, GRAPH, ORDER


class Board(NamedTuple):
    title: str
    graph: str
    settings: Mapping[str, Any]

    @property
    def scene(self) -> Scene:
        return scenes.scene_of(self.graph, self.settings)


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
_LEARNERS = ("graphtron", "majority")
_PICTURE = ("names", "labels", "classes", "drawing", "edgeCount", "about")

_LEVEL_TITLES = {key: board.title for key, board in LEVELS.items()}
GAME = Choice("game", "Game", "adversary", "", {"adversary": "Be the adversary", "learner": "Be the learner"})
LEVEL = Choice("level", "Level", next(iter(LEVELS)), "", _LEVEL_TITLES)
WON = Choices("won", "Levels won", (), "", _LEVEL_TITLES)
TABLE = Choice("board", "Graph", next(iter(TABLES)), "", {key: board.title for key, board in TABLES.items()})
ROUND = seed_setting("round", "Round", "")
ASKED, GUESSES = "asked", "guesses"


def games_payload(state: Mapping[str, str], times_opened: int = 1) -> dict[str, Any]:
    """`state` holds the URL keys of both games. The browser returns to that state when `times_opened` changes."""
    level, seed = state[LEVEL.key], int(state[ROUND.key])
    asked = tuple(int(node) for node in state[ASKED].split(",") if node)
    # The next round comes along, so that it starts without a wait.
    rounds = [(table, seed) for table in TABLES] + [(state[TABLE.key], (seed + 1) % 2**32)]
    return {
        "state": state,
        "opened": times_opened,
        "titles": {setting.key: setting.options for setting in (GAME, LEVEL, TABLE)},
        "levels": {key: _level_data(key) for key in LEVELS},
        "rounds": {f"{table} {number}": _round_data(table, number) for table, number in rounds},
        "odds": {level: _odds(level)},
        "advice": {f"{level} {state[ASKED]}": _advice(level, asked)._asdict()},
    }


@cached()
def puzzle(level: str) -> Puzzle:
    scene = LEVELS[level].scene
    return Puzzle(scene.graph, scene.labels)


@cached()
def _level_data(level: str) -> dict[str, Any]:
    replies = [{name: part.tolist() for name, part in each._asdict().items()} for each in puzzle(level).replies]
    board = LEVELS[level]
    player = scenes.keys_of(board.graph, board.settings) | {ORDER.key: GIVEN}
    return {"picture": _picture(board.scene), "replies": replies, "worst": puzzle(level).worst, "player": player}


@cached()
def _odds(level: str) -> dict[str, float]:
    return {"random": puzzle(level).chance(greedy=False), "greedy": puzzle(level).chance(greedy=True)}


@cached()
def _advice(level: str, asked: tuple[int, ...]) -> Advice:
    return puzzle(level).advice(asked)


@cached()
def dealt(table: str, seed: int) -> Scene:
    """Each round draws its own edges or noise, where the graph has any."""
    title, name, settings = TABLES[table]
    graph = generate(name, **settings, seed=seed)
    graph, labels = deal(graph, labeling(graph, LABEL), seed)
    return Scene(graph, labels, title, graph.positions, source=table, about=GENERATORS[name].credit)


@cached()
def _round_data(table: str, seed: int) -> dict[str, Any]:
    scene = dealt(table, seed)
    traces = {name: run(scene.graph, scene.labels, learner=name) for name in _LEARNERS}
    runs = {name: {"votes": each.votes.tolist(), "outcomes": each.outcomes.tolist()} for name, each in traces.items()}
    player = {GRAPH: DRAWN, DRAWING: pack(scene), ORDER.key: "listed"}
    return {"picture": _picture(scene), "rivals": runs, "player": player}


def _picture(scene: Scene) -> dict[str, Any]:
    whole = run_payload(scene, run(scene.graph, scene.labels, []))
    whole["drawing"]["mayStretch"] = True
    return {key: whole[key] for key in _PICTURE}
