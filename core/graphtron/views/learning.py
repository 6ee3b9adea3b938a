"""A learner's record, packed for the player of a completion. assets/js/learning/record.js unpacks it."""

import base64
import math
from typing import Any

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.completion import Truth
from graphtron.completion.learners.iterates import MOST_CELLS, MOST_NUMBERS, MOST_STEPS, Matrix, Snapshot
from graphtron.completion.record import LearningRecord, edge_amount, moved_most

_AMOUNT_UNIT, _DEGREE_UNIT = 0.01, 0.1
_MOST_WEIGHTS = 9
_HINGE = (
    "Half the squared weights, plus C times how far the best rival's score and errors exceed the completion's score."
)
_DXG = {
    "jump": "Next drop",
    "kept": "average",
    "aboutMatrices": "DXG relaxes each edge to an amount from 0 to 1, and a fainter mark is a smaller amount. "
    "An edge with under half is marked as missed.",
    "aboutWeights": "DXG returns the average of the weights that it tried.",
    "aboutObjective": f"{_HINGE} It is computed exactly, for the average weights.",
    "aboutMarks": "At each mark, the objective has dropped by another 10%.",
}
_TEXTS = {
    "perceptron": {
        "jump": "Next best",
        "kept": "average",
        "aboutMatrices": "Each is the best graph of its kind under the weights tried now.",
        "aboutWeights": "The perceptron returns the average of its weights.",
        "aboutObjective": "The rival's score minus the completion's, under the weights tried now. It does not always "
        "fall.",
        "aboutMarks": "At each mark, the rival gets fewer known pairs wrong than ever before.",
    },
    "cutting-plane": {
        "jump": "Next round",
        "kept": "best so far",
        "aboutMatrices": "A round fixes the completion. Each iteration then finds the rival with the highest score "
        "plus errors, which adds one cutting plane.",
        "aboutWeights": "The cutting plane returns the best weights that it tried.",
        "aboutObjective": f"{_HINGE} It is the lowest so far in the round.",
        "aboutMarks": "Each mark begins a round.",
    },
}


def learning_payload(record: LearningRecord, truth: Truth | None, order: Indices) -> dict[str, Any]:
    """`order` has the node in each row. The truth only colours the marks: the learner never saw it."""
    problem, snapshots = record.result.problem, record.snapshots
    size, row_of, arcs_an_edge = problem.size, np.argsort(order), 1 if problem.directed else 2
    final = np.abs(snapshots[-1].kept)
    features = np.argsort(-final, kind="stable")[:_MOST_WEIGHTS].tolist()

    def cells(pairs: Mask) -> str:
        return _packed(np.diff(np.flatnonzero(pairs[np.ix_(order, order)]), prepend=0))

    def matrix(graph: Matrix, facts: str) -> dict[str, Any]:
        places = row_of[graph.pairs // size] * size + row_of[graph.pairs % size]
        amounts = np.rint(graph.amounts / _AMOUNT_UNIT)
        drawn = np.flatnonzero(amounts)[np.argsort(places[amounts > 0])]
        return {
            "cells": _packed(np.diff(places[drawn], prepend=0)),
            "amounts": _packed(amounts[drawn]),
            "degrees": _packed(np.rint(graph.degrees[:, order] / _DEGREE_UNIT).ravel()),
            "whole": graph.whole,
            "facts": facts,
        }

    def step(before: Snapshot, now: Snapshot, sentence: str) -> dict[str, Any]:
        known = int(problem.edges.sum())
        filled, added, dropped = (
            edge_amount(arcs / arcs_an_edge)
            for arcs in (now.completion.degrees[0].sum() - known, now.added, now.dropped)
        )
        moved = moved_most(before, now)
        return {
            "iteration": now.iteration,
            "sentence": sentence,
            "objective": None if now.objective is None else _rounded(now.objective),
            "weights": list(map(_rounded, now.kept[features])),
            "tried": list(map(_rounded, now.tried[features])),
            "movedMost": features.index(moved) if moved in features else None,
            "completion": matrix(now.completion, f"Edges: {known // arcs_an_edge:,} known, {filled} filled in"),
            "rival": matrix(
                now.rival,
                "Not inferred yet" if now.objective is None else f"On known pairs: {added} false, {dropped} missed",
            ),
        }

    true_degrees = None if truth is None else np.array([truth.edges.sum(axis)[order] for axis in (1, 0)])
    largest = max(graph.degrees.max() for each in snapshots for graph in (each.completion, each.rival))
    return {
        "names": [str(problem.nodes[node]) for node in order.tolist()],
        "directed": problem.directed,
        "relaxed": any((each.rival.amounts < 1).any() for each in snapshots),
        "known": base64.b64encode(np.packbits(problem.known[np.ix_(order, order)]).tobytes()).decode(),
        "edges": cells(problem.edges),
        "hiddenEdges": None if truth is None else cells(truth.edges & problem.unknown),
        "trueDegrees": None if true_degrees is None else true_degrees.tolist(),
        "largestDegree": math.ceil(max(round(largest, 1), 1 if true_degrees is None else true_degrees.max())),
        "amountUnit": _AMOUNT_UNIT,
        "degreeUnit": _DEGREE_UNIT,
        "features": [record.names[at] for at in features],
        "steps": list(map(step, (snapshots[0], *snapshots), snapshots, record.sentences)),
        "milestones": record.milestones,
        "texts": _texts(record),
    }


def _texts(record: LearningRecord) -> dict[str, str]:
    texts, snapshots = _TEXTS.get(record.result.method, _DXG), record.snapshots
    bars = "A row is a source and a column a target. The bars are their sums: the out-degrees and in-degrees."
    if not record.result.problem.directed:
        bars = "The learner treats an edge's two directions separately. The bars are the sums of the rows and columns."
    matrices = [
        "Learning moves the weights so that the completion outscores the rival.",
        texts["aboutMatrices"],
        bars,
        "The final prediction is decoded afresh from the last weights, so its number of edges may differ.",
    ]
    weights = [
        texts["aboutWeights"],
        "A negative weight counts against an edge. A degree penalty makes each further edge of a node cost more.",
        "The shaded row moved most.",
    ]
    if len(record.names) > _MOST_WEIGHTS:
        weights.append(f"Of the {len(record.names):,} weights, these are the {_MOST_WEIGHTS} that end largest.")
    limits = ["Keys: ← and → step, space plays, M goes to the next mark, and Home and End go to the ends."]
    if snapshots[-1].iteration >= len(snapshots):
        limits.append(
            f"A record holds up to {MOST_STEPS} steps and {MOST_NUMBERS:,} numbers, so {len(snapshots) - 1:,} of the "
            f"{snapshots[-1].iteration:,} iterations are kept. Later steps cover several."
        )
    if not all(each.completion.whole and each.rival.whole for each in snapshots):
        matrices.append(f"Only the {MOST_CELLS:,} largest cells of a matrix are drawn, but the degrees count them all.")
    joined = {"aboutMatrices": matrices, "aboutWeights": weights, "aboutLimits": limits}
    return texts | {key: " ".join(sentences) for key, sentences in joined.items()}


def _rounded(value: float) -> float:
    return float(f"{round(value, 9):.5g}")


def _packed(numbers: Any) -> str:
    """Whole numbers below 2²⁸, in seven bits a byte with the lowest first. The eighth bit says that more follow."""
    shifted = np.asarray(numbers, dtype=np.int64)[:, None] >> np.array([0, 7, 14, 21])
    needed = (shifted > 0) | [True, False, False, False]
    return base64.b64encode((shifted & 127 | (shifted > 127) << 7)[needed].astype(np.uint8).tobytes()).decode()
