"""Link prediction: completing a partly observed graph. Make a `Problem`, and pass it to `complete`."""

from graphtron.completion.estimate import estimate_precision
from graphtron.completion.generators import generate_network
from graphtron.completion.learners.contract import Options
from graphtron.completion.network import Network
from graphtron.completion.problem import Problem, Truth
from graphtron.completion.record import record_learning
from graphtron.completion.result import Completion, complete
from graphtron.completion.splits import known_nodes, known_pairs, known_rows, split
from graphtron.completion.trials import Comparison, compare
from graphtron.completion.what_if import edit
from graphtron.moved import old_names

__all__ = [
    "Comparison",
    "Completion",
    "Network",
    "Options",
    "Problem",
    "Truth",
    "compare",
    "complete",
    "edit",
    "estimate_precision",
    "generate_network",
    "known_nodes",
    "known_pairs",
    "known_rows",
    "record_learning",
    "split",
]
__getattr__ = old_names(__name__)
