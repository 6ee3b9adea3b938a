"""A run of a learner that inverts a matrix, as a job. On thousands of nodes it takes seconds or minutes."""

import pickle
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial
from typing import Any

from graphtron.graphs import AnyLabels, Graph
from graphtron.jobs import Progress
from graphtron.online import Trace
from graphtron.online.learners.elimination import watched_by
from graphtron.online.what_if import WhatIf

Order = str | Iterable[Hashable]


def dense_job(
    edits: WhatIf,
    graph: Graph,
    labels: AnyLabels,
    order: Order,
    seed: int,
    learner: str,
    settings: dict[str, Any] | None = None,
) -> Callable[[Progress], Trace]:
    return partial(_run, edits, pickle.dumps(graph), labels, order, seed, learner, settings)


def _run(
    edits: WhatIf,
    graph: bytes,
    labels: AnyLabels,
    order: Order,
    seed: int,
    learner: str,
    settings: dict[str, Any] | None,
    progress: Progress,
) -> Trace:
    with watched_by(progress):
        trace = edits.run(_unpacked(graph), labels, order, seed, learner, settings)
        _ = trace.mistake_bound  # It needs the same inverse, and travels back with the trace.
    return trace


@lru_cache(maxsize=1)  # The same object as last time, so that the worker finds the inverse that it has.
def _unpacked(graph: bytes) -> Graph:
    unpacked: Graph = pickle.loads(graph)
    return unpacked
