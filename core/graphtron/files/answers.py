"""A table of answers: the true labels of nodes that the user has checked."""

from collections.abc import Hashable

from graphtron.files import node_grid
from graphtron.files.source import File
from graphtron.files.tables.header import table_of
from graphtron.files.tables.node_columns import HEADINGS, ID
from graphtron.files.tables.titles_and_totals import from_first_row
from graphtron.graphs import Graph
from graphtron.graphs.classes import class_name
from graphtron.graphs.columns import CLASS_HEADINGS, shown_names
from graphtron.graphs.missing import OFTEN_MISSING
from graphtron.phrases import normalised, quoted

_ANSWER = ("answer", *CLASS_HEADINGS)
_ADVICE = "A table of answers has two columns, under the header id,label."


def read_answers(file: File, graph: Graph) -> dict[Hashable, str]:
    """A row whose answer is blank is skipped."""
    by_name = dict(zip(map(normalised, shown_names(graph)), graph.nodes, strict=True))
    by_name |= {normalised(str(node)): node for node in graph.nodes}
    grid = from_first_row(node_grid(file), (*HEADINGS, _ANSWER))
    first = grid.opening[0]
    # A first row with an unknown node and one of the classes is a mistake to report, and not a header.
    table = table_of(grid, headed=first[0] not in by_name and grid.column(grid.width - 1).count(first[-1]) == 1)
    ids, labels = (table.column(ID), table.column(_ANSWER)) if table.header else (None, None)
    if grid.width == 2 and None in (ids, labels):
        ids, labels = (1, 0) if ids == 1 or labels == 0 else (0, 1)
    if ids is None or labels is None:
        raise file.error(f"it is not clear which columns to read. {_ADVICE}")
    if table.column(("confidence",)) is not None and table.column(("known",)) is not None:
        raise file.error(f"it holds predictions, which must not be taken for answers. {_ADVICE}")
    answers: dict[Hashable, str] = {}
    for row, name, cell in zip(table.body.numbers.tolist(), *map(table.body.column, (ids, labels)), strict=True):
        if (label := class_name(cell)) is None or cell in OFTEN_MISSING or cell == "?":
            continue
        if name not in by_name:
            raise file.error(f"{quoted(name)} is not a node of this graph.", row)
        if answers.setdefault(by_name[name], label) != label:
            raise file.error(f"{quoted(name)} has two different answers.", row)
    if not answers:
        raise file.error(f"it has no answer. {_ADVICE}")
    return answers
