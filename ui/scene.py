"""A labelled graph, ready to be shown."""

from dataclasses import dataclass

from graphtron.arrays import Floats
from graphtron.graphs import Graph, Labeling
from graphtron.graphs.layout import layout

MOST_NODES_DRAWN = 30_000
MOST_EDGES_DRAWN = 150_000


@dataclass(frozen=True, eq=False)
class Scene:
    source: str  # When this changes, the player goes back to step 0.
    title: str
    about: str
    graph: Graph
    labels: Labeling
    positions: Floats | None  # None if the graph is too large to draw.


def positions_if_drawable(graph: Graph) -> Floats | None:
    drawable = graph.node_count <= MOST_NODES_DRAWN and graph.edge_count <= MOST_EDGES_DRAWN
    return layout(graph) if drawable else None
