"""The sidebar's controls for what is known and how the rest is predicted."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from graphtron.cache import cached
from graphtron.classification import METHODS, hide_labels
from graphtron.classification.checks import KNOWN_SHARE
from graphtron.classification.prediction import METHOD, SEED
from graphtron.classification.problem import LabelProblem, screen_columns
from graphtron.files.saved_graph import Scene
from graphtron.graphs import AnyLabels, Graph, Labels
from graphtron.graphs.features import features_of
from graphtron.settings import Choices
from graphtron.views.url_keys import LABEL, UNUSED
from ui.labels.answers import Answers
from ui.state.url_state import UrlState
from ui.widgets.controls import widget

_SEED = replace(SEED, key="label_seed", label="Split seed", help="Fixes the hidden labels, and the cross-validation.")
_MOST_OFFERED = 200  # Columns to leave out.


@dataclass(frozen=True, eq=False)
class LabelSetup:
    graph: Graph
    labels: Labels  # All that the graph has.
    share: float | None  # Of the labels that stay known. None unless every node has a label.
    method: str
    seed: int
    ignored: frozenset[str]
    answers: Answers

    @property
    def truth(self) -> Labels | None:
        """The labels, if some are hidden."""
        return self.labels if self.share is not None and self.share < 1 else None

    @property
    def named_answers(self) -> dict[Hashable, str]:
        return {self.graph.nodes[node]: name for node, name in self.answers.by_node.items()}

    def problem(self, seed: int) -> LabelProblem:
        """Before any answer."""
        known = self.labels if self.share is None else hide_labels(self.graph, self.labels, self.share, seed)
        left_out, notes = _screened(self.graph, known, self.ignored)
        return LabelProblem(self.graph, known, _features(self.graph, left_out), known.codes >= 0, seed, notes)


def choose_setup(url: UrlState, scene: Scene) -> LabelSetup:
    graph, labels, share = scene.graph, _numbered(scene.labels), None
    if labels.numbers.all():
        usual = float(np.clip(round(3 * len(labels.classes) / graph.node_count, 2), 0.3, 0.6))
        share = widget(url, replace(KNOWN_SHARE, default=usual))
    method = widget(url, METHOD)
    if method in METHODS:
        st.caption(METHODS[method].summary)
    own = {url.in_use.get(LABEL, LABEL), LABEL} & graph.attributes.keys()
    columns = {str(at): name for at, name in enumerate(list(graph.attributes)[:_MOST_OFFERED]) if name not in own}
    about = "Leave out any column that you would not have for a new node, or that was made from the labels."
    with st.expander("Attributes and seed"):
        unused = widget(url, Choices(UNUSED, "Attributes to leave out", (), about, columns)) if columns else ()
        seed = widget(url, _SEED)
    ignored = frozenset({*own, *(columns[at] for at in unused)})
    return LabelSetup(graph, labels, share, method, seed, ignored, Answers.read(url, graph, labels))


def _numbered(labels: AnyLabels) -> Labels:
    """+1 becomes the first class and −1 the second, so that both keep their colours."""
    if isinstance(labels, Labels):
        return labels
    return Labels(labels.classes, np.array([-1, 0, 1])[labels.signs])


_screened = cached(key=lambda graph, known, ignored: (graph, known.classes, known.codes.tobytes(), ignored))(
    screen_columns
)
_features = cached()(features_of)
