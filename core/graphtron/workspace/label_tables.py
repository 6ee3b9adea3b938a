"""Predicted labels as tables."""

import math
from typing import Any

from graphtron.arrays import Floats
from graphtron.classification import LabelPrediction
from graphtron.files.spreadsheet import spreadsheet_csv
from graphtron.graphs.columns import names_column, shown_names
from graphtron.workspace.graph_tables import GraphTables, edge_ends, with_attributes


def labels_csv(result: LabelPrediction) -> bytes:
    """A row for each node. An undecided node has a blank label and confidence."""
    columns = _columns(result)
    columns["known"] = [str(known).lower() for known in columns["known"]]
    return spreadsheet_csv(list(columns), zip(*columns.values(), strict=True))


def checks_csv(result: LabelPrediction, count: int) -> bytes:
    """The nodes most worth checking, with a blank column for the answers."""
    columns = _columns(result)
    shown = [columns[heading] for heading in ("id", "name", "label", "confidence") if heading in columns]
    header = ["id", *(["name"] if "name" in columns else []), "predicted", "confidence", "answer"]
    nodes = result.graph.indices(result.to_check(count)).tolist()
    return spreadsheet_csv(header, ([*(column[node] for column in shown), ""] for node in nodes))


def label_tables(result: LabelPrediction, positions: Floats | None = None) -> GraphTables:
    nodes = _columns(result)
    nodes.pop("name", None)
    if positions is not None:
        nodes |= {"x": positions[:, 0].tolist(), "y": positions[:, 1].tolist()}
    sources, targets, weights = result.graph.edges()
    edges = edge_ends(nodes["id"], sources, targets) | {"weight": weights.tolist()}
    return GraphTables(with_attributes(nodes, result.graph.attributes), edges)


def _columns(result: LabelPrediction) -> dict[str, list[Any]]:
    graph = result.graph
    columns: dict[str, list[Any]] = {
        "id": list(map(str, graph.nodes)),
        "label": result.labels,
        "confidence": [None if math.isnan(chance) else round(chance, 4) for chance in result.confidence.tolist()],
        "known": result.known.tolist(),
    }
    has_names = names_column(graph) not in (None, "label")
    return columns | ({"name": list(shown_names(graph))} if has_names else {})
