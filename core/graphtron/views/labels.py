"""Predicted labels as the data that the page of labels draws. `assets/js/labels/` reads it."""

from typing import Any

import numpy as np

from graphtron.arrays import Indices
from graphtron.classification import LabelPrediction
from graphtron.classification.explanation import Explanation
from graphtron.classification.methods import TITLES
from graphtron.files.saved_graph import Scene
from graphtron.graphs import Labels
from graphtron.graphs.columns import shown_names
from graphtron.views.player import drawing_payload
from graphtron.views.scenes import MOST_EDGES_DRAWN, MOST_NODES_DRAWN

PREDICTED, KNOWN, CHECKED, DISPUTED = range(4)
MOST_DISPUTED = 50
_MOST_ROWS_UNDRAWN = 5_000


def labels_payload(
    scene: Scene,
    result: LabelPrediction,
    truth: Labels | None,
    answered: list[int],
    proposed: list[int],
    explained: tuple[int, Explanation],
) -> dict[str, Any]:
    """Nodes come as positions in the graph, and leave as places in the payload's own lists."""
    graph, (selected, why) = result.graph, explained
    disputed = graph.indices(result.disputed)
    kinds = result.known * KNOWN
    kinds[disputed], kinds[answered] = DISPUTED, CHECKED
    disputed = disputed[kinds[disputed] == DISPUTED]
    voters = graph.indices([each.node for each in why.known_nodes])
    sent: Indices = np.arange(graph.node_count)
    if scene.positions is None:
        least_sure = np.argsort(np.nan_to_num(result.confidence), kind="stable")[:_MOST_ROWS_UNDRAWN]
        sent = np.unique(
            np.concatenate([least_sure, proposed, disputed[:MOST_DISPUTED], voters, [selected]]).astype(int)
        )

    def places(nodes: Any) -> Any:
        return np.searchsorted(sent, nodes).tolist()

    names, number = shown_names(graph), {name: at for at, name in enumerate(result.classes, 1)}
    return {
        "title": scene.title,
        "about": scene.about,
        "nodeCount": graph.node_count,
        "edgeCount": graph.edge_count,
        "drawing": None if scene.positions is None else drawing_payload(scene, scene.positions),
        "drawingLimits": {"nodes": MOST_NODES_DRAWN, "edges": MOST_EDGES_DRAWN},
        "classes": list(result.classes),
        "nodes": sent.tolist(),
        "names": [names[node] for node in sent.tolist()],
        "labels": (result.codes[sent] + 1).tolist(),
        "confidence": np.nan_to_num(result.confidence[sent]).round(5).clip(max=0.99999).tolist(),
        "kinds": kinds[sent].tolist(),
        "truths": None if truth is None else truth.numbers[sent].tolist(),
        "proposed": places(proposed),
        "disputed": places(disputed[:MOST_DISPUTED]),
        "disputedCount": len(disputed),
        "why": {
            "node": places(selected),
            "chances": [(number[name], chance) for name, chance in why.chances],
            "methods": [(TITLES[method], number.get(name or "", 0)) for method, name in why.methods.items()],
            "knownNodes": [
                (place, float(each.share), each.is_neighbour)
                for place, each in zip(places(voters), why.known_nodes, strict=True)
            ],
            "attributes": [tuple(each) for each in why.attributes],
        },
    }
