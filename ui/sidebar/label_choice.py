"""Where the classes of the visitor's own graph come from."""

from collections.abc import Callable
from typing import Any

import numpy as np

from graphtron.cache import cached
from graphtron.files.saved_graph import Scene
from graphtron.graphs import Graph, Labeling
from graphtron.graphs.classes import classes
from graphtron.graphs.columns import CLASS_HEADINGS, label_candidates, usual_label
from graphtron.graphs.headings import heading_key
from graphtron.graphs.labels import doubtful_classes, labeling
from graphtron.graphs.spectral import spectral_split
from graphtron.phrases import quoted
from graphtron.settings import Choice
from graphtron.views.url_keys import LABEL, POSITIVE, UNLABELLED

SAVED, SPLIT, BLANK = "(saved)", "(split)", "(none)"  # In brackets, to stand apart from the names of columns.
NO_CLASSES = "No node has a label: this graph holds no classes, so there is nothing to ask."
_MOST_CLASSES_OFFERED = 1_000


def choose_labels(saved: Scene, ask: Callable[[Choice], Any]) -> tuple[Labeling, list[str]]:
    """The labels, and notes on them. `ask` shows a widget and gives its value."""
    graph, has_saved = saved.graph, bool(saved.labels.signs.any())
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

    positive, unlabelled, notes = None, None, []
    names = [] if column == SPLIT else _classes(graph, column)
    if doubtful := doubtful_classes(names):
        options = {BLANK: "The cell is blank"} | {name: f"It is {name}" for name in doubtful}
        answer = ask(
            Choice(UNLABELLED, "No label if", BLANK, "Nodes with this value are predicted, not asked.", options)
        )
        unlabelled = None if answer == BLANK else answer
        names = [name for name in names if name != unlabelled]
    if column == usual and len(candidates) > 1 and heading_key(column) not in CLASS_HEADINGS:
        notes.append(f"Several columns could hold the classes. They come from {quoted(column)}; see “Classes from”.")
    if len(names) > 2:
        options = {name: name for name in names[:_MOST_CLASSES_OFFERED]}
        positive = ask(
            Choice(POSITIVE, "Positive class", names[0], "This class is +1; all the others are −1.", options)
        )
        notes.append(
            f"There are {len(names):,} classes: {quoted(positive)} is set against the rest. "
            "Choose another under “Positive class”."
        )
    return _labels(graph, column, positive, unlabelled), notes


# These three are slow on a large graph, and give the same result at every rerun.
@cached()
def _label_columns(graph: Graph) -> tuple[list[str], str | None]:
    return label_candidates(graph), usual_label(graph)


@cached()
def _classes(graph: Graph, column: str) -> list[str]:
    return classes(graph.attributes[column])


@cached()
def _labels(graph: Graph, column: str, positive: str | None, unlabelled: str | None) -> Labeling:
    return spectral_split(graph) if column == SPLIT else labeling(graph, column, positive, unlabelled)
