"""From classes as users write them to the ±1 labels of the paper, and the cut that they make."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices, Signs, read_only
from graphtron.errors import InputError
from graphtron.graphs.graph import Graph
from graphtron.loops import sized_for
from graphtron.phrases import counted, listed, quoted

LABEL = "label"
CLASS_HEADINGS = (
    *(LABEL, "labels", "class", "classes", "gt", "groundtruth", "community", "group", "category", "club", "faction"),
    *("party", "partition", "cluster", "modularityclass", "species", "target", "value", "type"),
)
NAME_HEADINGS = (LABEL, "name", "sharedname", "title")
_LOOKS = {"x", "y", "z", "r", "g", "b", "size", "color", "colour", "shape", "selected", "id", "index", "suid"}
_FEW_CLASSES = 20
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


def find_attribute(graph: Graph, name: str) -> str:
    """The attribute of that name, in any letter case."""
    for candidate in (name, *graph.attributes):
        if candidate in graph.attributes and str(candidate).casefold() == name.casefold():
            return candidate
    others = listed(map(quoted, graph.attributes), len(graph.attributes))
    hint = f"Name one of {others} (--label COLUMN)." if others else "Give a node table with the columns id and label."
    raise InputError(f"The nodes have no column {quoted(name)} to take labels from. {hint}")


def heading_key(heading: object) -> str:
    """ "Node ID", "node_id" and "# NodeId" are one heading."""
    return re.sub(r"[\W_]+", "", str(heading).casefold())


def holds_names(values: Sequence[Any]) -> bool:
    """More than two values that all differ; among many, some names may repeat."""
    counts = Counter(map(_hashable, values))
    filled = [count for value, count in counts.items() if _class_name(value) is not None]
    return len(filled) == sum(filled) > 2 or len(filled) > max(_FEW_CLASSES, sum(filled) / 2)


def label_candidates(graph: Graph) -> list[str]:
    """The attributes that could hold classes, the likeliest first."""
    rank = {}
    for name, values in graph.attributes.items():
        key = heading_key(name)
        count = 0 if holds_names(values) else len(classes(values))
        if count > 1 or (count and key in (LABEL, "class")):
            by_heading = CLASS_HEADINGS.index(key) if key in CLASS_HEADINGS else len(CLASS_HEADINGS)
            rank[name] = (by_heading, key in _LOOKS, count)
    return sorted(rank, key=rank.__getitem__)


def usual_label(graph: Graph) -> str | None:
    """The attribute that best serves as classes: one headed as such, or else the one with the fewest values."""
    for name in label_candidates(graph):
        key, names = heading_key(name), classes(graph.attributes[name])
        measured = any(not _number(value).is_integer() and math.isfinite(_number(value)) for value in names)
        if key == LABEL or (
            not measured and (key in CLASS_HEADINGS or (key not in _LOOKS and len(names) <= _FEW_CLASSES))
        ):
            return name
    return None


def names_column(graph: Graph) -> str | None:
    """The attribute with the names to show."""
    by_key = {heading_key(name): name for name in reversed(list(graph.attributes))}
    for key in NAME_HEADINGS:
        values = graph.attributes[by_key[key]] if key in by_key else ()
        if holds_names(values) if key == LABEL else len(classes(values)) > 1:
            return by_key[key]
    return None


def shown_names(graph: Graph) -> Sequence[str]:
    """A name for people for each node. One that is blank gives way to the id, and one that repeats gains it."""
    column = names_column(graph)
    if column is None:
        return [str(node) for node in graph.nodes]
    pairs = zip(graph.nodes, graph.attributes[column], strict=True)
    names = [str(node if _class_name(name) is None else name) for node, name in pairs]
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name} ({node})" for node, name in zip(graph.nodes, names, strict=True)]


def classes(values: Iterable[Any]) -> list[str]:
    """The distinct classes as text: numbers by size, then words."""
    names = {name for name in map(_class_name, set(map(_hashable, values))) if name is not None}
    return sorted(names, key=lambda name: (_number(name), name))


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
        chosen = _class_name(positive)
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
    sign = {value: {None: 0, chosen: 1}.get(_class_name(value), -1) for value in set(values)}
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
    if len(names) == 2 and all(math.isfinite(_number(name)) for name in names):
        return names[1]
    candidates = [name for name in names if name.casefold() not in _NEGATIVE_WORDS]
    return candidates[0] if candidates else names[0] if len(names) == 2 else "+1"


def _class_name(value: Any) -> str | None:
    """1, 1.0 and "+1" are one class, since a spreadsheet rewrites one as another."""
    if value is None or (isinstance(value, float | np.floating) and math.isnan(value)):
        return None
    text = str(value).strip()
    whole, _, decimals = text.replace("−", "-").removeprefix("+").partition(".")
    return (whole if whole.removeprefix("-").isdecimal() and not decimals.strip("0") else text) or None


def _hashable(value: Any) -> Any:
    return value if value.__hash__ else str(value)  # A networkx node may carry a list or an array.


def _number(name: str) -> float:
    """Infinity for a word, which sorts it after every number."""
    try:
        number = float(name)
    except ValueError:
        return math.inf
    return number if math.isfinite(number) else math.inf
