"""What the user knows: a column that marks nodes, or a list of pairs known to be present or absent."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from graphtron.arrays import Indices
from graphtron.errors import InputError
from graphtron.files.formats import reader_for
from graphtron.files.formats.excel import node_sheet, read_workbook
from graphtron.files.source import File
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.delimited import read_grid
from graphtron.files.tables.header import Table, table_of
from graphtron.files.tables.titles_and_totals import from_first_row, without_totals
from graphtron.graphs.headings import SOURCE, TARGET, named_ends
from graphtron.graphs.missing import OFTEN_MISSING, is_missing
from graphtron.phrases import normalised, paired_with_itself, quoted

PRESENT = ("present", "edge", "isedge", "exists", "linked", "label", "value")
_ANSWER_COLUMN = ("answer", *PRESENT, "correct")
_WANTED = (SOURCE, TARGET, _ANSWER_COLUMN)
_ADVICE = "A list of known pairs starts with the header source,target,present."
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


def read_known_pairs(
    file: File, nodes: Sequence[Hashable], directed: bool = True
) -> dict[tuple[Hashable, Hashable], bool]:
    """A blank answer is a mistake, unless the table is a list of proposed links that the user has partly checked."""
    table = _pair_table(file)
    proposed = table.column(("answer", "score")) is not None
    pairs = _read_pairs(table, nodes, directed, skip_blanks=proposed)
    return {(nodes[source], nodes[target]): present for (source, target), present in pairs.items()}


def read_pair_answers(
    file: File, nodes: Sequence[Hashable], directed: bool, names: Sequence[str] = ()
) -> dict[tuple[int, int], bool]:
    """By the nodes' positions. A row with no answer is skipped. The table may call a node by its entry in `names`."""
    pairs = _read_pairs(_pair_table(file), nodes, directed, skip_blanks=True, names=names)
    for source, target in pairs:
        if source == target:
            raise file.error(paired_with_itself(nodes[source]))
    return pairs


def read_candidates(file: File, nodes: Sequence[Hashable], names: Sequence[str] = ()) -> tuple[Indices, Indices]:
    """The positions of the sources and of the targets. The header may be left out, and other columns are ignored."""
    grid, position = _pair_grid(file), _positions(nodes, names)
    first = grid.opening[0]
    if grid.width < 2:
        raise file.error("it has one column. A list of candidates has two, under the header source,target.")
    named = named_ends(first)
    table = table_of(grid, headed=named is not None or not any(cell in position for cell in first[:2]))
    if named is None and table.header and any(map(str.isdecimal, first[:2])):
        table = table_of(grid, headed=False)  # Numbers are no headings, so these are unknown nodes.
    columns = named or (0, 1)
    if table.header and (twin := next(filter(table.has_twin, columns), None)) is not None:
        raise table.twin_columns(twin)
    pairs = []
    for number, *ends in zip(table.body.numbers.tolist(), *map(table.body.column, columns), strict=True):
        pairs.append(pair := _pair(file, position, ends, number))
        if pair[0] == pair[1]:
            raise file.error(paired_with_itself(ends[0]), number)
    if not pairs:
        raise file.error(f"there are no pairs. Its only row, {quoted(','.join(first))}, names no node of this graph.")
    sources, targets = np.array(pairs).T
    return sources, targets


def _pair_grid(file: File) -> Grid:
    grid = node_sheet(file) if reader_for(file) is read_workbook else read_grid(file, _WANTED)
    return without_totals(from_first_row(grid, _WANTED))


def _pair_table(file: File) -> Table:
    return table_of(_pair_grid(file), headed=True)


def _positions(nodes: Sequence[Hashable], names: Sequence[str]) -> dict[str, int]:
    return {normalised(str(name)): at for each in (names, nodes) for at, name in enumerate(each)}


def _pair(file: File, position: Mapping[str, int], ends: Sequence[str], row: int) -> tuple[int, int]:
    for name in ends:
        if name not in position:
            cause = f"{quoted(name)} is not a node of this graph." if name else "the source or the target is blank."
            raise file.error(cause, row)
    return position[ends[0]], position[ends[1]]


def _read_pairs(
    table: Table, nodes: Sequence[Hashable], directed: bool, skip_blanks: bool, names: Sequence[str] = ()
) -> dict[tuple[int, int], bool]:
    """If the graph is undirected, a pair has its smaller position first."""
    file, columns = table.body.file, []
    ends = named_ends(table.header or []) or (table.column(SOURCE), table.column(TARGET))
    for name, column in zip(("source", "target", "present"), (*ends, table.column(_ANSWER_COLUMN)), strict=True):
        if column is None:
            raise table.missing_column(name, _ADVICE)
        if table.has_twin(column):
            raise table.twin_columns(column)
        columns.append(column)
    heading = table.first[columns[2]]
    position = _positions(nodes, names)
    pairs: dict[tuple[int, int], bool] = {}
    rows = zip(table.body.numbers.tolist(), *map(table.body.column, columns), strict=True)
    for number, source, target, answer in rows:
        if skip_blanks and (answer in ("", "?") or answer in OFTEN_MISSING):
            continue
        j, k = _pair(file, position, (source, target), number)
        present = _ANSWERS.get(answer.casefold())
        if present is None:
            raise file.error(f"{heading} is {quoted(answer)}. Write 1 for an edge, or 0 for none.", number)
        if pairs.setdefault((j, k) if directed or j < k else (k, j), present) != present:
            both_ways = "" if directed else " The graph is undirected, so the order of the two does not matter."
            cause = f"{quoted(source)}–{quoted(target)} is listed both as present and as absent.{both_ways}"
            raise file.error(cause, number)
    if not pairs:
        blank = f"the column {quoted(heading)} is blank. Write 1 for an edge, or 0 for none."
        raise file.error(blank if len(table.body) else "there are no pairs below the header.")
    return pairs
