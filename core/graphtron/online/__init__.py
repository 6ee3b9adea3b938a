"""Online learning: nodes are asked one at a time, and the learner answers before it sees the label."""

from graphtron.moved import old_names
from graphtron.online.learners import LEARNERS
from graphtron.online.orders import ORDERS
from graphtron.online.protocol import OnlineLearner
from graphtron.online.runner import run
from graphtron.online.streaming import StreamingGraphtron
from graphtron.online.trace import Outcome, Trace

__all__ = ["LEARNERS", "ORDERS", "OnlineLearner", "Outcome", "StreamingGraphtron", "Trace", "run"]
__getattr__ = old_names(__name__)
