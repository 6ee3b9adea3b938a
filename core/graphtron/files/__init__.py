"""Readers. To add a format, write a function from a `File` and `Choices` to a `Reading`, and list it in `formats`."""

from dataclasses import replace

from graphtron.files.delimited import read_grid
from graphtron.files.formats import reader_for
from graphtron.files.grid import Grid
from graphtron.files.layouts import read_text_table
from graphtron.files.lookalikes import lookalike_notes
from graphtron.files.node_table import HEADINGS, with_node_table
from graphtron.files.reading import Ambiguous, Choices, Reading
from graphtron.files.source import File, Source, load
from graphtron.files.workbook import node_sheet, read_workbook
from graphtron.graphs import Arcs, Graph

__all__ = ["Ambiguous", "Reading", "read", "read_arcs", "read_graph"]


def read(edges: Source, nodes: Source | None = None, **choices: str) -> Reading:
    """A graph file or a table, with an optional node table. `choices` overrule guesses: see the result's `settings`.

    >>> reading = read(File("Pasted text", b"from,to,calls\\na,b,3\\nb,c,1"), weight="calls")
    >>> reading.format, reading.arcs.weights.tolist()
    ('Edge list', [3.0, 1.0])
    """
    chosen = Choices(choices, has_node_table=nodes is not None)
    file = load(edges)
    try:
        reading = reader_for(file)(file, chosen)
        if nodes is not None:
            reading = with_node_table(reading, _node_grid(load(nodes)), chosen)
    except MemoryError:
        raise file.error("there is not enough memory to read it.") from None
    file.check(len(reading.arcs.nodes), "nodes")
    if not reading.arcs.nodes:
        raise file.error("it has no nodes and no edges, and there is no node table.")
    return replace(reading, settings=chosen.settings).noting(
        *lookalike_notes(reading.arcs.nodes), *chosen.ignored_notes()
    )


def read_arcs(edges: Source, nodes: Source | None = None, **choices: str) -> Arcs:
    """The arcs as the file has them, with the node table's order and attributes if one is given."""
    return read(edges, nodes, **choices).arcs


def read_graph(edges: Source, nodes: Source | None = None, **choices: str) -> Graph:
    """Read a graph and an optional node table. Names stay text; `graph.notes` says what was dropped or merged."""
    return read(edges, nodes, **choices).graph()


def _node_grid(file: File) -> Grid:
    reader = reader_for(file)
    if reader is read_workbook:
        return node_sheet(file)
    if reader is not read_text_table:
        raise file.error("a node table is CSV or a workbook. If this is the graph, give it as the graph file.")
    return read_grid(file, HEADINGS)
