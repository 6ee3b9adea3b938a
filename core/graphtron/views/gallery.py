"""The gallery of graphs: the visitor's own, then the built-in ones with what each teaches."""

import hashlib
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import streamlit as st

from graphtron.arrays import Floats, Signs
from graphtron.graphs import GENERATORS, Graph
from graphtron.phrases import counted
from graphtron.views.scenes import Scene
from ui.sidebar import built_in_graphs
from ui.state import current_graph, own_graphs
from ui.state.own_graphs import OwnGraph
from ui.state.url_state import UrlState
from ui.widgets.components import mount

GROUPS = {
    "The paper's examples": {
        "joined-cliques": "One bridge, three mistakes: the bound can be tight.",
        "separate-cliques": "No cut, and one mistake for each clique.",
        "clique": "A large cut: a clique tells nothing about labels.",
    },
    "Real graphs": {
        "karate": "A club that split in two, mostly along its friendships.",
        "digits": "Similar pictures share a label, so few edges are cut.",
        "breast-cancer": "A table of measurements can be a graph too.",
    },
    "Shapes": {
        "star": "The cut is 0, yet every leaf can be a mistake.",
        "path": "One cut edge, and ties all along the way.",
        "cycle": "Closing a path doubles the cut.",
        "tree": "Most nodes are leaves, with one neighbour to learn from.",
        "grid": "The cut grows with the side, the mistakes with the area.",
        "complete-bipartite": "No two nodes on one side can help each other.",
    },
    "Random graphs": {
        "planted-partition": "As groups mix, the cut grows and votes go wrong.",
        "two-moons": "Neighbours follow shapes that no straight line divides.",
        "geometric": "Only the edges that cross the border are cut.",
        "small-world": "A few shortcuts carry votes to the wrong side.",
        "preferential-attachment": "One remembered hub votes on many nodes.",
        "erdos-renyi": "Without communities, any labelling has a large cut.",
    },
}
_SHEET = (250, 200)
_MOST_MARKS = 900  # Of each kind. More would not show at this size.
_own_paths = WeakKeyDictionary[OwnGraph, list[Any]]()


def show_gallery(url: UrlState, scene: Scene) -> None:
    shelf = {_id(own.text): own for own in reversed(own_graphs.shelf())}

    def picked() -> None:
        pick = st.session_state["gallery"].pick
        if pick in GENERATORS:
            current_graph.switch_to(url, built_in_graphs.keys_of(pick, {}))
        elif pick in shelf:
            current_graph.switch_to(url, own_graphs.shelf().get(shelf[pick], shelf[pick].keys))

    yours = [_own_card(name, own, scene) for name, own in shelf.items()]
    groups = [("Yours", yours)] * bool(yours) + _built_in_groups()
    current = scene.source if scene.original is None else _id(scene.source)
    mount("gallery", key="gallery", data={"groups": groups, "current": current}, on_pick_change=picked)


def _id(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _own_card(name: str, own: OwnGraph, scene: Scene) -> dict[str, Any]:
    graph = own.saved.graph
    if scene.original is own.saved or own not in _own_paths:
        labels = scene.labels if scene.original is own.saved else own.saved.labels
        _own_paths[own] = [] if own.positions is None else _paths(graph, labels.signs, own.positions)
    line = f"{counted(graph.node_count, 'node')}, {counted(graph.edge_count, 'edge')}"
    return {"id": name, "title": own.saved.title, "line": line, "paths": _own_paths[own]}


@st.cache_resource(show_spinner="Drawing the gallery…")
def _built_in_groups() -> list[tuple[str, list[dict[str, Any]]]]:
    placed = {name for lines in GROUPS.values() for name in lines}
    more = {name: generator.summary for name, generator in GENERATORS.items() if name not in placed}
    groups = []
    for heading, lines in (GROUPS | {"More": more}).items():
        cards = []
        for name in filter(GENERATORS.__contains__, lines):
            scene = built_in_graphs.scene_of(name, built_in_graphs.settings_from(name, {}))
            paths = [] if scene.positions is None else _paths(scene.graph, scene.labels.signs, scene.positions)
            cards.append({"id": name, "title": scene.title, "line": lines[name], "paths": paths})
        groups += [(heading, cards)] * bool(cards)
    return groups


def _paths(graph: Graph, signs: Signs, positions: Floats) -> list[tuple[str, str, float, float]]:
    """Each is a class in the style sheet, an SVG path, a width and an opacity."""
    spans = np.ptp(positions, axis=0)
    centred = (positions - positions.min(axis=0) - spans / 2) * (1, -1)
    places = (centred / max((spans / _SHEET).max(), 1e-300) + np.divide(_SHEET, 2)).round().astype(int)
    points = [f"{x} {y}" for x, y in places.tolist()]
    sources, targets = (ends[:: 1 + graph.edge_count // _MOST_MARKS] for ends in graph.edges()[:2])
    is_cut = signs[sources] * signs[targets] < 0
    size = float(np.clip(100 / np.sqrt(graph.node_count), 5, 24))
    paths = []
    for kind, chosen, opacity in (("edges", ~is_cut, 0.5), ("cut", is_cut, 0.9)):
        lines = "".join(f"M{points[j]}L{points[k]}" for j, k in zip(sources[chosen], targets[chosen], strict=True))
        paths.append((kind, lines, size / 7, opacity))
    for kind, sign in (("unlabelled", 0), ("positive", 1), ("negative", -1)):
        nodes = np.flatnonzero(signs == sign)[:: 1 + graph.node_count // _MOST_MARKS]
        paths.append((kind, "".join(f"M{points[node]}h0" for node in nodes), size, 1))
    return paths
