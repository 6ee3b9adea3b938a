"""What single edges did to a run of Graphtron."""

import numpy as np

from graphtron.arrays import Indices
from graphtron.graphs import Arcs, Graph
from graphtron.online import Outcome, Trace
from graphtron.online.algorithm import TIE, graphtron


def edge_effects(trace: Trace, edges: Indices) -> Indices:
    """For each row of `edges`, the trace's mistakes less those in the same order with that one edge taken out."""
    graph, signs, order = trace.graph, trace.labels.signs, trace.order
    sources, targets, weights = graph.edges()
    effects = np.zeros(len(edges), dtype=int)
    decisive = _may_decide(trace, edges)
    for row in decisive:
        kept = (sources != edges[row].min()) | (targets != edges[row].max())
        without = Graph(Arcs(range(graph.node_count), sources[kept], targets[kept], weights[kept]))
        votes = graphtron(without, signs, order, runs=len(decisive)).votes
        effects[row] = trace.mistakes - np.count_nonzero(votes * trace.truths <= 0)
    return effects


def _may_decide(trace: Trace, edges: Indices) -> Indices:
    """An edge carries at most one vote. Unless that vote decides its step, M and the whole run stay as they are."""
    step = np.full(trace.graph.node_count, -1)
    step[trace.order] = np.arange(len(trace))
    asked = np.flatnonzero((step[edges] >= 0).all(axis=1))
    earlier, later = np.sort(step[edges[asked]], axis=1).T
    weights = trace.graph.adjacency.toarray()[tuple(edges[asked].T)]
    lead_without = trace.truths[later] * (trace.votes[later] - weights * trace.truths[earlier])
    side = np.where(trace.outcomes[later] == Outcome.CORRECT, 1, -1)
    may_turn = side * lead_without <= 2 * TIE * trace.weights_to_mistakes[later]
    return np.asarray(asked[may_turn & (trace.outcomes[earlier] != Outcome.CORRECT)])
