"""From the user's files to a completion problem."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphtron.arrays import Mask
from graphtron.completion.network import Network, as_network
from graphtron.completion.problem import Problem, Truth
from graphtron.completion.splits import Pairs, known_nodes, known_pairs, known_rows
from graphtron.errors import check_type
from graphtron.files import ParsedGraph, is_source, read
from graphtron.files.known_pairs import is_a_mark, marked_nodes, marks, read_known_pairs
from graphtron.files.source import Source, load
from graphtron.phrases import counted, quoted

_MARK_WORDS = ("observ", "known", "respon", "answer", "survey", "interview", "sampled", "particip", "asked", "replied")
_NEARLY_ALL = 0.9
_FEWEST_SILENT, _FEWEST_ARCS_EACH = 0.25, 3  # With three arcs each, under a tenth of the nodes send none by chance.
_STRAY = 0.2  # Of the edges that the known density suggests outside the known pairs.


class Guess(NamedTuple):
    """What seems to be known of a graph, and why it seems so."""

    pattern: str  # nodes or rows.
    column: str | None  # None for the nodes that are listed as a source.
    reason: str


def read_network(edges: Source, nodes: Source | None = None, directed: bool | None = None, **choices: str) -> Network:
    """Read a graph and an optional node table for completion.

    Parameters
    ----------
    edges, nodes, **choices
        As for `graphtron.read_graph`.
    directed : bool, optional
        By default, the graph is directed unless every arc has its reverse. A file that says that it is undirected is
        always read as undirected.

    Returns
    -------
    Network
    """
    check_type(directed, bool | np.bool_ | int | None, "directed", "True, False or None")
    if nodes is None and not choices and not is_source(edges):
        return as_network(edges, directed)
    return network_of(read(edges, nodes, **choices), directed).warned(directed)


def network_of(parsed: ParsedGraph, directed: bool | None = None) -> Network:
    if (directed is None or directed) and not parsed.directed:
        parsed = parsed.noting("The file is undirected, so each edge is predicted once for both directions.")
    return Network.from_arcs(parsed.arcs, directed if parsed.directed else False)


def from_column(
    network: Network, name: str, whole_rows: bool, pairs: Source | Pairs | None = None
) -> tuple[Problem, Truth | None]:
    """Call `known_rows` or `known_nodes` on the nodes that a column marks. That column is not used for learning."""
    column = network.column(name)
    nodes = marked_nodes(network.nodes, network.attributes[column], column)
    return (known_rows if whole_rows else known_nodes)(network.without([column]), nodes, listed_pairs(network, pairs))


def from_edges(network: Network, whole_rows: bool, pairs: Source | Pairs | None = None) -> tuple[Problem, Truth | None]:
    """With no such column, the respondents are the file's sources, and the observed nodes all that it links."""
    active = _senders(network) if whole_rows else (network.edges | network.edges.T).any(axis=1)
    nodes = [network.nodes[node] for node in np.flatnonzero(active).tolist()]
    return (known_rows if whole_rows else known_nodes)(network, nodes, listed_pairs(network, pairs))


def from_pair_list(network: Network, pairs: Source) -> tuple[Problem, Truth | None]:
    """Call `known_pairs` on a file with the columns source, target and present."""
    return known_pairs(network, read_known_pairs(load(pairs), network.nodes, network.directed))


def listed_pairs(network: Network, pairs: Source | Pairs | None) -> Pairs | None:
    if pairs is None or isinstance(pairs, Mapping):
        return pairs
    return read_known_pairs(load(pairs), network.nodes, network.directed)


def only_present(parsed: ParsedGraph, pairs: Source) -> ParsedGraph:
    """For a list of known pairs that serves as the edge list too, where an absent pair is a row and no edge."""
    arcs = parsed.arcs
    index: dict[Hashable, int] = {node: at for at, node in enumerate(arcs.nodes)}
    present = [[index[j], index[k]] for (j, k), is_edge in read_known_pairs(load(pairs), arcs.nodes).items() if is_edge]
    sources, targets = np.array(present, dtype=int).reshape(-1, 2).T
    notes = tuple(note for note in arcs.notes if "weigh" not in note)
    return replace(parsed, arcs=replace(arcs, sources=sources, targets=targets, weights=None, notes=notes))


def mark_columns(network: Network) -> list[str]:
    """The yes/no columns, with those whose headings say what is known first."""
    columns = [name for name, values in network.attributes.items() if is_a_mark(values)]
    return sorted(columns, key=lambda name: not is_telling(name))


def is_telling(column: str) -> bool:
    return any(word in str(column).casefold() for word in _MARK_WORDS)


def guess_known(network: Network) -> Guess | None:
    """None if the graph seems to be wholly known."""
    edges, count = network.edges, network.edges.sum()
    for column in mark_columns(network):
        marked = np.array(marks(network.attributes[column]))
        if count and 0 < marked.sum() < len(marked) and is_telling(column):
            reason = f"The column {quoted(column)} marks {marked.sum():,} of {counted(len(marked), 'node')}"
            if edges[np.ix_(marked, marked)].sum() >= _NEARLY_ALL * count:
                return Guess("nodes", column, f"{reason}, and the edges lie among them")
            elsewhere = (edges[~marked] if network.directed else edges[np.ix_(~marked, ~marked)]).sum()
            if elsewhere <= (1 - _NEARLY_ALL) * count:
                return Guess("rows", column, f"{reason}, and the edges start at them")
    senders = _senders(network)
    is_survey = network.directed and not network.one_way and 1 - senders.mean() >= _FEWEST_SILENT
    if is_survey and count >= _FEWEST_ARCS_EACH * senders.sum() > 0 and edges[:, senders].any():
        return Guess("rows", None, f"Only {senders.sum():,} of {counted(len(senders), 'node')} name any link")
    return None


def are_stray(problem: Problem, truth: Truth) -> bool:
    """Whether the edges outside the known pairs are too few to be all that there are."""
    return bool(truth.edges[problem.unknown].sum() < _STRAY * problem.density * problem.unknown.sum())


def outside_note(problem: Problem, truth: Truth, scored: bool) -> str:
    unknown = problem.once(problem.unknown)
    outside = counted(int(truth.edges[unknown].sum()), "edge")
    use = (
        "The scores assume that there are no others." if scored else "They are ignored, and nothing is scored on them."
    )
    return (
        f"The file has {outside} outside the known pairs (their density suggests "
        f"about {problem.density * unknown.sum():,.0f}). {use}"
    )


def _senders(network: Network) -> Mask:
    return np.asarray(network.edges.any(axis=1)) if network.senders is None else network.senders
