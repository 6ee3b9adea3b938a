"""The dual extragradient method (Taskar, Lacoste-Julien and Jordan, JMLR 2006), with three players.

w descends the objective, the candidate z ascends score plus loss, and the completion v ascends score.
"""

from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats
from graphtron.completion.inference.family import Family, Selection
from graphtron.completion.inference.projection import Point, Projector
from graphtron.completion.learners.contract import Fit, Options
from graphtron.completion.learners.iterates import NOTHING, LearnerState, tell
from graphtron.completion.learners.structured import structured_fit
from graphtron.completion.model import MaxMarginModel, feasible
from graphtron.jobs import Progress

_GRAPH_STEP = 0.3
_CHECKS = 10  # Each is two exact solves.
_SETTLED = 0.01


class _Move(NamedTuple):
    pairs: Floats
    units: Floats


class _GraphPlayer:
    def __init__(self, model: MaxMarginModel, family: Family) -> None:
        self._pairs, self._units = model.problem.edges.astype(float), model.observed_units.copy()
        self._first, self._second = Projector(family), Projector(family)

    def project_accumulated(self) -> Point:
        return self._first(self._pairs, self._units)

    def step_from(self, point: Point, move: _Move) -> Point:
        targets = move.pairs.copy()
        targets.flat[point.selection.pairs] += point.selection.amounts
        return self._second(targets, point.units + move.units)

    def accumulate(self, move: _Move) -> None:
        self._pairs += move.pairs
        self._units += move.units


def dxg(model: MaxMarginModel, options: Options, progress: Progress) -> Fit:
    players = _GraphPlayer(model, model.candidates), _GraphPlayer(model, model.completions)
    unknown = model.completions.free
    weight_step = np.minimum(_weight_steps(model), options.c / 2)

    def moves(weights: Floats, z: Point, v: Point) -> tuple[Floats, _Move, _Move]:
        phi_z, phi_v = model.phi(model.candidates, *z), model.phi(model.completions, *v)
        scores = model.scores(_GRAPH_STEP * weights)
        units = _GRAPH_STEP * np.array(model.gains(weights))[:, None, :]
        for_z, for_v = scores + _GRAPH_STEP * model.loss, scores
        if options.loss == "all":  # Δ(v, z) on the unknown pairs too: z flees v, and v follows z.
            for_z = for_z + _GRAPH_STEP * unknown * (1 - 2 * _dense(v, unknown.shape))
            for_v = for_v - _GRAPH_STEP * unknown * (1 - 2 * _dense(z, unknown.shape))
        return -weight_step * (weights / options.c + phi_z - phi_v), _Move(for_z, units), _Move(for_v, units)

    accumulated, total = np.zeros((2, len(model.names)))
    checks = np.unique(np.ceil(np.arange(1, _CHECKS + 1) * options.iterations / _CHECKS))
    objective = {0: model.objective(total, options.c)}
    observed = Selection(np.flatnonzero(model.problem.edges), np.ones(int(model.edge_total)))
    tell(progress, model, LearnerState(0, total.copy(), total.copy(), NOTHING, observed, objective[0]))
    for iteration in range(1, options.iterations + 1):
        weights, points = feasible(accumulated), [player.project_accumulated() for player in players]
        weight_move, *graph_moves = moves(weights, *points)
        weights = feasible(weights + weight_move)
        points = list(map(_GraphPlayer.step_from, players, points, graph_moves))
        weight_move, *graph_moves = moves(weights, *points)
        accumulated += weight_move
        for player, move in zip(players, graph_moves, strict=True):
            player.accumulate(move)
        total += weights
        if iteration in checks:
            objective[iteration] = model.objective(total / iteration, options.c)
        z, v = (point.selection for point in points)
        tell(progress, model, LearnerState(iteration, weights, total / iteration, v, z, objective.get(iteration)))
        progress(iteration / options.iterations)
    return structured_fit(model, total / options.iterations, objective, _verdict(list(objective.values())))


def _weight_steps(model: MaxMarginModel) -> Floats:
    """As long as the features of the observed graph allow. Hubs make the degree features large, so γ has its own."""
    of_pairs = np.linalg.norm(model.observed.matrix(), 2) ** 2
    of_degrees = model.observed_units.sum(axis=1) @ model.basis**2
    sizes = np.concatenate([np.full(len(model.features.names), of_pairs), np.maximum(of_degrees, of_pairs)])
    return np.asarray(0.25 / (_GRAPH_STEP * sizes))


def _dense(point: Point, shape: tuple[int, ...]) -> Floats:
    matrix = np.zeros(shape)
    matrix.flat[point.selection.pairs] = point.selection.amounts
    return matrix


def _verdict(objective: list[float]) -> str:
    change = (objective[-1] - objective[-2]) / max(abs(objective[-2]), 1e-12)
    if abs(change) > _SETTLED:
        return f"its objective still {'rose' if change > 0 else 'fell'} by {abs(change):.1%} over the last stretch"
    return "its objective is above where it started" if objective[-1] > (1 + _SETTLED) * objective[0] else ""
