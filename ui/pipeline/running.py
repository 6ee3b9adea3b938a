"""The trials of the pipeline, and the effects of one trial's predicted edges."""

from typing import NamedTuple

from graphtron.jobs import Progress
from graphtron.studies.pipeline import Pipeline
from graphtron.studies.pipeline.harm import HarmSearch, variants
from graphtron.studies.pipeline.inputs import PipelineInput
from graphtron.studies.pipeline.runs import PipelineRuns
from graphtron.studies.pipeline.study import plan
from graphtron.studies.pipeline.trial import PipelineSettings, PipelineTrial, TrialResult
from ui.runtime import tasks


class Trials(NamedTuple):
    task: tasks.Task[PipelineTrial, TrialResult]
    shown: PipelineTrial
    seeds: list[int]
    searched: list[PipelineSettings]  # The settings that the search for harm tries.

    def pipeline(self) -> Pipeline:
        return Pipeline.of(self.shown.subject, self.shown.design, self.seeds, self.task.results)

    def harm(self) -> HarmSearch:
        done = self.task.results
        return HarmSearch([Pipeline.of(self.shown.subject, each, self.seeds, done) for each in self.searched])


def trials_of(
    subject: PipelineInput, design: PipelineSettings, seeds: list[int], shown_seed: int, find_harm: bool
) -> Trials:
    """One trial for each seed. The page opens on the one that it shows, if that is quick."""
    shown, searched = PipelineTrial(subject, design, shown_seed), variants(subject, design) if find_harm else []
    seconds = {shown: _seconds(shown)} if design.method == "logistic" else {}
    return Trials(tasks.start("pipeline", plan(subject, [design, *searched], seeds), seconds), shown, seeds, searched)


def runs_with_effects(trial: PipelineTrial, record: TrialResult) -> PipelineRuns:
    def job(progress: Progress) -> PipelineRuns:
        runs = trial.runs(record)
        _ = runs.effects  # They are kept in the object, and travel back with it.
        return runs

    return tasks.result_of("effects", trial, job, "Running Graphtron without each edge…", _seconds(trial), stored=False)


def _seconds(trial: PipelineTrial) -> float:
    """An estimate for a logistic trial, or for the effects of its edges. It is high, since edges count too."""
    return 0.2 * (trial.subject.graph.node_count / 250) ** 2
