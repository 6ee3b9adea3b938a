"""What no order of the remaining nodes can beat, known without any search."""

import numpy as np
from scipy import sparse

from graphtron.online.bounds import CountBound
from graphtron.online.bounds.independence import independence
from graphtron.online.search.goals import Goal
from graphtron.online.search.remainder import Remainder

_PACKING_ROUNDS = 60


def quick_limit(rest: Remainder, goal: Goal) -> float:
    """On what the remaining nodes add to the measure."""
    if len(rest) == 0:
        return 0
    if goal.counts:
        return _most_mistakes(rest) if goal.worst else _fewest_mistakes(rest)
    if not goal.worst:
        return 0
    weights = rest.signed.data  # Each edge is here twice.
    by_lemma = 4 * rest.misled.sum() - 2 * weights[weights < 0].sum()
    return float(min(by_lemma, 2 * rest.voted.sum() + np.abs(weights).sum()))


def _most_mistakes(rest: Remainder) -> int:
    bound = CountBound.of(rest.signed)
    misled = int(np.count_nonzero(rest.misled))  # These can be mistakes without using up a cut edge that is left.
    # Away from the cut every voter is right, so mistakes there are independent.
    on_the_cut = (rest.signed.minimum(0).sum(axis=1) < 0) | (rest.misled > 0)
    inland = rest.part(np.flatnonzero(~on_the_cut & (rest.helped == 0)))
    by_place = int(on_the_cut.sum()) + independence(inland.signed).alpha
    return min(by_place, bound.by_cut_edges + misled if misled else bound.value)


def _fewest_mistakes(rest: Remainder) -> int:
    """Each node is a mistake or has one of its own class beside it, so M is a dominating set of each class.

    Give the nodes shares so that no neighbourhood holds more than 1: then M has at least as many nodes as there are
    shares. This is the dual of the covering programme, and crowded nodes give up their shares round by round.
    """
    from scipy.sparse.csgraph import connected_components

    near = ((rest.signed > 0) + sparse.eye_array(len(rest), dtype=bool)).astype(float).tocsr()
    shares = (rest.helped == 0).astype(float)
    for round_number in range(_PACKING_ROUNDS):
        if round_number < _PACKING_ROUNDS - 10:
            shares /= np.maximum(near @ (near @ shares) ** 8, 1e-9) ** (1 / 8)
        else:  # These rounds make every load at most 1, and take up the room that is left.
            shares /= np.maximum(np.maximum.reduceat((near @ shares)[near.indices], near.indptr[:-1]), 1e-9)
    _, group = connected_components(near, directed=False)
    return int(np.ceil(np.bincount(group, shares) - 1e-6).sum())
