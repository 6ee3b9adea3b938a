"""A scene and its trace as the plain data that the player draws. `assets/js/shared/run.js` reads it."""

import hashlib
from typing import Any

import numpy as np

from graphtron.arrays import Floats
from graphtron.files.saved_graph import Scene
from graphtron.graphs.columns import shown_names
from graphtron.online import Trace
from graphtron.online.learners import GRAPHTRON, LEARNERS
from graphtron.views.scenes import MOST_EDGES_DRAWN, MOST_NODES_DRAWN


def run_payload(scene: Scene, trace: Trace) -> dict[str, Any]:
    """The whole run, so that the browser can show any step without asking the server."""
    graph = scene.graph
    predictions = np.zeros(graph.node_count, dtype=int)
    predictions[trace.labels.signs == 0] = np.sign(trace.unlabelled_votes)
    return {
        "source": scene.source,
        "title": scene.title,
        "about": scene.about,
        "edgeCount": graph.edge_count,
        "drawing": None if scene.positions is None else _drawing(scene, scene.positions),
        "drawingLimits": {"nodes": MOST_NODES_DRAWN, "edges": MOST_EDGES_DRAWN},
        "classes": {"positive": trace.labels.positive, "negative": trace.labels.negative},
        "cut": trace.cut,
        "bound": trace.bound,
        "learner": _learner(trace),
        # One entry a node.
        "names": list(shown_names(graph)),
        "labels": trace.labels.signs.tolist(),
        "finalPredictions": predictions.tolist(),
        # One entry a step.
        "order": trace.order.tolist(),
        "votes": _compact(trace.votes),
        "votingWeights": _compact(trace.voting_weights),
        "outcomes": trace.outcomes.tolist(),
        "degreeSums": _compact(trace.degree_sums),
        "slacks": _compact(trace.slacks),
    }


def _learner(trace: Trace) -> dict[str, Any]:
    learner = LEARNERS[trace.learner]
    bound = None if trace.learner == GRAPHTRON else trace.mistake_bound  # Graphtron's chart is of its degree sum.
    return {
        "key": trace.learner,
        "title": learner.title,
        "remembersAll": learner.remembers == "all",
        "byNeighbours": learner.by_neighbours,
        "narration": learner.narration._asdict(),
        "mistakeBound": bound and {"value": bound[0], "formula": bound[1]},
    }


def _drawing(scene: Scene, positions: Floats) -> dict[str, Any]:
    sources, targets, weights = scene.graph.edges()
    x, y = positions.round(3).T
    return {
        "layoutKey": hashlib.sha256(positions.tobytes()).hexdigest()[:16],
        "mayStretch": scene.stretch,
        "x": x.tolist(),
        "y": y.tolist(),
        "sources": sources.tolist(),
        "targets": targets.tolist(),
        "weights": _compact(weights),
    }


def _compact(values: Floats) -> list[float]:
    """Whole numbers are written without ".0", which halves the text of an unweighted graph."""
    whole = bool(np.all((values == np.rint(values)) & (np.abs(values) < 2**53)))
    numbers: list[float] = (values.astype(np.int64) if whole else values).tolist()
    return numbers
