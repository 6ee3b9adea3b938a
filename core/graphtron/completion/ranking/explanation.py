"""The paths and the shared neighbours behind a proposed link."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csgraph

from graphtron.completion.ranking.link_graph import LinkGraph
from graphtron.completion.ranking.paths import inverse
from graphtron.phrases import counted

MOST_PATHS = 8


class LinkReasons(NamedTuple):
    """What joins two nodes, apart from an edge between them. Nodes are positions, and directions are ignored.

    Attributes
    ----------
    shared : list of int
        All shared neighbours. Those with the fewest other edges come first, as they say most.
    paths : list of list of int
        Up to eight of the shortest paths, from the source to the target.
    three_step_paths : int
        The number of paths with three edges.
    distance : int or None
        The number of edges on a shortest path; None if there is no path.
    sentence : str
        The same in words.
    """

    shared: list[int]
    paths: list[list[int]]
    three_step_paths: int
    distance: int | None
    sentence: str


def explain_link(graph: LinkGraph, source: int, target: int) -> LinkReasons:
    """Find the shared neighbours and the short paths between two nodes, which are given by position."""
    joined = graph.neighbours
    worth = inverse(np.diff(joined.indptr).astype(float))
    ours, theirs = (np.setdiff1d(joined[[end]].indices, (source, target)) for end in (source, target))
    shared = np.intersect1d(ours, theirs)
    shared = shared[np.argsort(-worth[shared], kind="stable")]
    bridges = joined[ours][:, theirs].tocoo()
    second, third = ours[bridges.row], theirs[bridges.col]
    strongest = np.argsort(-worth[second] * worth[third], kind="stable")[:MOST_PATHS]
    paths = [[source, int(middle), target] for middle in shared[:MOST_PATHS]]
    paths += [[source, int(second[at]), int(third[at]), target] for at in strongest]
    paths = paths[:MOST_PATHS] or _shortest(graph, source, target)
    distance = len(paths[0]) - 1 if paths else None

    if len(shared) or bridges.nnz:
        sharing = f"share {counted(len(shared), 'neighbour')}" if len(shared) else "share no neighbour"
        sentence = f"They {sharing}, and have {counted(bridges.nnz, 'path')} of three steps between them."
    elif distance:
        sentence = f"They share no neighbour. The shortest path between them has {distance} steps."
    else:
        sentence = "No path joins them, so only their degrees and attributes speak for a link."
    if graph.directed and graph.adjacency[target, source]:
        sentence += " The reverse arc exists."
    return LinkReasons(shared.tolist(), paths, bridges.nnz, distance, sentence)


def _shortest(graph: LinkGraph, source: int, target: int) -> list[list[int]]:
    joined = graph.neighbours
    if joined[source, target]:
        joined = joined.copy()
        joined[[source, target], [target, source]] = 0
        joined.eliminate_zeros()
    previous, path = csgraph.breadth_first_order(joined, target)[1], [source]
    while previous[path[-1]] >= 0:
        path.append(int(previous[path[-1]]))
    return [path] if path[-1] == target else []
