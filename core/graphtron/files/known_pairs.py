"""What the user knows: a column that marks nodes, or a list of pairs known to be present or absent."""

from collections.abc import Hashable, Sequence
from typing import Any

from graphtron.errors import InputError
from graphtron.files.source import File
from graphtron.files.tables.delimited import read_grid
from graphtron.files.tables.header import table_of
from graphtron.files.tables.titles_and_totals import from_first_row
from graphtron.graphs.headings import SOURCE, TARGET
from graphtron.graphs.missing import OFTEN_MISSING, is_missing
from graphtron.phrases import normalised, quoted

PRESENT = ("present", "edge", "isedge", "exists", "linked", "label", "value")
_ANSWERS = dict.fromkeys(("1", "1.0", "1,0", "true", "yes", "y", "x", "present"), True) | dict.fromkeys(
    ("0", "0.0", "0,0", "false", "no", "n", "absent"), False
)


def marked_nodes(nodes: Sequence[Hashable], values: Sequence[Any], column: str) -> list[Hashable]:
    """The nodes marked 1, yes or true. A blank is a no."""
    answers = list(map(_answer, values))
    if None in answers:
        at = answers.index(None)
        raise InputError(
            f"In the column {quoted(column)}, node {quoted(nodes[at])} has {quoted(values[at])}. Write 1 or 0."
        )
    if not any(answers):
        raise InputError(f"The column {quoted(column)} marks no node with a 1.")
    return [node for node, answer in zip(nodes, answers, strict=True) if answer]


def marks(values: Sequence[Any]) -> list[bool]:
    return [bool(_answer(value)) for value in values]


def is_a_mark(values: Sequence[Any]) -> bool:
    return all(_answer(value) is not None for value in values)


def _answer(mark: Any) -> bool | None:
    return (
        False if is_missing(mark) or str(mark) in OFTEN_MISSING else _ANSWERS.get(str(mark).strip().casefold() or "0")
    )


def read_known_pairs(file: File, nodes: Sequence[Hashable]) -> dict[tuple[Hashable, Hashable], bool]:
    wanted = (SOURCE, TARGET, PRESENT)
    table = table_of(from_first_row(read_grid(file, wanted), wanted), headed=True)
    columns = []
    for names in wanted:
        if (column := table.column(names)) is None:
            raise table.missing_column(names[0], "A list of known pairs starts with the header source,target,present.")
        if table.has_twin(column):
            raise table.twin_columns(column)
        columns.append(table.body.column(column))
    by_name = {normalised(str(node)): node for node in nodes}
    pairs: dict[tuple[Hashable, Hashable], bool] = {}
    for number, source, target, answer in zip(table.body.numbers.tolist(), *columns, strict=True):
        for name in (source, target):
            if name not in by_name:
                raise file.error(f"{quoted(name)} is not a node of this graph.", number)
        present = _ANSWERS.get(answer.casefold())
        if present is None:
            raise file.error(f"present is {quoted(answer)}. Write 1 for an edge, or 0 for none.", number)
        if pairs.setdefault((by_name[source], by_name[target]), present) != present:
            raise file.error(f"{quoted(source)}–{quoted(target)} is listed both as present and as absent.", number)
    if not pairs:
        raise file.error("there are no pairs below the header.")
    return pairs
