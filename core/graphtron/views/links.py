"""Predicted links as the data that the page of links draws. `assets/js/links/` reads it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.ranking import LinkGraph, LinkPrediction, LinkReasons
from graphtron.completion.ranking.link_graph import among
from graphtron.files.saved_graph import Scene
from graphtron.views.focus import Focus
from graphtron.views.player import drawing_payload

Pair = tuple[int, int]
Explained = tuple[Pair, LinkReasons]

MOST_LISTED = 1_000
_MOST_ANSWERED, _MOST_SHARED = 500, 30
_PATHS_DRAWN, _OTHERS_DRAWN = 6, 4  # In a close-up: paths, and the other neighbours of each end.


def links_payload(
    scene: Scene,
    graph: LinkGraph,
    names: Sequence[str],
    prediction: LinkPrediction,
    answers: Mapping[Pair, bool],
    hidden: Indices | None,
    explained: Explained | None,
    close_up: bool,
) -> dict[str, Any]:
    """`hidden` has the codes of the hidden edges. A graph with no layout is always drawn in close-up."""

    def link(source: int, target: int) -> dict[str, Any]:
        real = None if hidden is None else bool(among(graph.codes(*np.array([[source], [target]])), hidden)[0])
        return {"ends": (source, target), "names": (names[source], names[target]), "real": real}

    def reasons(pair: Pair, why: LinkReasons) -> dict[str, Any]:
        return {
            "link": link(*pair),
            "sentence": why.sentence,
            "degrees": [len(_neighbours(graph, end)) for end in pair],
            "shared": [(int(node), names[node]) for node in why.shared[:_MOST_SHARED]],
            "sharedCount": len(why.shared),
            "paths": [
                [(int(node), names[node], joint) for node, joint in zip(path, _joints(graph, path), strict=True)]
                for path in why.paths
            ],
        }

    if scene.positions is None or (close_up and explained):
        close_up, (nodes, positions) = True, _close_up(graph, explained)
        adjacency = graph.adjacency[nodes][:, nodes].multiply(_telling_pairs(nodes, explained))
    else:
        close_up, nodes, positions, adjacency = False, np.arange(len(names)), scene.positions, graph.adjacency
    edges = sparse.coo_array(adjacency) if graph.directed else sparse.triu(adjacency, format="coo")
    edges.eliminate_zeros()
    drawing = drawing_payload(scene, positions, (edges.row, edges.col, edges.data.round(3)))
    ranked = (part[:MOST_LISTED].tolist() for part in (prediction.sources, prediction.targets, prediction.scores))
    precision = [] if prediction.estimate is None else prediction.estimate.precision.round(4).tolist()
    return {
        "directed": graph.directed,
        "drawing": drawing | {"mayStretch": close_up or scene.stretch},
        "closeUp": close_up,
        "drawable": scene.positions is not None,
        "nodes": nodes.tolist(),
        "names": [names[node] for node in nodes.tolist()],
        "secondKind": None if graph.sides is None else (graph.sides[nodes] < 0).tolist(),
        "links": [
            link(source, target) | {"score": score, "precision": precision[at] if at < len(precision) else None}
            for at, (source, target, score) in enumerate(zip(*ranked, strict=True))
        ],
        "answered": [
            link(*pair) | {"answer": answer} for pair, answer in [*answers.items()][: -_MOST_ANSWERED - 1 : -1]
        ],
        "why": explained and reasons(*explained),
    }


def focus_among(focus: Focus, nodes: Sequence[int]) -> Focus:
    """For a picture of these nodes alone. The close-up takes the place of a node's neighbourhood."""
    found, colouring = set(focus.found), focus.colouring
    return Focus(
        [place for place, node in enumerate(nodes) if node in found],
        colouring=colouring and colouring._replace(codes=[colouring.codes[node] for node in nodes]),
    )


def _close_up(graph: LinkGraph, explained: Explained | None) -> tuple[Indices, Floats]:
    """The link runs from left to right. Its paths lie between its ends, and other neighbours fan out behind them."""
    if explained is None:
        return np.zeros(1, int), np.zeros((1, 2))
    (source, target), why = explained
    across = dict[int, float]()
    for path in why.paths[:_PATHS_DRAWN]:
        for step, node in enumerate(path[1:-1], 1):
            across.setdefault(int(node), 2 * step / (len(path) - 1) - 1)
    placed, rows = {source: (-1.0, 0.0), target: (1.0, 0.0)}, defaultdict[float, int](int)
    for node, x in across.items():
        row = rows[np.sign(x)] = rows[np.sign(x)] + 1
        placed[node] = x, 0.4 * ((row + 1) // 2) * (-1) ** (row + 1)  # Above and below the link, in turn.
    for end, side in ((source, -1), (target, 1)):
        others = np.setdiff1d(_neighbours(graph, end), [*placed, *why.shared])[:_OTHERS_DRAWN].tolist()
        for at, node in enumerate(others):
            angle = 0.55 * (at - (len(others) - 1) / 2)
            placed[node] = side * (1 + 0.8 * np.cos(angle)), 1.1 * np.sin(angle)
    return np.array(list(placed)), np.array(list(placed.values()))


def _telling_pairs(nodes: Indices, explained: Explained | None) -> Mask:
    """A close-up has only the edges at the link's ends, which are its first two nodes, and along its paths."""
    place, drawn = {node: at for at, node in enumerate(nodes.tolist())}, np.zeros((len(nodes), len(nodes)), bool)
    drawn[:2] = True
    for path in explained[1].paths[:_PATHS_DRAWN] if explained else ():
        for one, other in pairwise(path):
            drawn[place[one], place[other]] = True
    return drawn | drawn.T


def _neighbours(graph: LinkGraph, node: int) -> Indices:
    """In either direction."""
    joined = graph.neighbours
    return np.asarray(joined.indices[joined.indptr[node] : joined.indptr[node + 1]])


def _joints(graph: LinkGraph, path: Sequence[int]) -> list[str]:
    """The sign after each node of a path."""
    if not graph.directed:
        return ["–"] * (len(path) - 1) + [""]
    ways = (bool(graph.adjacency[a, b]) + 2 * bool(graph.adjacency[b, a]) for a, b in pairwise(path))
    return [*("–→←↔"[way] for way in ways), ""]
