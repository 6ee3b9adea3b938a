"""A large graph is laid out by a worker, since that would hold up every visitor's page."""

from graphtron.arrays import Floats
from graphtron.graphs import Graph
from graphtron.graphs.layout import layout
from ui.runtime import tasks

_MARKS_A_SECOND = 25_000  # Nodes and edges.


def lay_out(graph: Graph) -> Floats:
    seconds = (graph.node_count + graph.edge_count) / _MARKS_A_SECOND
    if graph.positions is not None or seconds <= tasks.INLINE_SECONDS:
        return layout(graph)
    return tasks.result_of("layout", graph, lambda _: layout(graph), "Placing the nodes…", seconds)
