"""The harmonic solution of Zhu, Ghahramani and Lafferty (2003), taken afresh after every label.

Revealed nodes are held at their labels, and every other node takes the weighted mean of its neighbours. The vote is
the asked node's value: the expected label of the first revealed node that a random walk from it meets.
"""

import numpy as np

from graphtron.arrays import Indices, Signs
from graphtron.graphs import Graph
from graphtron.online.algorithm import TIE, Answers
from graphtron.online.learners.elimination import components, eliminate, parts
from graphtron.online.votes import answers_from, steps_of


def harmonic(graph: Graph, labels: Signs, order: Indices) -> Answers:
    """One elimination, from the last node asked to the first, serves every step.

    When a node's turn comes, the nodes that are left are exactly those revealed before it.
    """
    step, votes = steps_of(graph, order), np.zeros(graph.node_count)
    for part in parts(components(graph)):
        nodes = part[np.argsort(-step[part], kind="stable")]
        never_asked = np.count_nonzero(step[nodes] == len(order))
        if never_asked == len(nodes):
            continue
        shares, _ = eliminate(graph, nodes)
        values = labels[nodes].astype(float)
        for k in reversed(range(never_asked)):
            values[k] = shares[k, k + 1 :] @ values[k + 1 :]
        votes[nodes] = shares @ values
    return answers_from(graph, labels, order, np.where(np.abs(votes) <= TIE, 0.0, votes))
