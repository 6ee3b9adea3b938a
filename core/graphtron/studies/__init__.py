"""Work that joins files to learners, or runs many experiments."""

from graphtron.studies.conjectures import check_conjecture
from graphtron.studies.contest import compare_learners
from graphtron.studies.graph_sweeps import sweep
from graphtron.studies.knowledge import read_network
from graphtron.studies.pipeline import run_pipeline
from graphtron.studies.pipeline_harm import find_harm
from graphtron.studies.topologies import atlas

__all__ = ["atlas", "check_conjecture", "compare_learners", "find_harm", "read_network", "run_pipeline", "sweep"]
