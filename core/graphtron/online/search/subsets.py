"""The exact search for small components: every set M that some order reaches, one size at a time.

Correct answers change nothing, so the adversary needs only M. The teacher must also get every other node right at
some moment, so its state is M and the nodes that could have been asked safely by then. Such a node may yet be kept
back, to become a useful mistake later.
"""

from collections.abc import Hashable, Iterator

import numpy as np
from numpy.typing import NDArray

from graphtron.arrays import Floats, Indices, Mask
from graphtron.jobs import Progress
from graphtron.online.algorithm import TIE
from graphtron.online.search.goals import Goal
from graphtron.online.search.remainder import Remainder

_MOST_NODES = 750
_LEAST_CELLS_A_LAYER = 4_000  # What NumPy's calls cost by themselves.
_QUICK_CELLS = 3_000_000  # A cell is one node of one state.
_CELLS_A_SECOND = 15_000_000
_MOST_CELLS = 150_000_000
_MOST_KINDS_IN_DEPTH = 22  # Nodes, with twins counted once. Past this the solver's time is better spent.


def solve_small_components(rest: Remainder, goal: Goal, seconds: float, progress: Progress) -> Indices:
    """An optimal order of whole components, smallest first, until one has too many states."""
    solved = [rest.nodes[np.diff(rest.signed.indptr) == 0]]
    allowed, spent = min(_QUICK_CELLS + _CELLS_A_SECOND * seconds, _MOST_CELLS), 0
    for part in _components(rest):
        if len(part) > _MOST_NODES or (found := _mistakes_in_turn(part, goal, allowed - spent, progress)) is None:
            break
        solved.append(part.nodes[_whole_order(part, goal, found[0])])
        spent += found[1] + 10 * _LEAST_CELLS_A_LAYER
    return np.concatenate(solved)


def _components(rest: Remainder) -> Iterator[Remainder]:
    from scipy.sparse.csgraph import connected_components

    _, component = connected_components(rest.signed, directed=False)
    sizes = np.bincount(component)
    for number in np.argsort(sizes, kind="stable")[np.count_nonzero(sizes == 1) :]:
        yield rest if len(sizes) == 1 else rest.part(np.flatnonzero(component == number))


def _mistakes_in_turn(part: Remainder, goal: Goal, cells: float, progress: Progress) -> tuple[list[int], int] | None:
    """The optimal M in the order in which it grows, and the cells spent. None if that would take more."""
    size, signed = len(part), part.signed.toarray()
    weights, twin, bits = np.abs(signed), _earlier_twins(part, signed), _packed(np.eye(size, dtype=bool))
    chosen, safe, values = np.zeros((1, size), dtype=bool), np.zeros((1, size), dtype=bool), np.zeros(1)
    if np.count_nonzero(twin < 0) > _MOST_KINDS_IN_DEPTH:
        cells = min(cells, _QUICK_CELLS)
    layers: list[tuple[Indices, Indices]] = []  # For each state: its parent, and the node that joined.
    best, best_at, spent = -np.inf, (0, 0), 0
    while len(chosen):
        progress(0)
        members = chosen.astype(float)
        voted = part.voted + members @ weights
        wrong = (part.lead + members @ signed <= TIE * voted) & ~chosen
        safe |= ~wrong
        merits = np.where(goal.worst | safe.all(axis=1), goal.sign * values, -np.inf)
        if merits.max() > best:
            best, best_at = merits.max(), (len(layers), int(merits.argmax()))
        if not goal.worst:
            wrong[values + goal.counts >= -best] = False
        parents, nodes = np.nonzero(wrong & (chosen[:, twin] | (twin < 0)))
        spent += max(len(nodes) * size, _LEAST_CELLS_A_LAYER)
        if spent > cells:
            return None
        keys = [_packed(state)[parents] | bits[nodes] for state in ([chosen] if goal.worst else [chosen, safe])]
        distinct = _distinct(np.hstack(keys))
        parents, nodes = parents[distinct], nodes[distinct]
        layers.append((parents, nodes))
        values = values[parents] + (1 if goal.counts else 2 * voted[parents, nodes])
        chosen, safe = chosen[parents], safe[parents]
        chosen[np.arange(len(nodes)), nodes] = True
    depth, state = best_at
    mistakes = []
    for parent, joined in reversed(layers[:depth]):
        mistakes.append(int(joined[state]))
        state = parent[state]
    return mistakes[::-1], spent


def _whole_order(part: Remainder, goal: Goal, mistakes: list[int]) -> Indices:
    """The adversary asks the other nodes last; the teacher asks each as soon as it is safe."""
    turn = np.full(len(part), float(len(part)))
    if not goal.worst:
        votes = np.vstack([np.zeros(len(part)), part.signed.toarray()[mistakes]])
        right = part.lead + votes.cumsum(axis=0) > TIE * (part.voted + np.abs(votes).cumsum(axis=0))
        turn = right.argmax(axis=0) - 0.5
    turn[mistakes] = np.arange(len(mistakes))
    return np.argsort(turn, kind="stable")


def _earlier_twins(part: Remainder, signed: Floats) -> Indices:
    """Twins can swap places without changing anything, so they join M in their listed order. −1 for none."""
    twin = np.full(len(part), -1)
    last: dict[Hashable, int] = {}
    for node, row in enumerate(signed.copy()):
        for to_twin in {0.0, row.max()}:
            row[node] = to_twin
            key = (row.tobytes(), part.helped[node], part.misled[node])
            twin[node] = last.get(key, twin[node])
            last[key] = node
    return twin


def _packed(states: Mask) -> NDArray[np.uint64]:
    packed = np.zeros((len(states), -(-states.shape[1] // 64) * 8), dtype=np.uint8)
    packed[:, : -(-states.shape[1] // 8)] = np.packbits(states, axis=1)
    return packed.view(np.uint64)


def _distinct(rows: NDArray[np.uint64]) -> Indices:
    order = np.lexsort(rows.T)
    new = np.ones(len(rows), dtype=bool)
    new[1:] = (rows[order[1:]] != rows[order[:-1]]).any(axis=1)
    return order[new]
