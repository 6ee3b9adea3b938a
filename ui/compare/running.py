"""Where a comparison runs: at once if it is small, and in the pool if not."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from graphtron.jobs import Batch, Progress, unwatched
from graphtron.studies.comparison.jobs import LearnerJob, LearnerJobResult
from graphtron.studies.comparison.learners import ComparisonPlan, LearnerComparison
from ui.runtime.tasks import batch_of
from ui.widgets.notices import Notices

BATCH = "compare"
_MOST_SECONDS_HERE = 0.2  # In the page's thread, where they hold up every visitor.
_MOST_STEPS = 2 * 10**7  # Of one learner over all orders. Each is kept, as one byte.


class Running(NamedTuple):
    batch: Batch[LearnerJob, LearnerJobResult]  # Of the jobs that were not done at once.
    comparison: Callable[[], LearnerComparison]  # As they are now.


def within_memory(plan: ComparisonPlan, notices: Notices) -> ComparisonPlan:
    if len(plan.seeds) > (most := max(1, _MOST_STEPS // plan.steps)):
        notices.notes.append(f"On a graph of this size the page runs at most {most:,} orders.")
    return replace(plan, seeds=plan.seeds[:most])


def start(plan: ComparisonPlan) -> Running:
    jobs, seconds = plan.jobs(), _expected_seconds(plan)
    # The first job draws a curve, so that the page opens on one. It takes a third of the time at most.
    count = len(jobs) if seconds <= _MOST_SECONDS_HERE else int(seconds / 3 <= _MOST_SECONDS_HERE)
    ready = {piece: _done(repr(piece), jobs.pop(piece)) for piece in list(jobs)[:count]}
    batch = batch_of(BATCH, jobs)
    return Running(batch, lambda: plan.comparison(ready | batch.results))


def _expected_seconds(plan: ComparisonPlan) -> float:
    """For all four learners, as measured on one core. The dense ones soon outgrow this past 300 nodes."""
    nodes, edges = plan.graph.node_count, plan.graph.edge_count
    return len(plan.seeds) * (100 + nodes + edges / 50) / 22_500 if nodes <= 300 else math.inf


@st.cache_resource(max_entries=256, show_spinner=False)
def _done(piece: str, _job: Callable[[Progress], LearnerJobResult]) -> LearnerJobResult:
    return _job(unwatched)
