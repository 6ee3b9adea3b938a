"""From classes as users write them to the ±1 labels of the paper, and the cut that they make."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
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
from graphtron.graphs.graph import Graph
from graphtron.graphs.headings import heading_key
from graphtron.graphs.label_values import check_length, one_value_a_node
from graphtron.graphs.missing import MAYBE_MISSING, OFTEN_MISSING, is_missing
from graphtron.loops import sized_for
from graphtron.phrases import listed, quoted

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
        check_length(graph, labels.signs)
        return labels
    values, notes = one_value_a_node(graph, labels)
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
