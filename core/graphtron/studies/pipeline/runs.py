"""Graphtron on the observed, the completed and the true graph, and what is measured on each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.frames import notebook_html
from graphtron.graphs import Arcs, Graph, Labeling
from graphtron.online import Outcome, Trace
from graphtron.online.algorithm import TIE
from graphtron.online.learners.fast_graphtron import graphtron_votes
from graphtron.online.search import replay

GRAPHS = ("observed", "completed", "true")


class Measure(NamedTuple):
    title: str
    meaning: str
    read: Callable[[Trace], float]


MEASURES = {
    "edges": Measure("Edges", "How many edges the graph has.", lambda run: run.graph.edge_count),
    "cut": Measure("Cut", "The weight of the edges whose ends have opposite labels.", lambda run: run.cut),
    "bound": Measure("Bound", "4·cut. It limits the degree sum, not the mistakes.", lambda run: run.bound),
    "degree_sum": Measure("Degree sum", "Twice the weight of the edges between mistakes.", lambda run: run.degree_sum),
    "mistakes": Measure("Mistakes", "Ties and wrong votes, as the paper counts.", lambda run: run.mistakes),
    "ties": Measure("Ties", "Votes of 0.", lambda run: run.ties),
    "wrong_votes": Measure("Wrong votes", "Votes of the wrong sign.", lambda run: run.mistakes - run.ties),
    "penalty": Measure(
        "Penalty",
        "Wrong votes plus half the ties, as if a coin decided each tie.",
        lambda run: run.mistakes - run.ties / 2,
    ),
}


@dataclass(frozen=True, eq=False)
class PipelineRuns:
    """Graphtron on each of `GRAPHS`, and the edges that completion added."""

    traces: Mapping[str, Trace]
    added: Indices  # A row an edge: the positions of its ends.

    @classmethod
    def of(cls, graph: Graph, labels: Labeling, order: Indices, observed: Mask, added: Indices) -> "PipelineRuns":
        """`observed` marks some of `graph.edges()`. They keep their weights, and an added edge takes their mean."""
        sources, targets, weights = (part[observed] for part in graph.edges())
        added = added.astype(int)
        filled = np.full(len(added), weights.mean() if len(weights) else 1.0)
        completed = np.r_[sources, added[:, 0]], np.r_[targets, added[:, 1]], np.r_[weights, filled]
        made = [Graph(Arcs(graph.nodes, *edges), graph.positions) for edges in ((sources, targets, weights), completed)]
        return cls(
            {name: replay(each, labels, order) for name, each in zip(GRAPHS, [*made, graph], strict=True)}, added
        )

    @cached_property
    def effects(self) -> Indices:
        """For each added edge, the mistakes with it less those without it. Below 0 it helped; above 0 it hurt."""
        return edge_effects(self.traces["completed"], self.added)

    @cached_property
    def real(self) -> Mask:
        return np.asarray(self.traces["true"].graph.adjacency.toarray()[tuple(self.added.T)] > 0)

    @property
    def cut(self) -> Mask:
        return np.asarray(self.traces["true"].labeling.signs[self.added].prod(axis=1) < 0)

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each added edge, the most harmful first."""
        import pandas as pd

        nodes = self.traces["true"].graph.nodes
        source, target = ([nodes[node] for node in end] for end in self.added.T.tolist())
        columns = {"source": source, "target": target, "real": self.real, "cut": self.cut, "effect": self.effects}
        return pd.DataFrame(columns).sort_values("effect", ascending=False, kind="stable", ignore_index=True)

    def _repr_html_(self) -> str:
        return notebook_html(
            "Predicted edges. The effect is the mistakes with the edge minus those without it.", self.to_frame()
        )


def edge_effects(trace: Trace, edges: Indices) -> Indices:
    """For each row of `edges`, the trace's mistakes less those in the same order with that one edge taken out."""
    graph, signs, order = trace.graph, trace.labeling.signs, trace.order
    sources, targets, weights = graph.edges()
    effects = np.zeros(len(edges), dtype=int)
    decisive = _may_decide(trace, edges)
    for row in decisive:
        kept = (sources != edges[row].min()) | (targets != edges[row].max())
        without = Graph(Arcs(range(graph.node_count), sources[kept], targets[kept], weights[kept]))
        votes = graphtron_votes(without, signs, order, runs=len(decisive)).votes
        effects[row] = trace.mistakes - np.count_nonzero(votes * trace.truths <= 0)
    return effects


def _may_decide(trace: Trace, edges: Indices) -> Indices:
    """An edge carries at most one vote. Unless that vote decides its step, M and the whole run stay as they are."""
    step = np.full(trace.graph.node_count, -1)
    step[trace.order] = np.arange(len(trace))
    asked = np.flatnonzero((step[edges] >= 0).all(axis=1))
    earlier, later = np.sort(step[edges[asked]], axis=1).T
    weights = trace.graph.adjacency.toarray()[tuple(edges[asked].T)]
    lead_without = trace.truths[later] * (trace.votes[later] - weights * trace.truths[earlier])
    side = np.where(trace.outcomes[later] == Outcome.CORRECT, 1, -1)
    may_turn = side * lead_without <= 2 * TIE * trace.weights_to_mistakes[later]
    return np.asarray(asked[may_turn & (trace.outcomes[earlier] != Outcome.CORRECT)])
