"""Released modules and names that have moved. They keep working under their old names, and only this file knows them.

>>> from graphtron.studies.contest import Standings
>>> Standings.__name__
'LearnerComparison'
"""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def _together(old: str, new: str, modules: str) -> dict[str, str]:
    return {f"{old}.{module}": f"{new}.{module}" for module in modules.split()}


MODULES = {
    **_together("completion", "completion.inference", "family flow prices projection"),
    **_together("files", "files.formats", "gexf gml graphml json_graphs matrix_market pajek xml_elements"),
    **_together("files", "files.tables", "adjacency_lists delimited edge_list node_table numbers points"),
    **_together("lessons", "teaching.lessons", "bars completions facts flows lesson prose quantities runs slides"),
    **_together("lessons", "teaching.lessons", "spec terms"),
    **_together("online", "online.bounds", "independence slack"),
    **_together("online.rivals", "online.learners", "elimination harmonic majority perceptron"),
    **_together("studies", "studies.bound", "cases conjectures extremes sweep_plan topologies"),
    "cli.catalogue": "cli.catalog",
    "cli.progress": "cli.output",
    "completion.metrics": "metrics",
    "completion.patterns": "completion.splits",
    "files.grid": "files.tables.cells",
    "files.known": "files.known_pairs",
    "files.layouts": "files.tables.table_kinds",
    "files.margins": "files.tables.titles_and_totals",
    "files.matrix": "files.tables.adjacency_matrix",
    "files.notations": "files.tables.edge_notations",
    "files.reading": "files.parsed_graph",
    "files.records": "files.formats.graph_builder",
    "files.saved_arrays": "files.formats.numpy_arrays",
    "files.table": "files.tables.header",
    "files.workbook": "files.formats.excel",
    "files.workspace_graph": "files.formats.workspace",
    "graphs.generators.sketch": "graphs.generators.generated_graph",
    "jobs.contract": "jobs.executor",
    "jobs.in_process": "jobs.runner",
    "jobs.record": "jobs.checkpoint",
    "jobs.turns": "jobs.fair_queue",
    "lessons": "teaching.lessons",
    "online.rivals": "online.learners",
    "online.rivals.own": "online.protocol",
    "online.rivals.tally": "online.votes",
    "studies.adversary_game": "teaching.games.adversary",
    "studies.census": "studies.bound.cases",
    "studies.contest": "studies.comparison.learners",
    "studies.contest_jobs": "studies.comparison.jobs",
    "studies.contest_record": "studies.comparison.results",
    "studies.dense_runs": "studies.comparison.dense_runs",
    "studies.edge_effects": "studies.pipeline.runs",
    "studies.graph_sweeps": "studies.bound.sweeps",
    "studies.knowledge": "completion.inputs",
    "studies.label_leaks": "studies.pipeline.inputs",
    "studies.learner_game": "teaching.games.learner",
    "studies.pipeline_harm": "studies.pipeline.harm",
    "studies.pipeline_runs": "studies.pipeline.runs",
    "studies.pipeline_subject": "studies.pipeline.inputs",
    "studies.pipeline_trial": "studies.pipeline.trial",
    "studies.sweeps": "completion.trials",
    "studies.tables": "frames",
    "workspace.contest_csv": "workspace.online_tables",
    "workspace.steps_csv": "workspace.online_tables",
}
NAMES = {  # By the old module.
    "files": {"Reading": "ParsedGraph"},
    "files.reading": {"Reading": "ParsedGraph"},
    "graphs.generators.sketch": {"Sketch": "GeneratedGraph"},
    "jobs.record": {"Record": "Checkpoint"},
    "jobs.turns": {"Turns": "FairQueue"},
    "lessons.spec": {"Door": "PageLink"},
    "studies.contest": {"Contest": "ComparisonPlan", "Standings": "LearnerComparison"},
    "studies.contest_record": {"Record": "LearnerResult"},
    "studies.pipeline_runs": {"Runs": "PipelineRuns"},
    "studies.pipeline_subject": {"Subject": "PipelineInput"},
    "studies.pipeline_trial": {"Design": "PipelineSettings", "Record": "TrialResult", "Trial": "PipelineTrial"},
    "workspace.contest_csv": {"standings_csv": "comparison_csv"},
}


def old_names(module: str) -> Callable[[str], Any]:
    """The `__getattr__` of a module that has moved, or that has lost a name or a submodule."""
    old = module.removeprefix("graphtron.")

    def find(name: str) -> Any:
        if f"{old}.{name}" in MODULES:
            return import_module(f"{module}.{name}")
        if old in MODULES or name in NAMES.get(old, {}):
            return getattr(import_module(f"graphtron.{MODULES.get(old, old)}"), NAMES.get(old, {}).get(name, name))
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find


class _OldModules(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        moved = name.startswith("graphtron.") and name.removeprefix("graphtron.") in MODULES
        return ModuleSpec(name, self, is_package=True) if moved else None

    def exec_module(self, module: ModuleType) -> None:
        import_module(f"graphtron.{MODULES[module.__name__.removeprefix('graphtron.')]}")
        vars(module)["__getattr__"] = old_names(module.__name__)


def keep_old_imports() -> None:
    sys.meta_path.append(_OldModules())
