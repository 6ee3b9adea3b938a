"""A graph with its results as a table of nodes and a table of edges, and those as GraphML or CSV."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from graphtron.arrays import Floats
from graphtron.files.saved_graph import plain_value
from graphtron.files.spreadsheet import csv_bytes, inert
from graphtron.graphs.labels import Labels, is_cut
from graphtron.online import Outcome, Trace

if TYPE_CHECKING:
    from graphtron.completion import Completion, Truth

Columns = Mapping[str, Sequence[Any]]  # None is a blank.

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class GraphTables:
    nodes: Columns  # Starts with id.
    edges: Columns  # Starts with source and target.
    directed: bool = False

    def graphml(self) -> bytes:
        import networkx as nx

        graph = nx.DiGraph() if self.directed else nx.Graph()
        graph.add_nodes_from((row.pop("id"), row) for row in _xml_rows(self.nodes))
        graph.add_edges_from((row.pop("source"), row.pop("target"), row) for row in _xml_rows(self.edges))
        stream = io.BytesIO()
        nx.write_graphml_xml(graph, stream, infer_numeric_types=True)
        return stream.getvalue().replace(b"\r", b"&#13;")  # A parser would read a bare one as a line feed.

    def nodes_csv(self, guarded: bool = True) -> bytes:
        return _csv(self.nodes, guarded)

    def edges_csv(self, guarded: bool = True) -> bytes:
        return _csv(self.edges, guarded)


def run_tables(trace: Trace, positions: Floats | None = None) -> GraphTables:
    """The whole run. An unlabelled node has its final prediction."""
    graph, labels = trace.graph, trace.labels
    signs, asked, unlabelled = labels.numbers, trace.order, np.flatnonzero(labels.numbers == 0)
    in_m = np.zeros(graph.node_count, dtype=bool)
    in_m[asked] = trace.outcomes != Outcome.CORRECT

    def by_node(for_asked: Iterable[Any], for_unlabelled: Iterable[Any] = ()) -> list[Any]:
        values = dict(zip(asked.tolist(), for_asked, strict=True))
        values |= zip(unlabelled.tolist(), for_unlabelled, strict=False)
        return [values.get(node) for node in range(graph.node_count)]

    names = list(map(str, graph.nodes))
    nodes = {
        "id": names,
        "label": labels.names(),
        "sign": signs.tolist(),
        "step": by_node(range(1, len(trace) + 1)),
        "vote": by_node(trace.votes.tolist(), trace.unlabelled_votes.tolist()),
        "prediction": by_node(trace.predictions.tolist(), trace.unlabelled.values()),
        "outcome": by_node(str(Outcome(outcome)) for outcome in trace.outcomes),
        "in_M": in_m.tolist(),
    }
    if isinstance(labels, Labels):
        del nodes["sign"]
        nodes["prediction"] = [
            None if number is None else labels.name(number)
            for number in by_node(trace.predictions.tolist(), trace.unlabelled.values())
        ]
    if positions is not None:
        nodes |= {"x": positions[:, 0].tolist(), "y": positions[:, 1].tolist()}
    sources, targets, weights = graph.edges()
    edges = edge_ends(names, sources, targets) | {
        "weight": weights.tolist(),
        "cut": is_cut(signs[sources], signs[targets]).tolist(),
        "in_M": (in_m[sources] & in_m[targets]).tolist(),
    }
    return GraphTables(with_attributes(nodes, graph.attributes), edges)


def completion_tables(
    result: "Completion", truth: "Truth | None" = None, attributes: Columns | None = None
) -> GraphTables:
    """The known edges, then the predicted ones, best first. `attributes` may hold columns that no method saw."""
    problem = result.problem
    known, predicted = np.nonzero(problem.once(problem.edges)), result.ranked()
    sources, targets = np.hstack([known, predicted])
    names = list(map(str, problem.nodes))
    edges = edge_ends(names, sources, targets) | {
        "predicted": [False] * len(known[0]) + [True] * len(predicted[0]),
        "score": [None] * len(known[0]) + result.scores[predicted].tolist(),
    }
    if truth is not None:
        edges["real"] = truth.edges[sources, targets].tolist()
    nodes = with_attributes({"id": names, "observed": problem.observed.tolist()}, attributes or problem.attributes)
    return GraphTables(nodes, edges, problem.directed)


def edge_ends(names: list[str], sources: Iterable[int], targets: Iterable[int]) -> dict[str, list[Any]]:
    return {"source": [names[node] for node in sources], "target": [names[node] for node in targets]}


def with_attributes(columns: Columns, attributes: Columns) -> Columns:
    """An attribute with the heading of a result keeps its values under another."""
    joined = dict(columns)
    for name, values in attributes.items():
        heading, plain = str(name), list(map(plain_value, values))
        if joined.get(heading) != plain:
            while heading.casefold() in map(str.casefold, joined):
                heading = f"original {heading}"
            joined[heading] = plain
    return joined


def _xml_rows(columns: Columns) -> Iterable[dict[str, Any]]:
    def spelled(value: Any) -> Any:
        return _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], value) if isinstance(value, str) else value

    for row in zip(*columns.values(), strict=True):
        yield {spelled(name): spelled(value) for name, value in zip(columns, row, strict=True) if value is not None}


def _csv(columns: Columns, guarded: bool) -> bytes:
    """Numbers are written in full, so that they read back the same."""
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return csv_bytes(map(inert, row) if guarded else row for row in rows)
