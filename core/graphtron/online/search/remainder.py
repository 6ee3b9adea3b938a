"""The part of a graph that is still to be asked, which is all that a search needs to see."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices
from graphtron.graphs.labels import agreement
from graphtron.online.trace import Outcome, Trace


@dataclass(frozen=True, eq=False)
class Remainder:
    """A node's lead is its vote times its label. It is a mistake while lead ≤ TIE × the weight that has voted."""

    nodes: Indices  # The labelled nodes not yet asked, as positions in the graph. All else follows their order.
    signed: sparse.csr_array  # What each would add to another's lead by joining M.
    helped: Floats  # The weight of each one's edges to the nodes of its own class that are already in M.
    misled: Floats  # The same for the other class.

    @classmethod
    def after(cls, trace: Trace) -> "Remainder":
        signs = trace.labeling.signs
        nodes = np.setdiff1d(np.flatnonzero(signs), trace.order)
        rows = agreement(trace.graph, signs)[nodes]
        voters = rows[:, trace.order[trace.outcomes != Outcome.CORRECT]]
        return cls(nodes, rows[:, nodes], voters.maximum(0).sum(axis=1), -voters.minimum(0).sum(axis=1))

    @property
    def lead(self) -> Floats:
        return self.helped - self.misled

    @property
    def voted(self) -> Floats:
        return self.helped + self.misled

    def part(self, places: Indices | slice) -> "Remainder":
        return Remainder(self.nodes[places], self.signed[places][:, places], self.helped[places], self.misled[places])

    def __len__(self) -> int:
        return len(self.nodes)
