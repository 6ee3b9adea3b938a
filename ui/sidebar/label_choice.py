"""Where the classes of the visitor's own graph come from."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from graphtron.cache import cached
from graphtron.files.saved_graph import Scene
from graphtron.graphs import AnyLabels, Graph, Labeling, Labels
from graphtron.graphs.classes import class_number, classes
from graphtron.graphs.columns import CLASS_HEADINGS, label_candidates, partly_labelled, usual_label
from graphtron.graphs.headings import heading_key
from graphtron.graphs.labels import doubtful_classes, run_labels
from graphtron.graphs.spectral import spectral_split
from graphtron.phrases import counted, quoted
from graphtron.settings import Choice
from graphtron.views.url_keys import ALL_CLASSES, LABEL, POSITIVE, UNLABELLED

SAVED, SPLIT, BLANK = "(saved)", "(split)", "(none)"  # In brackets, to stand apart from the names of columns.
NO_CLASSES = "No node has a label: this graph holds no classes, so there is nothing to ask."
_MOST_CLASSES_OFFERED = 1_000

Ask = Callable[[Choice], Any]  # Shows a widget and gives its value.


def choose_labels(saved: Scene, ask: Ask) -> tuple[AnyLabels, list[str]]:
    """The labels with all their classes, and notes on them."""
    graph, has_saved = saved.graph, bool(saved.labels.numbers.any())
    if has_saved and not graph.attributes:
        return saved.labels, []
    candidates, usual = _label_columns(graph)
    options = {SAVED: "As saved"} if has_saved else {}
    options |= {name: name for name in (*candidates, *graph.attributes)}
    options |= {SPLIT: "A spectral split", BLANK: "None"}
    explanation = "The column that holds the classes. A spectral split makes two classes from the edges alone."
    column = ask(Choice(LABEL, "Classes from", SAVED if has_saved else usual or BLANK, explanation, options))
    if column == SAVED:
        return saved.labels, []
    if column == BLANK:
        return Labeling(np.zeros(graph.node_count, np.int8)), []

    unlabelled, notes = None, []
    names = [] if column == SPLIT else _classes(graph, column)
    if doubtful := doubtful_classes(names):
        options = {BLANK: "The cell is blank"} | {name: f"It is {name}" for name in doubtful}
        answer = ask(
            Choice(UNLABELLED, "No label if", BLANK, "Nodes with this value are predicted, not asked.", options)
        )
        unlabelled = None if answer == BLANK else answer
    if column == usual and len(candidates) > 1 and heading_key(column) not in CLASS_HEADINGS:
        notes.append(f"Several columns could hold the classes. They come from {quoted(column)}; see “Classes from”.")
    return _labels(graph, column, unlabelled), notes


def choose_positive(labels: Labels, ask: Ask, needs_two: bool = False) -> tuple[AnyLabels, list[str]]:
    """All the classes, or one against the rest. `needs_two` is for a page that cannot work with more."""
    sizes = np.bincount(labels.numbers, minlength=len(labels.classes) + 1)[1 : _MOST_CLASSES_OFFERED + 1].tolist()
    options = {ALL_CLASSES: "The first class" if needs_two else f"None: keep all {len(labels.classes):,} classes"}
    options |= {
        name: f"{titled(name)} ({counted(size, 'node')})" for name, size in zip(labels.classes, sizes, strict=False)
    }
    positive = ask(Choice(POSITIVE, "Positive class", ALL_CLASSES, "This class is +1; all the others are −1.", options))
    if positive != ALL_CLASSES:
        return labels.two_classes(positive), []
    if not needs_two:
        return labels, []
    note = f"This page needs two classes, so {quoted(labels.classes[0])} is set against the rest. See “Positive class”."
    return labels.first_against_rest(), [note]


def titled(name: str) -> str:
    return f"Class {name}" if math.isfinite(class_number(name)) else name


# These three are slow on a large graph, and give the same result at every rerun.
@cached()
def _label_columns(graph: Graph) -> tuple[list[str], str | None]:
    return label_candidates(graph), usual_label(graph) or partly_labelled(graph)


@cached()
def _classes(graph: Graph, column: str) -> list[str]:
    return classes(graph.attributes[column])


@cached()
def _labels(graph: Graph, column: str, unlabelled: str | None) -> AnyLabels:
    return spectral_split(graph) if column == SPLIT else run_labels(graph, column, unlabelled=unlabelled)
