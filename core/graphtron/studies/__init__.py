"""Experiments made of many runs: the bound laboratory, comparisons of learners, and completion before labelling.

Every study takes `workers`, `scheduler` and `record`. `graphtron.jobs.run_study` explains them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphtron.moved import old_names
from graphtron.studies.bound.conjectures import check_conjecture
from graphtron.studies.bound.sweeps import sweep
from graphtron.studies.bound.topologies import atlas
from graphtron.studies.comparison.learners import compare_learners

if TYPE_CHECKING:
    from graphtron.completion.inputs import read_network
    from graphtron.studies.pipeline import find_harm, run_pipeline

__all__ = ["atlas", "check_conjecture", "compare_learners", "find_harm", "read_network", "run_pipeline", "sweep"]

# These need graphtron.completion, which the other studies do not.
_LAZY = {"find_harm": "studies.pipeline", "read_network": "completion.inputs", "run_pipeline": "studies.pipeline"}


def __getattr__(name: str) -> Any:
    if name == "pipeline":
        return import_module("graphtron.studies.pipeline")
    if name in _LAZY:
        return getattr(import_module(f"graphtron.{_LAZY[name]}"), name)
    return old_names(__name__)(name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})
