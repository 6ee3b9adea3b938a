"""Reading graph files. To add a format, list a function that returns a `ParsedGraph` in `formats.READERS`."""

from dataclasses import replace
from os import PathLike

from graphtron.errors import warn
from graphtron.files.formats import reader_for
from graphtron.files.formats.archive import unpacked
from graphtron.files.formats.excel import node_sheet, read_workbook
from graphtron.files.formats.workspace import read_workspace_graph
from graphtron.files.lookalikes import lookalike_notes
from graphtron.files.missing_values import without_missing
from graphtron.files.parsed_graph import Ambiguous, ParsedGraph, ReaderChoices
from graphtron.files.source import File, Source, load
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.data_frames import frame_file
from graphtron.files.tables.delimited import read_grid
from graphtron.files.tables.node_columns import HEADINGS, ID
from graphtron.files.tables.node_table import with_node_table
from graphtron.files.tables.table_kinds import read_text_table
from graphtron.graphs import Arcs, Graph
from graphtron.graphs.conversion import is_frame
from graphtron.graphs.graph import as_graph
from graphtron.moved import old_names

__all__ = ["Ambiguous", "ParsedGraph", "Reading", "read", "read_arcs", "read_graph"]
__getattr__ = old_names(__name__)


def read(edges: Source, nodes: Source | None = None, **choices: str) -> ParsedGraph:
    """Read a graph file or a table, and report how it was understood. The parameters are those of `read_graph`.

    Returns
    -------
    ParsedGraph

    Examples
    --------
    >>> parsed = read(File("Pasted text", b"from,to,calls\\na,b,3\\nb,c,1"), weight="calls")
    >>> parsed.format, parsed.arcs.weights.tolist()
    ('Edge list', [3.0, 1.0])
    """
    chosen = ReaderChoices(choices, has_node_table=nodes is not None)
    file = frame_file(edges) if is_frame(edges) else load(edges)
    table = None if nodes is None else frame_file(nodes, ID) if hasattr(nodes, "to_csv") else load(nodes)
    try:
        parsed = _read_files(file, table, chosen)
    except MemoryError:
        raise file.error("there is not enough memory to read it.") from None
    file.check(len(parsed.arcs.nodes), "nodes")
    if not parsed.arcs.nodes:
        raise file.error("it has no nodes and no edges, and there is no node table.")
    return replace(parsed, settings=chosen.settings).noting(
        *lookalike_notes(parsed.arcs.nodes), *chosen.ignored_notes()
    )


def _read_files(file: File, table: File | None, choices: ReaderChoices) -> ParsedGraph:
    notes: tuple[str, ...] = ()
    if (reader := reader_for(file)) is None:
        file, packed, notes = unpacked(file, choices, lambda member: reader_for(member) is read_text_table)
        table = table or packed
        choices.has_node_table = table is not None
        if (reader := reader_for(file)) is None:
            raise file.error("this is an archive inside an archive. Unzip the outer one first.")
    parsed = reader(file, choices)
    if table is not None:
        parsed = with_node_table(parsed, node_grid(table), choices)
    if reader is not read_workspace_graph or table is not None:
        parsed = without_missing(parsed, choices)
    return parsed.noting(*notes, *file.encoding_notes, *(table.encoding_notes if table else ()))


def read_arcs(edges: Source, nodes: Source | None = None, **choices: str) -> Arcs:
    """Return a file's edges as `Arcs`, with their directions and repeats. The parameters are those of `read_graph`."""
    return read(edges, nodes, **choices).arcs


def read_graph(edges: Source, nodes: Source | None = None, **choices: str) -> Graph:
    """Read an undirected graph and an optional node table. The format is found from the contents.

    Parameters
    ----------
    edges : path, open file or pandas DataFrame
        A graph file, such as GraphML, or a table, such as an edge list in CSV.
    nodes : path, open file or pandas DataFrame, optional
        A table with a row for each node: its name and its attributes. It sets the order of the nodes.
    **choices : str
        Values that replace the reader's guesses, such as `weight="calls"` or `header="no"`. They have the same names
        as the flags of `graphtron inspect`.

    Returns
    -------
    Graph
        The nodes' names are text. `graph.notes` says what was dropped or merged.

    Raises
    ------
    InputError
        If a file cannot be read. It is a `graphtron.files.Ambiguous` if one of the choices would solve the problem.

    Examples
    --------
    >>> from io import StringIO
    >>> read_graph(StringIO("source,target\\na,b\\nb,c")).nodes
    ('a', 'b', 'c')
    """
    if nodes is None and not choices and not is_source(edges):
        return as_graph(edges)
    parsed = read(edges, nodes, **choices)
    if choices.get("weight", "") is None and parsed.arcs.weights is not None:
        parsed = parsed.noting(warn('weight=None leaves the choice to the reader. To ignore weights, pass "none".'))
    return parsed.graph()


def is_source(value: object) -> bool:
    """Whether `read` takes it. Anything else may be a graph already."""
    return isinstance(value, str | PathLike | File) or is_frame(value) or hasattr(value, "read")


def node_grid(file: File) -> Grid:
    reader = reader_for(file)
    if reader is read_workbook:
        return node_sheet(file)
    if reader is not read_text_table:
        raise file.error("a node table is CSV or a workbook. If this is the graph, give it as the graph file.")
    return read_grid(file, HEADINGS)
