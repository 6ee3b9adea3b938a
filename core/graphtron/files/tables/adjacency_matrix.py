"""An adjacency matrix, with or without names along its top and its side."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices
from graphtron.files.parsed_graph import NONE, ParsedGraph, ReaderChoices
from graphtron.files.source import File
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.edge_list import TWO_MODES_HINT, has_two_modes, weights_in
from graphtron.files.tables.header import extent, has_header
from graphtron.files.tables.numbers import is_negative, is_number, negative_notes
from graphtron.graphs import Arcs
from graphtron.graphs.headings import heading_key
from graphtron.graphs.missing import MISSING
from graphtron.phrases import counted, listed, quoted

_BLANKS = {"", "-", "–", "—", ".", "na", "n/a", "nan", "false"}
_TICKS = {"x", "true", "✓"}
_COUNTER = re.compile(r"[A-Za-z]{0,6} ?\d+")


class Frame(NamedTuple):
    top: list[str] | None  # The names of the columns.
    side: list[str] | None  # The names of the rows.
    cells: Grid
    numbered_corner: bool


def frame_of(grid: Grid, headed: bool) -> Frame:
    body = grid.rows(slice(int(headed), None))
    first = grid.opening[0][: extent(grid.opening[0])]
    worded = any(not _is_entry(cells[0]) for cells in body.opening)
    sided = worded or grid.width == len(body) + 1 or (headed and not first[0])
    side, cells = (body.column(0), replace(body, codes=body.codes[:, 1:])) if sided else (None, body)
    # R leaves out the corner, so that its header is one cell short.
    top = (first[1:] if sided and (len(first) == grid.width or not first[0]) else first) if headed else None
    if side is not None and top is None and cells.width == len(side) - 1:  # A triangle with a blank diagonal.
        cells = replace(cells, codes=np.pad(cells.codes, ((0, 0), (0, 1))))
    return Frame(top, side, cells, is_number(first[0]) and len(first) == grid.width)


def is_square(frame: Frame) -> bool:
    size = len(frame.cells)
    if not size == frame.cells.width > 1 or (frame.top is not None and len(frame.top) != size):
        return False
    entries = [_is_entry(cell) for cells in frame.cells.opening[:10] for cell in cells]
    return sum(entries) > 0.8 * len(entries)


def names_agree(frame: Frame) -> bool:
    """For the most part, and though R may have turned 1 into X1, and a space into a point."""
    if frame.top is None or frame.side is None or frame.numbered_corner:
        return False  # A number in the corner is an entry.
    top, side = ({heading_key(name).removeprefix("x") for name in names} for names in (frame.top, frame.side))
    return 2 * len(top & side) > len(side) or (all(map(_COUNTER.fullmatch, frame.top)) and len(top) == len(side) > 3)


def usual_header(grid: Grid) -> bool:
    headed = frame_of(grid, True)
    if is_square(headed) and (
        names_agree(headed) or (headed.side is None and len({*(headed.top or ())}) == grid.width)
    ):
        return True
    return not is_square(frame_of(grid, False)) and (len(grid) > 1 and not all(map(is_number, grid.opening[0])))


def read_matrix(grid: Grid, choices: ReaderChoices) -> ParsedGraph:
    frame = _without_remarks(frame_of(grid, has_header(choices, usual_header(grid))))
    cells = frame.cells
    nodes, column_nodes, notes = _nodes(grid.file, frame, choices)
    if gaps := sorted(word for word in MISSING.intersection(cells.words) if word.lower() not in _BLANKS):
        notes.append(f"{grid.file.name}: read as no edge: {listed(map(quoted, gaps), len(gaps))}.")
    words = [
        "0" if word.lower() in _BLANKS or word in MISSING else "1" if word.lower() in _TICKS else word
        for word in cells.words
    ]
    zero = np.array([is_number(word) and not word.lower().partition("e")[0].strip("0.,+-") for word in words])
    rows, columns = np.nonzero(~zero[cells.codes])
    grid.file.check(len(rows), "edges")
    weights = None
    if takes_values(choices):
        weights = weights_in(replace(cells, words=words), cells.codes[rows, columns], choices, rows)
    else:
        notes += negative_notes(int(np.array(list(map(is_negative, words)))[cells.codes].sum()))
    parsed = graph_of_matrix(nodes, rows, column_nodes[columns], weights, "Adjacency matrix", (*cells.notes, *notes))
    if len(nodes) == len(cells) + cells.width:  # Two kinds of node, such as people and events.
        return replace(parsed, arcs=replace(parsed.arcs, one_way=False), directed=False)
    return parsed


def takes_values(choices: ReaderChoices) -> bool:
    return choices.pick("weight", {"values": "The values", NONE: "None"}, "values") != NONE


def graph_of_matrix(
    nodes: Sequence[str], rows: Indices, columns: Indices, weights: Floats | None, kind: str, notes: tuple[str, ...]
) -> ParsedGraph:
    """From the entries that are not zero. A symmetric matrix gives each edge once."""
    size = len(nodes)
    matrix = sparse.csr_array((np.ones(len(rows)) if weights is None else weights, (rows, columns)), shape=(size, size))
    symmetric = (matrix != matrix.T).nnz == 0
    if size > 3 and weights is not None and np.count_nonzero(rows != columns) == size * (size - 1) and np.ptp(weights):
        notes += ("Every pair is joined. Weights mean strength, so distances must be turned into similarities.",)
    kept = rows <= columns if symmetric else slice(None)
    weights = None if weights is None or (weights == 1).all() else weights[kept]
    arcs = Arcs(nodes, rows[kept], columns[kept], weights, notes=notes, from_matrix=True, one_way=not symmetric)
    return ParsedGraph(arcs, kind, directed=not symmetric)


def _without_remarks(frame: Frame) -> Frame:
    """A column that is no row's and holds no number."""
    top, side, cells, _ = frame
    if not top or not side or not len(side) < len(top) == cells.width:
        return frame
    rows = set(side)
    remarks = [at for at, name in enumerate(top) if name not in rows and not any(map(is_number, cells.column(at)))]
    if len(top) - len(remarks) != len(side):
        return frame
    names = listed((quoted(top[at]) for at in remarks), len(remarks))
    cells = replace(cells.rows(slice(None), f"columns not used: {names}."), codes=np.delete(cells.codes, remarks, 1))
    return frame._replace(top=np.delete(top, remarks).tolist(), cells=cells)


def _nodes(file: File, frame: Frame, choices: ReaderChoices) -> tuple[list[str], Indices, list[str]]:
    """The nodes, the node of each column, and notes. The rows are the first nodes."""
    top, side, cells, _ = frame
    for names in filter(None, (top, side)):
        name, uses = Counter(names).most_common(1)[0]
        if uses > 1 or "" in names:
            cause = "has no name" if "" in names else f"is called {quoted(name)}, like another"
            raise file.error(f"a {'column' if names is top else 'row'} of the matrix {cause}.")
    in_doubt = len(cells) != cells.width or bool(top and side and not names_agree(frame)) or "modes" in choices
    if in_doubt and has_two_modes(choices, False) and not (top and side and set(top).isdisjoint(side)):
        rows = [f"row {name}" for name in side or range(1, len(cells) + 1)]
        columns = [f"column {name}" for name in top or range(1, cells.width + 1)]
        if len(columns) == cells.width:
            note = "The rows and the columns are two kinds of node, so their names start with row and column."
            return rows + columns, len(rows) + np.arange(len(columns)), [note]
    if top and side and len(top) == cells.width and not (len(top) == len(side) and names_agree(frame)):
        index = {name: at for at, name in enumerate(dict.fromkeys([*side, *top]))}
        note = f"{file.name}: rows and columns name different nodes, so each entry joins its row to its column."
        doubtful = "modes" not in choices and any(map(str.isdecimal, set(top) & set(side)))
        return list(index), np.array([index[name] for name in top]), [note, TWO_MODES_HINT] if doubtful else [note]
    if len(cells) != cells.width or (top and len(top) != cells.width):
        shape = f"{counted(len(cells), 'row')} and {counted(len(top or ()) or cells.width, 'column')}"
        cause = f"an adjacency matrix must be square, but this one has {shape}."
        if top and len(top) != cells.width:
            raise file.error(cause)
        advice = "If its rows and its columns are two kinds of node, say so (--modes two)."
        raise choices.ask(file.error(f"{cause} {advice}"), modes="two")
    if not (top and side):
        notes = [] if top or side else [f"{file.name}: the matrix has no names, so its nodes are numbered from 0."]
        return top or side or list(map(str, range(len(cells)))), np.arange(len(cells)), notes
    index = {name: at for at, name in enumerate(side)}
    spelled = {heading_key(name): at for at, name in enumerate(side)}
    spelled = spelled if len(spelled) == len(side) else {}
    order = [index.get(name, spelled.get(heading_key(name), at)) for at, name in enumerate(top)]
    if len(set(order)) < len(order):
        raise file.error("the rows and the columns of the matrix differ in both their names and their order.")
    differing = [
        f"{quoted(name)} as {quoted(side[at])}" for name, at in zip(top, order, strict=True) if name != side[at]
    ]
    note = f"{file.name}: columns are read as the rows in their place: {listed(differing, len(differing), most=3)}."
    return side, np.array(order), [note] if differing else []


def _is_entry(cell: str) -> bool:
    return is_number(cell) or cell in MISSING or cell.lower() in _BLANKS or cell.lower() in _TICKS
