"""Between a scene and the sketch that the editor changes. A sketch is a saved graph's record."""

from typing import Any

import msgspec
import numpy as np

from graphtron.arrays import Floats
from graphtron.errors import InputError
from graphtron.files.saved_graph import GraphRecord, SavedGraph
from graphtron.graphs import Arcs, Graph
from graphtron.graphs.columns import shown_names
from graphtron.views.scenes import Scene

MOST_NODES, MOST_EDGES = 500, 5_000
SHEET = (1000, 680)  # Places are whole numbers on about this sheet, which keeps a link short.
_MARGIN = 30  # Room to draw around the graph.


def is_editable(graph: Graph) -> bool:
    return graph.node_count <= MOST_NODES and graph.edge_count <= MOST_EDGES


def sketch_of(scene: Scene, positions: Floats, drawn: bool) -> Any:
    """Names, labels, weights and places. Other attributes stay with the graph that was edited."""
    graph = scene.graph
    sources, targets, weights = graph.edges()
    names = shown_names(graph)
    arcs = Arcs(names if len(set(names)) == len(names) else list(map(str, graph.nodes)), sources, targets, weights)
    placed = positions if drawn and _is_on_sheet(positions) else _on_sheet(positions, is_editable(graph))
    title = scene.title if drawn else f"{scene.title}, edited"
    return msgspec.to_builtins(SavedGraph(title, arcs, scene.labels, placed).to_record())


def saved_from(sketch: Any) -> SavedGraph:
    try:
        record = msgspec.convert(sketch, GraphRecord)
    except msgspec.ValidationError as error:
        raise InputError(f"That edit could not be kept ({error}).") from None
    if record.weights is not None and set(record.weights) <= {1}:
        record.weights = None
    saved = SavedGraph.from_record(record)
    if not is_editable(saved.graph):
        raise InputError(f"A drawing holds up to {MOST_NODES:,} nodes and {MOST_EDGES:,} edges.")
    return saved


def _is_on_sheet(positions: Floats) -> bool:
    return bool(np.all(positions == positions.round()) and np.abs(positions).max() <= 5 * max(SHEET))


def _on_sheet(positions: Floats, whole: bool) -> Floats:
    sheet, spans = np.array(SHEET), np.ptp(positions, axis=0)
    scale = 1 / max(float((spans / (sheet - 2 * _MARGIN)).max()), 1e-300)
    centred = positions - (positions.min(axis=0) + spans / 2)
    return np.asarray((centred * scale + sheet / 2).round(0 if whole else 2))
