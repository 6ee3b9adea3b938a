"""Learning on graphs.

>>> import graphtron
>>> trace = graphtron.run(graphtron.generate("joined-cliques"), "label")
>>> trace.mistakes, trace.degree_sum, trace.bound
(3, 4.0, 4.0)
"""

from graphtron.errors import InputError
from graphtron.files import read_graph
from graphtron.graphs import Graph, generate
from graphtron.online import Outcome, StreamingGraphtron, Trace, run
from graphtron.online.bounds import count_bound
from graphtron.online.search import best_order, worst_order
from graphtron.online.slack import split_slack
from graphtron.workspace.saved import read_workspace

__all__ = [
    "Graph",
    "InputError",
    "Outcome",
    "StreamingGraphtron",
    "Trace",
    "best_order",
    "count_bound",
    "generate",
    "read_graph",
    "read_workspace",
    "run",
    "split_slack",
    "worst_order",
]
