"""Edits to a run: flip a label, or ask a node at a chosen step."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from graphtron.graphs import AnyLabels, Graph
from graphtron.online.orders import query_order
from graphtron.online.runner import run
from graphtron.online.trace import Trace


@dataclass(frozen=True)
class WhatIf:
    """Labels to flip and nodes to ask at chosen steps. Nodes are given by their positions in `graph.nodes`."""

    flips: tuple[int, ...] = ()
    asks: tuple[tuple[int, int], ...] = ()  # (node, step from 1), applied in turn.

    def run(
        self,
        graph: Graph,
        labels: AnyLabels,
        order: str | Iterable[Hashable],
        seed: int = 0,
        learner: str = "graphtron",
        settings: Mapping[str, Any] | None = None,
    ) -> Trace:
        """As `graphtron.run`, with these edits applied."""
        # The order comes from the labels before any flip. Otherwise one flip would reshuffle the steps already shown.
        asked = query_order(graph, labels.numbers, order, seed).tolist()
        for node, step in self.asks:
            if node in asked:
                asked.remove(node)
            asked.insert(step - 1, node)
        nodes = [graph.nodes[node] for node in asked]
        return run(graph, labels.flipped(self.flips), nodes, learner=learner, settings=settings)
