"""Where a comparison runs: at once if it is small, and in the background if not."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from graphtron.jobs import Batch, Progress, unwatched
from graphtron.studies.contest import Contest, Standings
from graphtron.studies.contest_jobs import Piece, Work
from ui.notices import Notices
from ui.progress import batch_of

BATCH = "compare"
_MOST_STEPS = 2 * 10**7  # Of one learner over all orders. Each is kept, as one byte.


class Running(NamedTuple):
    batch: Batch[Piece, Work]  # Empty if all was done at once.
    standings: Callable[[], Standings]  # As they are now.


def start(contest: Contest, notices: Notices) -> Running:
    if len(contest.seeds) > (most := max(1, _MOST_STEPS // contest.steps)):
        notices.notes.append(f"On a graph of this size the page runs at most {most:,} orders.")
        contest = replace(contest, seeds=contest.seeds[:most])
    jobs = contest.jobs()
    if _is_quick(contest):
        standings = contest.standings({piece: _done(repr(piece), job) for piece, job in jobs.items()})
        return Running(batch_of(BATCH, {}), lambda: standings)
    batch = batch_of(BATCH, jobs)
    return Running(batch, lambda: contest.standings(batch.results))


def _is_quick(contest: Contest) -> bool:
    """About half a second at most, which is less than workers take to start."""
    graph = contest.graph
    return graph.node_count <= 300 and len(contest.seeds) * (100 + graph.node_count + graph.edge_count / 100) <= 7000


@st.cache_resource(max_entries=256, show_spinner=False)
def _done(piece: str, _job: Callable[[Progress], Work]) -> Work:
    return _job(unwatched)
