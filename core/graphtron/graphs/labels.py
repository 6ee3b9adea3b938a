"""From classes as users write them to the ±1 labels of the paper, and the cut that they make."""

import hashlib
import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import compress
from numbers import Real
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices, Signs, read_only
from graphtron.errors import InputError, warn
from graphtron.graphs.classes import class_name, class_number, classes, hashable
from graphtron.graphs.columns import (
    LABEL,
    find_attribute,
    holds_names,
    label_attribute,
    label_candidates,
    names_column,
    shown_names,
    usual_label,
)
from graphtron.graphs.conversion import is_frame
from graphtron.graphs.graph import Graph
from graphtron.graphs.headings import heading_key
from graphtron.graphs.missing import MAYBE_MISSING, OFTEN_MISSING, is_missing
from graphtron.loops import sized_for
from graphtron.phrases import counted, kind_of, listed, normalised, quoted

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
_MISSING_WORDS = {word.casefold() for word in MAYBE_MISSING} - _NEGATIVE_WORDS | {"unlabelled", "unlabeled"}
_THREE_VALUES = (
    "The labels hold −1 and 0: 0 is read as unlabelled, and −1 as a class. If −1 marks the unlabelled nodes, as in "
    "scikit-learn, pass unlabelled=-1. Otherwise unlabelled=0 ends this warning."
)
_OUT_OF_ORDER = (
    "The labels are matched to graph.nodes by position, but those nodes are not in the order of their numbers. "
    "If label k belongs to node k, pass dict(enumerate(labels)). Otherwise "
    "dict(zip(graph.nodes, labels)) ends this warning."
)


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


def labeling(graph: Graph, labels: Any, positive: object = None, unlabelled: object = None) -> Labeling:
    """Read labels given as an attribute's name, a mapping from nodes, or one value a node.

    `unlabelled` is a value that marks a node without a label, such as scikit-learn's −1.
    """
    if isinstance(labels, str):
        return _from_classes(graph.attributes[label_attribute(graph, labels)], positive, unlabelled)
    if isinstance(labels, Labeling):
        _check_length(graph, labels.signs)
        return labels
    values, notes = _one_value_a_node(graph, labels)
    signs = None
    if positive is None and (unlabelled is None or class_name(unlabelled) == "0"):
        signs = _as_signs(values, zero_is_unlabelled=unlabelled is not None)
    if signs is None:
        known = _from_classes(values.tolist(), positive, unlabelled)
        return replace(known, notes=(*notes, *known.notes))
    if unlabelled is None and signs.min() < 0 and "0" in classes(values[signs == 0].tolist()):
        notes.append(warn(_THREE_VALUES))
    return Labeling(signs, notes=tuple(notes))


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


def _one_value_a_node(graph: Graph, labels: Any) -> tuple[Any, list[str]]:
    """An array in node order, and notes."""
    if is_frame(labels):
        labels = _label_column(labels)
    if type(labels).__name__ == "NodeDataView":  # networkx's G.nodes(data="club")
        labels = dict(labels)
    if hasattr(labels, "items"):  # A pandas Series too: its index names the nodes.
        return np.fromiter(_in_node_order(graph, dict(labels.items())), dtype=object), []
    if not isinstance(labels, Iterable) or isinstance(labels, Set) or getattr(labels, "ndim", 1) == 0:
        raise InputError(
            f"The labels are {kind_of(labels)}. Give an attribute's name, a mapping from nodes, or one value a node."
        )
    values = labels if type(labels) is np.ndarray else np.fromiter(labels, dtype=object)
    values = values[:, 0] if values.shape[1:] == (1,) else values
    _check_length(graph, values)
    return values, [warn(_OUT_OF_ORDER)] if _is_numbered_out_of_order(graph.nodes) else []


def _label_column(frame: Any) -> Any:
    keys = list(map(heading_key, frame.columns))
    if ids := [name for name, key in zip(frame.columns, keys, strict=True) if key in ("id", "node")]:
        frame = frame.set_index(ids[0])
    named = [name for name in frame.columns if heading_key(name) == LABEL or frame.shape[1] == 1]
    if len(named) != 1:
        raise InputError('A frame of labels needs a column "label". Or give one column, indexed by the nodes.')
    return frame[named[0]]


def _is_numbered_out_of_order(nodes: Sequence[Hashable]) -> bool:
    """The names are 0 … n − 1 or 1 … n, so a list of labels may well follow the numbers and not the nodes."""
    if isinstance(nodes, range) or not all(str(node).isdecimal() and len(str(node)) < 10 for node in nodes):
        return False
    numbers = np.array([int(str(node)) for node in nodes])
    return bool(numbers.max() <= len(nodes) and (np.diff(numbers) < 0).any())


def _in_node_order(graph: Graph, labels: Mapping[Any, Any]) -> list[Any]:
    indices = graph.indices(labels)
    if (unknown := indices < 0).any():  # A file's names are text, so 7 may stand for "7".
        indices[unknown] = graph.indices(normalised(str(node)) for node in compress(labels, unknown))
    values: list[Any] = [None] * graph.node_count
    for node, index in zip(labels, indices.tolist(), strict=True):
        if index < 0:
            raise InputError(f"The labels name {node!r}, which is not a node of this graph.")
        values[index] = labels[node]
    return values


def _as_signs(values: Any, zero_is_unlabelled: bool) -> Signs | None:
    """The values as signs if they are all +1, −1, 0 or missing."""
    if values.dtype == object:
        if not all((isinstance(value, Real) and not isinstance(value, bool)) or is_missing(value) for value in values):
            return None
        values = np.array([np.nan if is_missing(value) else value for value in values])
    if values.dtype.kind not in "iuf":
        return None
    plus, minus, zero = values == 1, values == -1, values == 0
    if not (plus | minus | zero | (values != values)).all():
        return None
    if zero.any() and plus.any() and not minus.any() and not zero_is_unlabelled:
        raise InputError(
            "The labels are 0 and 1, and 0 could be a class or mean unlabelled. "
            "Pass positive=1 if it is a class, or unlabelled=0 if it is not."
        )
    signs: Signs = plus.astype(np.int8) - minus.astype(np.int8)
    return signs


def _from_classes(values: Sequence[Any], positive: object, unlabelled: object) -> Labeling:
    values = list(map(hashable, values))
    names, blank, notes = classes(values), class_name(unlabelled), list[str]()
    if blank in names:
        names.remove(blank)
    elif blank is not None:
        notes.append(f"No node has the value {quoted(unlabelled)}, which was to mark those without a label.")
    if unlabelled is None:
        notes += [
            f"{quoted(name)} is read as a class. If it means that a node has no label, say so "
            f"(--unlabelled {name}, or unlabelled= in Python)."
            for name in doubtful_classes(names)
            if name != class_name(positive)
        ]
    choices = listed(map(quoted, names), len(names))
    if positive is not None:
        chosen = class_name(positive)
        if chosen is None or chosen not in names:
            hint = " A file's reader takes that word as blank, unless told not to (--missing never)."
            raise InputError(
                f"No node has the class {quoted(positive)}. The classes are {choices or 'all blank'}."
                + (hint if chosen in OFTEN_MISSING else "")
            )
    elif len(names) > 2:
        raise InputError(
            f"The labels hold {len(names):,} classes: {choices}. "
            + " ".join(
                [
                    "Choose the positive one (--positive VALUE, or positive= in Python); the rest become negative.",
                    *notes,
                ]
            )
        )
    else:
        chosen = _usual_positive(names)
    rest = [name for name in names if name != chosen]
    sign = {value: {None: 0, blank: 0, chosen: 1}.get(class_name(value), -1) for value in set(values)}
    negative = "the rest" if len(rest) > 1 else rest[0] if rest else "-1"
    signs = np.array([sign[value] for value in values], dtype=np.int8)
    return Labeling(signs, chosen, negative, (*notes, *_doubts(names, chosen)))


def doubtful_classes(names: Sequence[str]) -> list[str]:
    """Those that may mark a node without a label: a word such as unknown, or −1 beside classes that count from 0."""
    counts_from_zero = len(names) > 2 and all(name.isdecimal() for name in names if name != "-1")
    return [name for name in names if name.casefold() in _MISSING_WORDS or (name == "-1" and counts_from_zero)]


def _doubts(names: list[str], positive: str) -> Iterator[str]:
    if not names:
        yield "Every label is blank, so there is nothing to ask."
    for name in names:
        if name != positive and name.casefold() == positive.casefold():
            yield f"{quoted(name)} and {quoted(positive)} are read as different classes."


def _usual_positive(names: list[str]) -> str:
    """Of at most two classes: the larger number, or the first word that does not itself say "no"."""
    if len(names) == 2 and all(math.isfinite(class_number(name)) for name in names):
        return names[1]
    candidates = [name for name in names if name.casefold() not in _NEGATIVE_WORDS]
    return candidates[0] if candidates else names[0] if len(names) == 2 else "+1"
