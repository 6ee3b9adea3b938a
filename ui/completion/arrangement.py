"""Where each node stands: its row in a matrix, and its place in a drawing."""

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.cache import cached
from graphtron.completion import Completion, Network, Problem, Truth
from graphtron.settings import Choice
from graphtron.views.networks import digest

SORT = Choice(
    "sort",
    "Sort the matrices by",
    "split",
    "Clusters are the generator's own, or else found in the graph. No learner sees them.",
    {"split": "Split: observed first", "cluster": "Cluster", "degree": "Degree"},
)


def node_order(sort: str, network: Network, result: Completion, truth: Truth | None) -> Indices:
    problem = result.problem
    edges = problem.edges | result.predicted if truth is None else truth.edges
    if sort == "degree":
        return np.argsort(-(edges.sum(axis=0) + edges.sum(axis=1)), kind="stable")
    clusters = _communities(edges) if network.clusters is None else network.clusters
    unobserved = ~observed_nodes(problem)
    return np.lexsort((clusters, unobserved) if sort == "split" else (unobserved, clusters))


def observed_nodes(problem: Problem) -> Mask:
    return np.asarray(problem.observed & (problem.pattern != "pairs"))


@cached(key=digest)
def _communities(edges: Mask) -> Indices:
    import networkx as nx

    clusters = np.zeros(len(edges), dtype=int)
    for number, nodes in enumerate(nx.community.louvain_communities(nx.from_numpy_array(edges | edges.T), seed=0)):
        clusters[list(nodes)] = number
    return clusters
