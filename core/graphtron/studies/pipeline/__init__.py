"""The two papers together: does completing a graph help Graphtron to label it?"""

from graphtron.studies.pipeline.harm import find_harm
from graphtron.studies.pipeline.study import Pipeline, run_pipeline

__all__ = ["Pipeline", "find_harm", "run_pipeline"]
