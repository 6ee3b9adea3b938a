"""From the user's files to a completion problem."""

from graphtron.completion import Network, Problem, Truth, known_nodes, known_pairs, known_rows
from graphtron.errors import look_up
from graphtron.files import Reading, read
from graphtron.files.known import marked_nodes, read_known_pairs
from graphtron.files.source import Source, load
from graphtron.phrases import counted


def read_network(edges: Source, nodes: Source | None = None, directed: bool = True, **choices: str) -> Network:
    """A graph file and a node table, for completion."""
    return network_of(read(edges, nodes, **choices), directed)


def network_of(reading: Reading, directed: bool = True) -> Network:
    """Each row is an arc, unless `directed` is False or the file says that it is undirected."""
    if directed and not reading.directed:
        reading = reading.noting("The file is undirected, so each edge is predicted once for both directions.")
    return Network.from_arcs(reading.arcs, directed and reading.directed)


def column_named(network: Network, name: str) -> str:
    """In any letter case."""
    if name in network.attributes:
        return name
    return look_up(
        {column.casefold(): column for column in network.attributes}, name.casefold(), "column in the node table"
    )


def from_column(network: Network, name: str, whole_rows: bool) -> tuple[Problem, Truth | None]:
    """The column says what is known, and so is no attribute to learn from."""
    column = column_named(network, name)
    nodes = marked_nodes(network.nodes, network.attributes[column], column)
    return (known_rows if whole_rows else known_nodes)(network.without([column]), nodes)


def from_pair_list(network: Network, pairs: Source) -> tuple[Problem, Truth | None]:
    return known_pairs(network, read_known_pairs(load(pairs), network.nodes))


def scoring_note(problem: Problem, truth: Truth) -> str:
    """A few stray rows would otherwise pass for the whole truth, and make any method look useless."""
    unknown = problem.once(problem.unknown)
    outside = counted(int(truth.edges[unknown].sum()), "edge")
    return (
        f"The file has {outside} outside the known pairs (their density suggests "
        f"about {problem.density * unknown.sum():,.0f}). The scores take that to be all of them."
    )
