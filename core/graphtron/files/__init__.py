"""Readers. To add a format, write a function from a `File` to `Arcs` and give it a line in `READERS`."""

from collections.abc import Callable

from graphtron.errors import InputError
from graphtron.files.edge_list import read_edge_list
from graphtron.files.node_table import with_node_table
from graphtron.files.reading import Ambiguous, Reading
from graphtron.files.source import File, Source, load
from graphtron.graphs import Arcs, Graph

__all__ = ["Ambiguous", "Reading", "read", "read_arcs", "read_graph"]

READERS: dict[str, Callable[[File], Arcs]] = {
    ".csv": read_edge_list,
    ".tsv": read_edge_list,
    ".txt": read_edge_list,
    "": read_edge_list,
}


def read_arcs(edges: Source, nodes: Source | None = None, **choices: str) -> Arcs:
    """The arcs as the file has them, with the node table's order and attributes if one is given."""
    file = load(edges)
    if file.suffix not in READERS:
        known = ", ".join(filter(None, READERS))
        raise file.error(f"files ending in {file.suffix} cannot be read. Save the edges as one of: {known}.")
    arcs = READERS[file.suffix](file)
    if nodes is not None:
        return with_node_table(arcs, load(nodes))
    if not arcs.nodes:
        raise InputError(f"{file.name}: there are no edges below the header, and no node table.")
    return arcs


def read_graph(edges: Source, nodes: Source | None = None, **choices: str) -> Graph:
    """Read an edge list and an optional node table. Names stay text; `graph.notes` says what was dropped or merged."""
    return Graph(read_arcs(edges, nodes))


def read(edges: Source, nodes: Source | None = None, **choices: str) -> Reading:
    return Reading(read_arcs(edges, nodes, **choices), "Edge list")
