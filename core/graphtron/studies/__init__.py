"""Experiments made of many runs: the bound laboratory, comparisons of learners, and completion before labelling."""

from graphtron.completion.inputs import read_network
from graphtron.moved import old_names
from graphtron.studies.bound.conjectures import check_conjecture
from graphtron.studies.bound.sweeps import sweep
from graphtron.studies.bound.topologies import atlas
from graphtron.studies.comparison.learners import compare_learners
from graphtron.studies.pipeline import run_pipeline
from graphtron.studies.pipeline.harm import find_harm

__all__ = ["atlas", "check_conjecture", "compare_learners", "find_harm", "read_network", "run_pipeline", "sweep"]
__getattr__ = old_names(__name__)
