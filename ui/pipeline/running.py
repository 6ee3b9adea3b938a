"""The trials of the pipeline, and the effects of one trial's predicted edges."""

from collections.abc import Sequence

from graphtron.jobs import Progress
from graphtron.studies.pipeline.runs import PipelineRuns
from graphtron.studies.pipeline.study import plan
from graphtron.studies.pipeline.trial import PipelineSettings, PipelineTrial, TrialResult
from ui.runtime import tasks


def trials_of(
    shown: PipelineTrial, others: Sequence[PipelineSettings], seeds: list[int]
) -> tasks.Task[PipelineTrial, TrialResult]:
    """Every seed, under the settings of `shown` and the `others`. The page opens on `shown`, if that is quick."""
    seconds = {shown: _seconds(shown)} if shown.design.method == "logistic" else {}
    return tasks.start("pipeline", plan(shown.subject, [shown.design, *others], seeds), seconds)


def runs_with_effects(trial: PipelineTrial, record: TrialResult) -> PipelineRuns:
    def job(progress: Progress) -> PipelineRuns:
        runs = trial.runs(record)
        _ = runs.effects  # They are kept in the object, and travel back with it.
        return runs

    return tasks.result_of("effects", trial, job, "Running Graphtron without each edge…", _seconds(trial))


def _seconds(trial: PipelineTrial) -> float:
    """An estimate for a logistic trial, or for the effects of its edges. It is high, since edges count too."""
    return 0.2 * (trial.subject.graph.node_count / 250) ** 2
