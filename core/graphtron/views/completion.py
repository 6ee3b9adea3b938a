"""A completion's matrices, its ranked list and the two nodes of its selected pair, as the browser draws them."""

import base64
from collections.abc import Mapping
from typing import Any

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.completion import Completion, Truth
from graphtron.completion.problem import Degrees
from graphtron.completion.scores import Estimate
from graphtron.graphs.attribute_values import cell_text, shown_value

_MOST_ROWS = 5_000  # Of the list.
_MOST_NODES_WITH_SCORES = 320  # Beyond it, only the listed pairs have their scores sent.
_MOST_ATTRIBUTES = 100


def matrices_payload(
    result: Completion, before: Completion, truth: Truth | None, order: Indices, answered: Mask
) -> dict[str, Any]:
    """`before` is the result with no answers and no edits. Each matrix has its rows and columns in `order`."""
    problem, original, cells = result.problem, before.problem, np.ix_(order, order)

    def bits(mask: Mask) -> str:
        return _text(np.packbits(mask[cells])) if mask.any() else ""

    differs = (problem.known != original.known) | (problem.edges != original.edges)
    scores = result.scores[cells].astype("<f4") if problem.size <= _MOST_NODES_WITH_SCORES else np.zeros(0)
    return {
        "names": list(map(str, problem.nodes)),
        "order": order.tolist(),
        "directed": problem.directed,
        "known": bits(problem.known),
        "edges": bits(problem.edges | result.predicted),
        "truth": truth and bits(truth.edges),
        "answered": bits(answered),
        "edited": bits(differs & ~answered),
        "changed": bits(changed_predictions(result, before)),
        "scores": _text(scores),
    }


def changed_predictions(result: Completion, before: Completion) -> Mask:
    """Among the pairs that are unknown to both."""
    return np.asarray((result.predicted != before.predicted) & result.problem.unknown & before.problem.unknown)


def ranking_payload(result: Completion, estimate: Estimate | None) -> dict[str, Any]:
    ranked = result.ranked()
    sources, targets = (ends[:_MOST_ROWS] for ends in ranked)
    return {
        "count": len(ranked[0]),
        "sources": sources.tolist(),
        "targets": targets.tolist(),
        "scores": [float(f"{score:.3g}") for score in result.scores[sources, targets]],
        "precision": estimate and estimate.precision[:_MOST_ROWS].round(3).tolist(),
    }


def node_payload(result: Completion, before: Completion, node: int, usable: Mapping[str, bool]) -> dict[str, Any]:
    """Its degrees, and those of its attributes that are `usable` and so can be changed."""
    problem = result.problem
    known, total = Degrees.of(problem.edges), Degrees.of(problem.edges | result.predicted)
    sides = {"out": "outgoing", "in": "incoming"} if problem.directed else {"out": "outgoing"}

    def at(degrees: Degrees | None, side: str) -> int | None:
        degree = -1 if degrees is None else int(getattr(degrees, sides[side])[node])
        return None if degree < 0 else degree

    def attribute(name: str) -> dict[str, Any]:
        value, was = (each.attributes[name][node] for each in (problem, before.problem))
        return {
            "name": str(name),
            "value": shown_value(value) if cell_text(value) else "",
            "was": None if cell_text(was) == cell_text(value) else shown_value(was),
        }

    return {
        "node": node,
        "degrees": [
            {"side": side, "known": at(known, side), "total": at(total, side), "pin": at(problem.pins, side)}
            for side in sides
        ],
        "attributes": list(map(attribute, list(usable)[:_MOST_ATTRIBUTES])),
    }


def _text(array: Any) -> str:
    return base64.b64encode(array.tobytes()).decode()
