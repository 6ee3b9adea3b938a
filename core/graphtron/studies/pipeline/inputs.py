"""A labelled graph made ready for completion, which must not see its labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from graphtron.arrays import Indices, Signs
from graphtron.completion import Network
from graphtron.completion.network import check_size, one_or_many
from graphtron.errors import InputError, check_type
from graphtron.graphs import Arcs, Graph, Labeling
from graphtron.graphs.columns import find_attribute, holds_names, label_attribute
from graphtron.graphs.graph import as_graph
from graphtron.graphs.headings import heading_key
from graphtron.graphs.labels import LABEL, labeling

NEAR_COPY = 0.1  # Of the errors made by always naming the larger class.
_FEWEST_FILLED = 10  # In fewer cells of a mostly blank column, a match may well be chance.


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
    ) -> "PipelineInput":
        """The arguments are those of `run_pipeline`."""
        graph = as_graph(graph)
        check_size(graph.node_count)
        known = labeling(graph, labels, positive, unlabelled)
        if not known.signs.any():
            raise InputError("No node has a label, so there is nothing to ask.")
        ignored = {find_attribute(graph, name) for name in one_or_many(ignore)}
        columns = {name: values for name, values in graph.attributes.items() if name not in ignored}
        check_type(positions, bool | np.bool_ | int, "positions", "True or False")
        if positions:
            if graph.positions is None:
                raise InputError("This graph has no positions of its own.")
            columns |= dict(zip(("x position", "y position"), graph.positions.T.tolist(), strict=True))
        own = label_attribute(graph, labels) if isinstance(labels, str) else None
        # Once some labels are edited, their old column is no copy any more. Its heading still tells.
        withheld = tuple(
            name
            for name, values in columns.items()
            if name == own
            or (heading_key(name) == LABEL and not holds_names(values))
            or gives_away(values, known.signs)
        )
        network = replace(_network(graph, arcs), attributes=columns).without(withheld)
        named = (find_attribute(graph, name) for name in one_or_many(categories))
        network = network.with_categories(name for name in named if name in network.attributes)
        return cls(graph, known, network, withheld)


def _network(graph: Graph, arcs: Arcs | None) -> Network:
    edges = graph.adjacency.toarray() > 0
    if arcs is None:
        return Network(graph.nodes, edges, directed=False)
    check_type(arcs, Arcs, "arcs", "the result of `read_arcs`")
    network = Network.from_arcs(arcs)
    if tuple(graph.nodes) != network.nodes or not np.array_equal(network.edges | network.edges.T, edges):
        raise InputError("The arcs must be those that the graph was made from.")
    return network


def gives_away(values: Sequence[Any], signs: Signs) -> bool:
    """Whether the labels can be read from this one column: by a look-up of its values, or by a threshold on them.

    >>> signs = np.array([1, 1, 1, -1, -1, -1])
    >>> [gives_away(column, signs) for column in ("aaabbb", [0.1, 0.3, 0.2, 7, 9, 8], "ababab", "uvwxyz")]
    [True, True, False, False]
    """
    import pandas as pd

    labelled = signs != 0
    texts = pd.Series([str(value) for value in values]).str.normalize("NFKC").str.strip().str.casefold()[labelled]
    positive = signs[labelled] > 0
    numbers = pd.to_numeric(texts.str.replace(",", ".").str.replace("−", "-"), errors="coerce").to_numpy(float)
    words = texts.str.rstrip(".").to_numpy(str)
    filled = ~np.isin(words, ("", "none", "nan", "na", "n/a", "#n/a", "null", "?"))
    # Blanks may stand for a class, or be gaps in a copy.
    for cells, rows in ((words, np.ones_like(filled)), (words, filled), (numbers, np.isfinite(numbers))):
        if rows.sum() < min(_FEWEST_FILLED, len(rows)):
            continue
        counts = _counts_by_value(cells[rows], positive[rows])
        errors = [_threshold_errors(counts)] if cells is numbers else []
        if len(counts) <= max(2, rows.sum() / 2):  # A look-up of names would fit any labels.
            errors.append(int(counts.min(axis=1).sum()))
        smaller_class = counts.sum(axis=0).min()
        if smaller_class and min(errors, default=np.inf) <= NEAR_COPY * smaller_class:
            return True
    return False


def _counts_by_value(cells: Any, positive: Any) -> Indices:
    """A row for each value, in rising order: its nodes of each class."""
    distinct, code = np.unique(cells, return_inverse=True)
    return np.bincount(2 * code + positive, minlength=2 * len(distinct)).reshape(-1, 2)


def _threshold_errors(counts: Indices) -> int:
    below = counts.cumsum(axis=0)
    return int((below + (counts.sum(axis=0) - below)[:, ::-1]).min(initial=counts.sum()))
