"""Be the learner: a graph dealt so that nothing but its edges tells of a label."""

import numpy as np

from graphtron.graphs import Arcs, Graph, Labeling
from graphtron.graphs.layout import layout
from graphtron.online.orders import shuffled


def deal(graph: Graph, labels: Labeling, seed: int) -> tuple[Graph, Labeling]:
    """The graph with its nodes renamed 1, 2, … in a random order, which is the order of the questions.

    A generator numbers and places its nodes class by class, so names and positions are both made anew, and a coin
    decides which class is +1.
    """
    order = shuffled(graph, labels.signs, seed)
    sources, targets, weights = Graph.from_scipy(graph.adjacency[order][:, order]).edges()
    arcs = Arcs(tuple(range(1, len(order) + 1)), sources, targets, weights)
    coin = np.random.default_rng([seed, 4]).choice((1, -1))
    return Graph(arcs, layout(Graph(arcs))), Labeling(coin * labels.signs[order])
