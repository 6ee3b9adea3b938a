"""Work that joins files to learners, or runs many experiments. A map of the modules:

The bound laboratory (/bound)
    extremes          one graph between its best and its worst order
    graph_sweeps      `sweep`: Graphtron against a generator's settings. Its jobs are in sweep_plan
    topologies        `atlas`: the worst cases of familiar shapes
    conjectures       `check_conjecture`, on the small graphs in cases. census gathers those for a chart

Online learners side by side (/compare)
    contest           `compare_learners`. Its jobs are in contest_jobs, and its verdict in contest_record
    dense_runs        one slow run of a rival as a job, for the player

Graph completion (/completion, /results)
    knowledge         `read_network`, and a problem from what the user's files say is known
    sweeps            Table 1 at other shares and sizes

The two papers together (/pipeline)
    pipeline          `run_pipeline`: the trials and their verdict
    pipeline_subject  the graph without its labels. label_leaks finds the columns that give them away
    pipeline_trial    the settings, and one trial as a job
    pipeline_runs     Graphtron on a trial's three graphs. edge_effects tells what each added edge did
    pipeline_harm     `find_harm`: the same trials over a grid of settings

The games' rules are in adversary_game and learner_game. tables has the base class of results with rows.
"""

from graphtron.studies.conjectures import check_conjecture
from graphtron.studies.contest import compare_learners
from graphtron.studies.graph_sweeps import sweep
from graphtron.studies.knowledge import read_network
from graphtron.studies.pipeline import run_pipeline
from graphtron.studies.pipeline_harm import find_harm
from graphtron.studies.topologies import atlas

__all__ = ["atlas", "check_conjecture", "compare_learners", "find_harm", "read_network", "run_pipeline", "sweep"]
