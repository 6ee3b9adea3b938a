"""Trials run in the pool. A quick one that is to be drawn runs here too, so that the page opens on it."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from graphtron.jobs import Batch, Progress
from graphtron.studies.pipeline.runs import PipelineRuns
from graphtron.studies.pipeline.trial import PipelineTrial, TrialResult
from ui.runtime.pooled import pooled

_MOST_NODES_AT_ONCE = 250  # A logistic trial, or the effects of its edges, then takes about 0.05 s.


def results_of(
    batch: Batch[PipelineTrial, TrialResult], shown: PipelineTrial
) -> Callable[[], Mapping[PipelineTrial, TrialResult]]:
    quick = shown.design.method == "logistic" and shown.subject.graph.node_count <= _MOST_NODES_AT_ONCE
    ready = {shown: _at_once(shown)} if quick else {}
    return lambda: batch.results | ready


def runs_with_effects(trial: PipelineTrial, record: TrialResult) -> PipelineRuns:
    def job(progress: Progress) -> PipelineRuns:
        runs = trial.runs(record)
        _ = runs.effects  # They are kept in the object, and travel back with it.
        return runs

    quick = trial.subject.graph.node_count <= _MOST_NODES_AT_ONCE
    return pooled((trial, "effects"), job, "Running Graphtron without each edge…", quick)


@lru_cache(8)
def _at_once(trial: PipelineTrial) -> TrialResult:
    return trial()
