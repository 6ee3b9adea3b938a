"""Where the classes of the visitor's own graph come from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from graphtron.files.saved_graph import SavedGraph
from graphtron.graphs import Graph, Labeling
from graphtron.graphs.classes import classes
from graphtron.graphs.columns import CLASS_HEADINGS, label_candidates, usual_label
from graphtron.graphs.headings import heading_key
from graphtron.graphs.labels import doubtful_classes, labeling
from graphtron.graphs.spectral import spectral_split
from graphtron.phrases import quoted
from graphtron.settings import Choice

LABEL, POSITIVE, UNLABELLED = LABEL_KEYS = ("label", "positive", "unlabelled")
SAVED, SPLIT, BLANK = "(saved)", "(split)", "(none)"  # In brackets, to stand apart from the names of columns.
NO_CLASSES = "No node has a label: this graph holds no classes, so there is nothing to ask."
_MOST_CLASSES_OFFERED = 1_000


@dataclass
class _Found:
    """What is slow to work out on a large graph, and the same at every rerun."""

    candidates: list[str]
    usual: str | None
    classes: dict[str, list[str]] = field(default_factory=dict)
    labelings: dict[tuple[str, str | None, str | None], Labeling] = field(default_factory=dict)


_found = WeakKeyDictionary[Graph, _Found]()


def choose_labels(saved: SavedGraph, ask: Callable[[Choice], Any]) -> tuple[Labeling, list[str]]:
    """The labels, and notes on them. `ask` shows a widget and gives its value."""
    graph, has_saved = saved.graph, bool(saved.labels.signs.any())
    if has_saved and not graph.attributes:
        return saved.labels, []
    if graph not in _found:
        _found[graph] = _Found(label_candidates(graph), usual_label(graph))
    found = _found[graph]
    options = {SAVED: "As saved"} if has_saved else {}
    options |= {name: name for name in (*found.candidates, *graph.attributes)}
    options |= {SPLIT: "A spectral split", BLANK: "None"}
    explanation = "The column that holds the classes. A spectral split makes two classes from the edges alone."
    column = ask(Choice(LABEL, "Classes from", SAVED if has_saved else found.usual or BLANK, explanation, options))
    if column == SAVED:
        return saved.labels, []
    if column == BLANK:
        return Labeling(np.zeros(graph.node_count, np.int8)), []

    positive, notes = None, []
    if column != SPLIT and column not in found.classes:
        found.classes[column] = classes(graph.attributes[column])
    names, unlabelled = found.classes.get(column, []), None
    if doubtful := doubtful_classes(names):
        options = {BLANK: "The cell is blank"} | {name: f"It is {name}" for name in doubtful}
        answer = ask(
            Choice(UNLABELLED, "No label if", BLANK, "Nodes with this value are predicted, not asked.", options)
        )
        unlabelled = None if answer == BLANK else answer
        names = [name for name in names if name != unlabelled]
    if column == found.usual and len(found.candidates) > 1 and heading_key(column) not in CLASS_HEADINGS:
        notes.append(f"Several columns could hold the classes. They come from {quoted(column)}; see Classes from.")
    if len(names) > 2:
        options = {name: name for name in names[:_MOST_CLASSES_OFFERED]}
        positive = ask(
            Choice(POSITIVE, "Positive class", names[0], "This class is +1; all the others are −1.", options)
        )
        notes.append(
            f"There are {len(names):,} classes: {quoted(positive)} is set against the rest. "
            "Pick another under Positive class."
        )
    labels = found.labelings.get((column, positive, unlabelled))
    if labels is None:
        labels = spectral_split(graph) if column == SPLIT else labeling(graph, column, positive, unlabelled)
        found.labelings = {(column, positive, unlabelled): labels}
    return labels, notes
