"""Trials run in the background. A quick one that is to be drawn runs here too, so that the page opens on it."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import streamlit as st

from graphtron.jobs import Batch
from graphtron.studies.pipeline_runs import Runs
from graphtron.studies.pipeline_trial import Record, Trial

_MOST_NODES_AT_ONCE = 250


def results_of(batch: Batch[Trial, Record], shown: Trial) -> Callable[[], Mapping[Trial, Record]]:
    quick = shown.design.method == "logistic" and shown.subject.graph.node_count <= _MOST_NODES_AT_ONCE
    ready = {shown: _at_once(shown)} if quick else {}
    return lambda: batch.results | ready


def runs_of(trial: Trial, record: Record) -> Runs:
    """Kept, since the effects of its edges take a while on a large graph."""
    if st.session_state.get("pipeline_runs", [None])[0] != trial:
        st.session_state["pipeline_runs"] = trial, trial.runs(record)
    runs: Runs = st.session_state["pipeline_runs"][1]
    return runs


@lru_cache(8)
def _at_once(trial: Trial) -> Record:
    return trial()
