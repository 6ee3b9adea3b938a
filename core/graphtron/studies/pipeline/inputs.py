"""A labelled graph made ready for completion, which must not see its labels."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from graphtron.arrays import Indices
from graphtron.completion import Network
from graphtron.completion.network import check_size, one_or_many, positions_of, rearranged
from graphtron.errors import InputError, check_type
from graphtron.graphs import Arcs, Graph, Labeling
from graphtron.graphs.attribute_values import gives_away
from graphtron.graphs.columns import find_attribute, holds_names, label_attribute
from graphtron.graphs.graph import as_graph
from graphtron.graphs.headings import heading_key
from graphtron.graphs.labels import LABEL, labeling


@dataclass(frozen=True, eq=False)
class PipelineInput:
    graph: Graph
    labels: Labeling
    network: Network  # All that completion may draw on.
    withheld: tuple[str, ...]  # The label's own column, and those that reveal it.

    @classmethod
    def of(
        cls,
        graph: Any,
        labels: Any = LABEL,
        *,
        positive: object = None,
        positions: bool = False,
        ignore: Iterable[str] = (),
        arcs: Arcs | None = None,
        unlabelled: object = None,
        categories: Iterable[str] = (),
        among: Iterable[Hashable] | None = None,
    ) -> "PipelineInput":
        """The arguments are those of `run_pipeline`."""
        graph = as_graph(graph)
        check_size(graph.node_count)
        known = labeling(graph, labels, positive, unlabelled)
        network = _network(graph, arcs)
        own = label_attribute(graph, labels) if isinstance(labels, str) else None
        if among is not None:
            kept = np.unique(positions_of(graph.nodes, among))
            graph, known = _subgraph(graph, kept), replace(known, signs=known.signs[kept])
            network = Network(graph.nodes, network.edges[np.ix_(kept, kept)], directed=network.directed)
            alike = (name for name, values in graph.attributes.items() if len(set(map(str, values))) == 1)
            ignore = [*one_or_many(ignore), *alike]  # Such as the column that marks them.
        if not known.signs.any():
            raise InputError("No node has a label, so there is nothing to ask.")
        ignored = {find_attribute(graph, name) for name in one_or_many(ignore)}
        columns = {name: values for name, values in graph.attributes.items() if name not in ignored}
        check_type(positions, bool | np.bool_ | int, "positions", "True or False")
        if positions:
            if graph.positions is None:
                raise InputError("This graph has no positions of its own.")
            columns |= dict(zip(("x position", "y position"), graph.positions.T.tolist(), strict=True))
        # Once some labels are edited, their old column is no copy any more. Its heading still tells.
        withheld = tuple(
            name
            for name, values in columns.items()
            if name == own
            or (heading_key(name) == LABEL and not holds_names(values))
            or gives_away(values, known.signs)
        )
        network = replace(network, attributes=columns).without(withheld)
        named = (find_attribute(graph, name) for name in one_or_many(categories))
        network = network.with_categories(name for name in named if name in network.attributes)
        return cls(graph, known, network, withheld)


def _subgraph(graph: Graph, kept: Indices) -> Graph:
    if len(kept) < 2:
        raise InputError("The pairs must be known among at least two nodes.")
    sources, targets, weights = graph.edges()
    inside = np.isin(sources, kept) & np.isin(targets, kept)
    sources, targets = (np.searchsorted(kept, end[inside]) for end in (sources, targets))
    attributes = {name: rearranged(values, kept) for name, values in graph.attributes.items()}
    arcs = Arcs(rearranged(graph.nodes, kept), sources, targets, weights[inside], attributes)
    return Graph(arcs, None if graph.positions is None else graph.positions[kept])


def _network(graph: Graph, arcs: Arcs | None) -> Network:
    edges = graph.adjacency.toarray() > 0
    if arcs is None:
        return Network(graph.nodes, edges, directed=False)
    check_type(arcs, Arcs, "arcs", "the result of `read_arcs`")
    network = Network.from_arcs(arcs)
    if tuple(graph.nodes) != network.nodes or not np.array_equal(network.edges | network.edges.T, edges):
        raise InputError("The arcs must be those that the graph was made from.")
    return network
