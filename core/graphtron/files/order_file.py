"""The user's own order: one node name a line."""

import csv
from collections.abc import Collection, Hashable

from graphtron.files.source import File
from graphtron.files.tables.node_columns import ID
from graphtron.graphs import Graph
from graphtron.graphs.columns import shown_names
from graphtron.graphs.headings import heading_key
from graphtron.phrases import normalised, quoted


def read_order(file: File, graph: Graph) -> list[Hashable]:
    # By the name that the app shows, or by the id, which wins.
    nodes = dict(zip(shown_names(graph), graph.nodes, strict=True)) | {str(node): node for node in graph.nodes}
    nodes = {normalised(name): node for name, node in nodes.items()}
    first_row: dict[Hashable, int] = {}
    for row, line in enumerate(file.lines().split("\n"), start=1):
        for name in _names(line.strip(), nodes):
            if name not in nodes:
                if not first_row and heading_key(name) in (*ID, "order"):
                    continue
                raise file.error(f"{quoted(name)} is not a node of this graph.", row)
            if earlier := first_row.get(nodes[name]):
                raise file.error(f"{quoted(name)} is named twice, first in row {earlier}. A node is asked once.", row)
            first_row[nodes[name]] = row
    if not first_row:
        raise file.error("it is empty. Write one node name on each line.")
    return list(first_row)


def _names(line: str, known: Collection[str]) -> list[str]:
    """A line that is not itself a name may be a name in a spreadsheet's quotes, or several with commas between."""
    if line in known or len(line) > csv.field_size_limit():
        return [line]
    return [name for cell in next(csv.reader([line], skipinitialspace=True)) if (name := cell.strip())]
