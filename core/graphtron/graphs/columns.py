"""Which of a graph's attributes holds its classes, and which the names to show."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from graphtron.errors import InputError
from graphtron.graphs.classes import class_name, class_number, classes, value_counts
from graphtron.graphs.graph import Graph
from graphtron.graphs.headings import heading_key
from graphtron.phrases import listed, normalised, quoted

#: The node attribute that holds the classes, unless another is named.
LABEL = "label"
CLASS_HEADINGS = (
    *(LABEL, "labels", "class", "classes", "gt", "groundtruth", "community", "group", "category", "club", "faction"),
    *("party", "partition", "cluster", "modularityclass", "species", "target", "value", "type"),
)
NAME_HEADINGS = (LABEL, "name", "sharedname", "title")
_LOOKS = {"x", "y", "z", "r", "g", "b", "size", "color", "colour", "shape", "selected", "id", "index", "suid"}
_FEW_CLASSES = 20


def find_attribute(graph: Graph, name: str) -> str:
    """The attribute of that name, in any letter case."""
    key = normalised(str(name)).casefold()
    for candidate in (name, *graph.attributes):
        if candidate in graph.attributes and normalised(str(candidate)).casefold() == key:
            return candidate
    names = list(dict.fromkeys([*label_candidates(graph), *graph.attributes]))
    others = listed(map(quoted, names), len(names))
    hint = f"Name one of {others} (--label COLUMN)." if others else "Give a node table with the columns id and label."
    raise InputError(f"The nodes have no column {quoted(name)} to take labels from. {hint}")


def label_attribute(graph: Graph, name: str) -> str:
    """As `find_attribute`, but a graph's only column serves as "label" if it holds classes."""
    only = usual_label(graph) if name == LABEL and len(graph.attributes) == 1 else None
    return only or find_attribute(graph, name)


def holds_names(values: Sequence[Any]) -> bool:
    """Whether a column holds names and not classes: over two values that all differ, or many that mostly do."""
    counts = value_counts(values)
    filled = [count for value, count in counts.items() if class_name(value) is not None]
    return len(filled) == sum(filled) > 2 or len(filled) > max(_FEW_CLASSES, sum(filled) / 2)


def label_candidates(graph: Graph) -> list[str]:
    """The attributes that could hold classes, the likeliest first."""
    rank = {}
    for name, values in graph.attributes.items():
        key = heading_key(name)
        names = [] if holds_names(values) else classes(values)
        if len(names) > 1 or (names and key in (LABEL, "class")):
            by_heading = CLASS_HEADINGS.index(key) if key in CLASS_HEADINGS else len(CLASS_HEADINGS)
            numeric = math.isfinite(class_number(names[-1]))  # Beside a column of words, 0 and 1 are a feature.
            rank[name] = (by_heading, key in _LOOKS, numeric, len(names))
    return sorted(rank, key=rank.__getitem__)


def usual_label(graph: Graph) -> str | None:
    """The attribute that best serves as classes: by its heading, or else by having the fewest. May be None."""
    for name in label_candidates(graph):
        key, names = heading_key(name), classes(graph.attributes[name])
        measured = any(math.isfinite(number) and not number.is_integer() for number in map(class_number, names))
        if key == LABEL or (
            not measured and (key in CLASS_HEADINGS or (key not in _LOOKS and len(names) <= _FEW_CLASSES))
        ):
            return name
    return None


def names_column(graph: Graph) -> str | None:
    """The attribute with the names to show, or None."""
    by_key = {heading_key(name): name for name in reversed(list(graph.attributes))}
    for key in NAME_HEADINGS:
        values = graph.attributes[by_key[key]] if key in by_key else ()
        if holds_names(values) if key == LABEL else len(classes(values)) > 1:
            return by_key[key]
    return None


def shown_names(graph: Graph) -> Sequence[str]:
    """The name to show for each node. The id replaces a blank name, and is added to a name that repeats."""
    column = names_column(graph)
    if column is None:
        return [str(node) for node in graph.nodes]
    pairs = zip(graph.nodes, graph.attributes[column], strict=True)
    names = [str(node if class_name(name) is None else name) for node, name in pairs]
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name} ({node})" for node, name in zip(graph.nodes, names, strict=True)]


def partly_labelled(graph: Graph) -> str | None:
    """A column with the heading of classes and a few filled cells. They may all differ, so `usual_label` skips it."""
    for name, values in graph.attributes.items():
        few_classes = heading_key(name) in CLASS_HEADINGS and 0 < len(classes(values)) <= 5 * _FEW_CLASSES
        if few_classes and 2 * sum(class_name(value) is not None for value in values) < len(values):
            return name
    return None
