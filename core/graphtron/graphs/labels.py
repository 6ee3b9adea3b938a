"""From classes as users write them to the ±1 labels of the paper, and the cut that they make."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices, Signs, read_only
from graphtron.errors import InputError
from graphtron.graphs.classes import class_name, class_number, classes
from graphtron.graphs.columns import (
    LABEL,
    find_attribute,
    heading_key,
    holds_names,
    label_candidates,
    names_column,
    shown_names,
    usual_label,
)
from graphtron.graphs.graph import Graph
from graphtron.loops import sized_for
from graphtron.phrases import counted, listed, quoted

__all__ = [
    "LABEL",
    "Labeling",
    "classes",
    "cut",
    "cut_degrees",
    "find_attribute",
    "fingerprint",
    "heading_key",
    "holds_names",
    "label_candidates",
    "labeling",
    "names_column",
    "shown_names",
    "usual_label",
]

_NEGATIVE_WORDS = {"-", "-1", "0", "false", "no", "n", "neg", "negative"}
_MISSING_WORDS = {"na", "n/a", "#n/a", "nan", "null", "none", "unknown", "?"}


@dataclass(frozen=True, eq=False)
class Labeling:
    """A sign for each node (0 where it has no label), and what the two signs stand for."""

    signs: Signs
    positive: str = "+1"
    negative: str = "-1"
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "signs", read_only(np.array(self.signs, dtype=np.int8)))

    def flipped(self, nodes: Sequence[int] | Indices) -> "Labeling":
        signs = self.signs.copy()
        signs[list(nodes)] *= -1
        return replace(self, signs=signs)

    def name(self, sign: int) -> str:
        return {1: self.positive, -1: self.negative, 0: "undecided"}[int(sign)]

    def names(self) -> list[str | None]:
        """Each node's class; None where it has none."""
        return [self.name(sign) if sign else None for sign in self.signs.tolist()]


def fingerprint(graph: Graph, signs: Signs) -> str:
    """The same for the same edges and labels, whatever the nodes are called."""
    return hashlib.sha256(b"".join(array.tobytes() for array in (*graph.rows, signs))).hexdigest()


def labeling(graph: Graph, labels: Any, positive: object = None) -> Labeling:
    """Read labels given as an attribute's name, a mapping from nodes, or one value a node."""
    if isinstance(labels, str):
        return _from_classes(graph.attributes[find_attribute(graph, labels)], positive)
    if isinstance(labels, Labeling):
        _check_length(graph, labels.signs)
        return labels
    if hasattr(labels, "items"):  # A pandas Series too: its index names the nodes.
        labels = _in_node_order(graph, dict(labels.items()))
    values = labels if isinstance(labels, np.ndarray) else np.fromiter(labels, dtype=object)
    _check_length(graph, values)
    signs = _as_signs(values) if positive is None else None
    return _from_classes(values.tolist(), positive) if signs is None else Labeling(signs)


def cut(graph: Graph, signs: Signs) -> float:
    """The weight of the edges whose ends have opposite labels, each counted once: yᵀLy / 4."""
    return float(sized_for(_sum_cut, 2 * graph.edge_count)(*graph.rows, signs))


def cut_degrees(graph: Graph, signs: Signs) -> Floats:
    """For each node, the weight of its cut edges."""
    to_positive, to_negative = (graph.adjacency @ (signs == sign).astype(float) for sign in (1, -1))
    return np.asarray((signs > 0) * to_negative + (signs < 0) * to_positive)


def _sum_cut(starts: Indices, neighbours: Indices, weights: Floats, signs: Signs) -> float:
    total = 0.0
    for node in range(len(signs)):
        if signs[node] > 0:  # Each cut edge has exactly one positive end.
            for edge in range(starts[node], starts[node + 1]):
                total += weights[edge] * (signs[neighbours[edge]] < 0)
    return total


def _check_length(graph: Graph, values: Any) -> None:
    if values.shape != (graph.node_count,):
        raise InputError(f"Expected one label for each of {counted(graph.node_count, 'node')}, got {values.shape}.")


def _in_node_order(graph: Graph, labels: Mapping[Any, Any]) -> list[Any]:
    for node, index in zip(labels, graph.indices(labels), strict=True):
        if index < 0:
            raise InputError(f"The labels name {node!r}, which is not a node of this graph.")
    return [labels.get(node) for node in graph.nodes]


def _as_signs(values: Any) -> Signs | None:
    """The values as signs if they are all +1, −1, 0 or missing."""
    if values.dtype == object:
        if any(isinstance(value, bool | np.bool_) for value in values):
            return None
        values = np.array([np.nan if value is None else value for value in values])
    if values.dtype.kind not in "iuf":
        return None
    plus, minus, zero = values == 1, values == -1, values == 0
    if not (plus | minus | zero | (values != values)).all():
        return None
    if zero.any() and plus.any() and not minus.any():
        raise InputError(
            "The labels are 0 and 1, and 0 could be a class or mean unlabelled. "
            "Pass positive=1 if it is a class; otherwise write None or NaN for the unlabelled nodes."
        )
    signs: Signs = plus.astype(np.int8) - minus.astype(np.int8)
    return signs


def _from_classes(values: Sequence[Any], positive: object) -> Labeling:
    names = classes(values)
    choices = listed(map(quoted, names), len(names))
    if positive is not None:
        chosen = class_name(positive)
        if chosen is None or chosen not in names:
            raise InputError(f"No node has the class {quoted(positive)}. The classes are {choices or 'all blank'}.")
    elif len(names) > 2:
        raise InputError(
            f"The labels hold {len(names):,} classes: {choices}. "
            "Choose the positive one (--positive VALUE, or positive= in Python); the rest become negative."
        )
    else:
        chosen = _usual_positive(names)
    rest = [name for name in names if name != chosen]
    sign = {value: {None: 0, chosen: 1}.get(class_name(value), -1) for value in set(values)}
    negative = "the rest" if len(rest) > 1 else rest[0] if rest else "-1"
    signs = np.array([sign[value] for value in values], dtype=np.int8)
    return Labeling(signs, chosen, negative, tuple(_doubts(names, chosen)))


def _doubts(names: list[str], positive: str) -> Iterator[str]:
    if not names:
        yield "Every label is blank, so there is nothing to ask."
    for name in names:
        if name.casefold() in _MISSING_WORDS:
            yield f"{quoted(name)} is read as a class. Leave the cell blank for a node without a label."
        if name != positive and name.casefold() == positive.casefold():
            yield f"{quoted(name)} and {quoted(positive)} are read as different classes."


def _usual_positive(names: list[str]) -> str:
    """Of at most two classes: the larger number, or the first word that does not itself say "no"."""
    if len(names) == 2 and all(math.isfinite(class_number(name)) for name in names):
        return names[1]
    candidates = [name for name in names if name.casefold() not in _NEGATIVE_WORDS]
    return candidates[0] if candidates else names[0] if len(names) == 2 else "+1"
