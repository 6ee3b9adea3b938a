"""Local search: simulated annealing over orders. A move gives one node another turn and follows the consequences."""

import heapq
import time

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.jobs import Progress
from graphtron.loops import compiled
from graphtron.online.algorithm import TIE
from graphtron.online.search.goals import Goal, StopSearch
from graphtron.online.search.remainder import Remainder

_HOT, _COLD = 0.35, 0.05  # In mistakes, or in edges of the mean weight.
_FIRST_ROUND = 60  # Moves a node. Each round is twice as long as the one before.
_EDGES_BETWEEN_LOOKS = 3_000_000


def anneal(
    rest: Remainder, goal: Goal, start: Indices, room: float, seconds: float, seed: int, progress: Progress
) -> Indices:
    """A better order than `start` if one turns up, as places in `rest`. It stops once it has gained `room`."""
    size, rng = len(rest), np.random.default_rng(seed)
    # On a grid of powers of two sums are exact, so a vote that is taken back leaves no trace.
    grid = 2.0 ** (np.frexp(max(np.abs(rest.signed.data).max(), rest.voted.max()))[1] - 36)
    signed, lead, before = (np.round(values / grid) for values in (rest.signed.data, rest.lead, rest.voted))
    unit = 1.0 if goal.counts else 2 * float(np.abs(signed).mean())
    prizes = goal.sign * np.array([1.0, 0.0] if goal.counts else [0.0, 2 / unit])
    room /= 1 if goal.counts else unit * grid
    turn, wrong = np.argsort(start).astype(float), np.zeros(size, dtype=bool)
    starts, neighbours = rest.signed.indptr.astype(np.int64), rest.signed.indices.astype(np.int64)
    state = (starts, neighbours, signed, turn, lead, before.copy(), before, wrong, prizes)
    move = compiled(_move_nodes)
    move(*state, np.zeros((0, 4)), _HOT)  # Casts the votes of the starting order.

    best, most, gained = start, 0.0, 0.0
    end, moves = time.monotonic() + seconds, _FIRST_ROUND * size
    while (begun := time.monotonic()) < end and most < room * (1 - TIE):
        made, cooled = 0, 0.0
        while cooled < 1 and most < room * (1 - TIE):
            dice = rng.random((min(moves // 50, 50_000), 4))
            gain, count = move(*state, dice, _HOT * (_COLD / _HOT) ** cooled)
            gained, made = gained + gain, made + count
            order = np.argsort(turn)
            turn[order] = np.arange(size)
            if gained > most:
                best, most = order, gained
            now = time.monotonic()
            try:
                progress(min(1 - (end - now) / seconds, 1))
            except StopSearch:
                return best
            cooled = max(made / moves, (now - begun) / (end - begun))
        moves *= 2
    return best


def _move_nodes(
    starts: Indices,
    neighbours: Indices,
    signed: Floats,
    turn: Floats,
    lead: Floats,
    voted: Floats,
    voted_before: Floats,
    wrong: Mask,
    prizes: Floats,
    dice: Floats,
    heat: float,
) -> tuple[float, int]:
    """Tries a move for each row of `dice`, and returns the gain and the number tried."""
    size = len(turn)
    doubtful = [(turn[0], 0)]  # Nodes whose outcome may have changed, earliest first.

    def cast(edge: int, node: int, times: int) -> None:
        lead[node] += times * signed[edge]
        voted[node] += times * abs(signed[edge])
        if wrong[node] != (lead[node] <= TIE * voted[node]):
            heapq.heappush(doubtful, (turn[node], node))

    if len(dice) == 0:
        for node in range(size):
            heapq.heappush(doubtful, (turn[node], node))
    total, work, tried = 0.0, 0, 0
    node, old_turn, undoing = 0, turn[0], False
    while True:
        gain = 0.0
        while doubtful:
            i = heapq.heappop(doubtful)[1]
            if wrong[i] != (lead[i] <= TIE * voted[i]):
                wrong[i] = not wrong[i]
                times, inside = 1 if wrong[i] else -1, voted_before[i]
                work += starts[i + 1] - starts[i]
                for edge in range(starts[i], starts[i + 1]):
                    j = neighbours[edge]
                    inside += wrong[j] * abs(signed[edge])
                    if turn[j] > turn[i]:
                        cast(edge, j, times)
                gain += times * (prizes[0] + prizes[1] * inside)
        total += gain

        undoing = tried > 0 and not undoing and gain < 0 and dice[tried - 1, 3] > np.exp(gain / heat)
        if undoing:
            new_turn = old_turn
        elif tried == len(dice) or work > _EDGES_BETWEEN_LOOKS:
            return total, tried
        else:  # To just before or after a neighbour, or to anywhere.
            node = int(dice[tried, 0] * size)
            old_turn, degree = turn[node], starts[node + 1] - starts[node]
            beside = int(dice[tried, 1] * 2 * degree)
            new_turn = dice[tried, 2] * (size + 1) - 1
            if beside < degree:
                new_turn = turn[neighbours[starts[node] + beside]] + dice[tried, 2] - 0.5
            tried += 1

        left, turn[node] = turn[node], new_turn
        work += starts[node + 1] - starts[node]
        for edge in range(starts[node], starts[node + 1]):
            j = neighbours[edge]
            overtaken = int(new_turn < turn[j]) - int(left < turn[j])
            if overtaken and wrong[node]:
                cast(edge, j, overtaken)
            if overtaken and wrong[j]:
                cast(edge, node, -overtaken)
