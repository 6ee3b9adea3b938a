"""The trace that the player shows: at once, or from the pool if the learner must invert a large matrix."""

from collections.abc import Hashable, Iterable
from typing import Any

import streamlit as st

from graphtron.files.saved_graph import Scene
from graphtron.online import Trace
from graphtron.online.learners import LEARNERS
from graphtron.online.what_if import WhatIf

_MOST_DENSE_NODES_AT_ONCE = 1_000  # About a tenth of a second.


def trace_of(
    scene: Scene, edits: WhatIf, order: str | Iterable[Hashable], seed: int, learner: str, settings: dict[str, Any]
) -> Trace:
    graph, labels = scene.graph, scene.labels
    if not LEARNERS[learner].dense or graph.node_count <= _MOST_DENSE_NODES_AT_ONCE:
        return edits.run(graph, labels, order, seed, learner, settings)
    from graphtron.studies.comparison.dense_runs import dense_job
    from ui.runtime.pooled import pooled

    order = order if isinstance(order, str) else tuple(order)
    key = graph, labels.signs.tobytes(), labels.positive, labels.negative, edits, order, seed, learner, str(settings)
    with st.sidebar.container(key="floating"):  # In the main area it would move the player, which would start anew.
        return pooled(
            key,
            dense_job(edits, graph, labels, order, seed, learner, settings),
            f"{LEARNERS[learner].title} is running…",
        )
