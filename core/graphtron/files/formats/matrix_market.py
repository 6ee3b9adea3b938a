"""Matrix Market. Its entries go through the table reader, which forgives Network Repository's banners."""

import re

import numpy as np

from graphtron.arrays import Indices
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices, with_direction
from graphtron.files.source import File
from graphtron.files.tables.adjacency_matrix import graph_of_matrix, takes_values
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.delimited import split
from graphtron.files.tables.edge_list import weights_in
from graphtron.files.tables.numbers import is_negative, negative_notes
from graphtron.graphs import Arcs
from graphtron.phrases import counted, quoted

_KIND = "Matrix Market"
_PREAMBLE = re.compile(r"(?:[ \t]*+(?:%.*+)?\n)*+")
_SIZES = re.compile(r"(?m)^[ \t%]*+(\d{1,30})[ \t]++(\d{1,30})(?:[ \t]++(\d{1,30}))?[ \t]*+$")


def read_matrix_market(file: File, choices: ReaderChoices) -> ParsedGraph:
    text = file.lines() + "\n"
    file.check(text.count("\n"), "rows")
    banner = text.lstrip().partition("\n")[0].lower().split()
    if "complex" in banner or "skew-symmetric" in banner:
        raise file.error("its entries are complex or skew-symmetric, and weights must be 0 or more.")
    dense, symmetric = "array" in banner, "symmetric" in banner
    start = preamble.end() if (preamble := _PREAMBLE.match(text)) else 0
    last_comment = text.rfind("\n", 0, len(text[:start].rstrip())) + 1
    found = [match for at in (start, last_comment) if (match := _SIZES.match(text, at)) and (dense or match[3])]
    sizes = next((match for match in found if match[1] == match[2]), found[0] if found else None)
    if sizes is None:
        raise file.error("the line with the numbers of rows, columns and entries is missing.")
    size, width = int(sizes[1]), int(sizes[2])
    file.check(max(size, width), "nodes")
    if size != width:
        raise file.error(f"an adjacency matrix must be square, but this one is {size:,} × {width:,}.")
    expected = (size * (size + 1) // 2 if symmetric else size * size) if dense else int(sizes[3])
    file.check(expected, "edges")
    grid = split(file, text[sizes.end() + 1 :], " ", first=text.count("\n", 0, sizes.end()) + 2)
    if len(grid) != expected:
        raise file.error(f"it declares {counted(expected, 'entry', 'entries')}, but has {len(grid):,}.")

    if dense:
        columns, rows = np.triu_indices(size) if symmetric else np.divmod(np.arange(expected), size)
    else:
        rows, columns = _ends(grid, size)
    weights, at = None, 0 if dense else 2
    if grid.width > at and (dense or takes_values(choices)):
        weights = weights_in(grid, grid.codes[:, at], choices)
        if dense:
            rows, columns, weights = rows[weights > 0], columns[weights > 0], weights[weights > 0]
    nodes, notes = list(map(str, range(1, size + 1))), tuple[str, ...]()
    if weights is None and grid.width > at:
        notes = tuple(negative_notes(sum(map(is_negative, grid.column(at)))))
    if symmetric:
        return with_direction(Arcs(nodes, rows, columns, weights, notes=notes), _KIND, False)
    return graph_of_matrix(nodes, rows, columns, weights, _KIND, notes)


def _ends(grid: Grid, size: int) -> tuple[Indices, Indices]:
    codes = np.pad(grid.codes[:, :2], ((0, 0), (0, max(2 - grid.width, 0))))
    words, positions = grid.distinct(codes)
    numbers = np.array([int(word) if word.isdecimal() and len(word) < 10 else 0 for word in words], dtype=np.int32)
    for at in np.flatnonzero((numbers < 1) | (numbers > size))[:1]:
        raise grid.error(f"{quoted(words[at])} is not a number from 1 to {size:,}.", np.argwhere(positions == at)[0, 0])
    return numbers[positions[:, 0]] - 1, numbers[positions[:, 1]] - 1
