"""Finding the best open pairs, a block of sources at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import matmul
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices
from graphtron.completion.ranking.link_graph import LinkGraph
from graphtron.completion.ranking.paths import inverse, largest_entries, scaled, thinned, walk_counts
from graphtron.jobs import Progress, part_of, unwatched

Score = Callable[[Indices, Indices], Floats]  # From the positions of sources and targets.
Adjust = Callable[[Floats, Indices, Indices], Floats]
_BLOCK, _BATCH = 2_000_000, 40_000  # Pairs.
_POOL_WALKS = 30_000_000


class Ranked(NamedTuple):
    codes: Indices
    scores: Floats


NOTHING = Ranked(np.zeros(0, np.int64), np.zeros(0))


def scrambled(codes: Indices) -> Indices:
    """A fixed random number for each pair. It breaks ties, since the order of a file's nodes can reveal its edges."""
    mixed = codes.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(factor)
    return np.asarray((mixed >> np.uint64(12)).astype(np.int64))


def best_first(codes: Indices, scores: Floats) -> Indices:
    return np.lexsort((scrambled(codes), -scores))


def best(codes: Indices, scores: Floats, top: int) -> Ranked:
    if len(codes) > top:
        least = np.partition(scores, -top)[-top]
        above, tied = np.flatnonzero(scores > least), np.flatnonzero(scores == least)
        room = top - len(above)
        kept = np.r_[above, tied[np.argpartition(scrambled(codes[tied]), room - 1)[:room]]]
        codes, scores = codes[kept], scores[kept]
    order = best_first(codes, scores)
    return Ranked(codes[order], scores[order])


def _merged(found: Ranked, codes: Indices, scores: Floats, top: int) -> Ranked:
    return best(np.r_[found.codes, codes], np.r_[found.scores, scores], top)


def best_among(graph: LinkGraph, score: Score, codes: Indices, top: int, progress: Progress = unwatched) -> Ranked:
    return best(codes, scores_of(graph, score, codes, progress), top)


def scores_of(graph: LinkGraph, score: Score, codes: Indices, progress: Progress = unwatched) -> Floats:
    """In batches, which bound the memory and the wait for a cancel. `score` may give a row for each pair."""
    batches = []
    for start in range(0, len(codes), _BATCH):
        progress(start / len(codes))
        batches.append(score(*graph.ends(codes[start : start + _BATCH])))
    return np.concatenate(batches) if batches else NOTHING.scores


def open_pairs(graph: LinkGraph) -> Iterator[Indices]:
    """All of them, in blocks."""
    size = graph.node_count
    for start in range(0, size * size, step := max(_BLOCK // size, 1) * size):
        codes = np.arange(start, min(start + step, size * size))
        codes = codes if graph.directed else codes[np.less(*graph.ends(codes))]
        yield codes[graph.is_open(codes)]


def best_of_all(graph: LinkGraph, score: Score, top: int, progress: Progress) -> Ranked:
    found = NOTHING
    for codes in filter(len, open_pairs(graph)):
        share = part_of(progress, codes[0] / graph.node_count**2, codes[-1] / graph.node_count**2)
        found = _merged(found, codes, scores_of(graph, score, codes, share), top)
    return found


def best_by_walks(
    graph: LinkGraph,
    steps: Sequence[sparse.csr_array],
    top: int,
    progress: Progress = unwatched,
    adjust: Adjust | None = None,
    symmetric: bool = True,
) -> Ranked:
    """The largest entries of the product of `steps`. Unless it is `symmetric`, a pair may be met from either end."""
    reached, size, found = walk_counts(steps).cumsum(), graph.node_count, NOTHING
    cuts = np.unique(np.r_[0, np.searchsorted(reached, np.arange(_BLOCK, reached[-1], _BLOCK)), size])
    for start, end in pairwise(cuts.tolist()):
        progress(reached[start] / max(reached[-1], 1))
        leading = reduce(matmul, steps[1:-1], steps[0][start:end] if len(cuts) > 2 else steps[0])
        # Adjusted scores have another order, so then every entry is needed. Otherwise a pair may be met twice.
        enough = 0 if adjust else 2 * (top + len(graph.answers))
        least = found.scores[-1] if len(found.codes) == top and not adjust else 0.0
        sources, targets, scores = largest_entries(
            leading, steps[-1], graph.adjacency, start, enough, least, upper=symmetric and not graph.directed
        )
        codes, scores = graph.codes(sources, targets), adjust(scores, sources, targets) if adjust else scores
        is_open = graph.is_open(codes)
        codes, scores = codes[is_open], scores[is_open]
        if not symmetric:
            codes, scores = best(codes, scores, 2 * top)
            codes, first = np.unique(np.r_[found.codes, codes], return_index=True)
            found, scores = NOTHING, np.r_[found.scores, scores][first]
        found = _merged(found, codes, scores, top)
    return found


def random_pairs(graph: LinkGraph, count: int, rng: np.random.Generator) -> Indices:
    """Different open pairs, all equally likely. There are fewer than `count` only if the graph has no more."""
    if graph.pair_count <= 4 * (count + graph.edge_count + len(graph.answers)) and graph.node_count <= 20_000:
        return np.asarray(rng.permutation(np.concatenate([*open_pairs(graph)]))[:count])
    sides = np.zeros(graph.node_count) if graph.sides is None else graph.sides
    left, right, found = np.flatnonzero(sides >= 0), np.flatnonzero(sides <= 0), NOTHING.codes
    for _ in range(100):
        sources, targets = rng.choice(left, 2 * count), rng.choice(right, 2 * count)
        # Two nodes without a side could be drawn in both orders.
        once = graph.directed | (sources < targets) | (sides[sources] != sides[targets])
        codes = graph.codes(sources[once], targets[once])
        if len(found := np.union1d(found, codes[graph.is_open(codes)])) >= count:
            break
    return np.asarray(rng.permutation(found)[:count])


def shortlist(graph: LinkGraph, count: int, progress: Progress = unwatched) -> Indices:
    """The open pairs that are worth scoring, by several signs, with about `count` or fewer for each. It is sorted."""
    joined = graph.neighbours
    degrees = np.diff(joined.indptr).astype(float)
    root = inverse(degrees**0.5)
    outward, both = scaled(joined, rows=root), scaled(joined, root, root)
    chains = [[joined, both, outward], [both, both, both]]
    if graph.sides is None:
        chains += [[joined, scaled(joined, rows=root**2)], [joined, joined], [both, both]]
    if graph.directed:
        chains.append([graph.adjacency, scaled(graph.reverse, root, root), scaled(graph.adjacency, rows=root)])
    found = [
        _between_hubs(graph, count // 4),
        graph.codes(*graph.ends(graph.edges)[::-1])[: count * 10 * graph.directed],
    ]
    for number, steps in enumerate(chains):
        share = part_of(progress, number / len(chains), (number + 1) / len(chains))
        found.append(best_by_walks(graph, thinned(steps, _POOL_WALKS), count, share, symmetric=False).codes)
    codes = np.unique(np.concatenate(found))
    codes = codes[graph.is_open(codes)]
    return codes if len(codes) >= count else np.union1d(codes, random_pairs(graph, count, np.random.default_rng(0)))


def _between_hubs(graph: LinkGraph, count: int) -> Indices:
    """The open pairs with the largest products of degrees. The i-th source is tried with about 1/i of the targets."""
    leaving, arriving = graph.adjacency.sum(axis=1), graph.reverse.sum(axis=1)
    if graph.sides is not None:
        leaving, arriving = leaving * (graph.sides > 0), arriving * (graph.sides < 0)
    reach = min(40 * count + 1, 200_000)
    partners = (reach // np.arange(1, min(reach, graph.node_count) + 1)).clip(max=graph.node_count)
    ranks = np.arange(partners.sum()) - np.repeat(partners.cumsum() - partners, partners)
    sources, targets = np.repeat(np.argsort(-leaving)[: len(partners)], partners), np.argsort(-arriving)[ranks]
    codes, first = np.unique(graph.codes(sources, targets), return_index=True)
    is_open = graph.is_open(codes)
    return best(codes[is_open], (leaving[sources] * arriving[targets])[first][is_open], max(count, 1)).codes
