"""Rows that each hold a node and then its neighbours. In Cytoscape's SIF, the kind of link stands between."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.tables.cells import Grid, from_codes
from graphtron.files.tables.header import extent
from graphtron.files.tables.numbers import is_number, sign_notes
from graphtron.graphs import Arcs
from graphtron.graphs.headings import heading_key
from graphtron.phrases import listed, quoted

_KIND_HEADINGS = ("interaction", "interactiontype", "type", "relation", "relationship")


def read_adjacency_lists(grid: Grid, choices: ReaderChoices) -> ParsedGraph:
    if all(cells[0].endswith(":") for cells in grid.opening):
        padded = [re.sub(":$", " ", word) for word in grid.words]  # Padding goes, and equal words then merge.
        bare = from_codes(grid.file, padded, grid.codes, grid.numbers)
        grid = replace(bare, notes=grid.notes)
    return ParsedGraph(_arcs(grid), "Adjacency lists")


def read_sif(grid: Grid, choices: ReaderChoices) -> ParsedGraph:
    if (
        grid.width > 2
        and heading_key(grid.opening[0][1]) in _KIND_HEADINGS
        and grid.column(1).count(grid.opening[0][1]) == 1
    ):
        body = grid.rows(slice(1, None), "read the first three columns under the header.")
        grid = replace(body, codes=body.codes[:, :3])
    ends = np.delete(grid.codes, 1, axis=1)
    links = np.count_nonzero(ends[:, 1:], axis=1)
    for row in np.flatnonzero((grid.codes[:, 1] > 0) & (links == 0))[:1]:
        raise grid.error("it has two cells. A row of SIF has a node, a kind of link, and then its targets.", row)
    kinds = Counter(grid.cells(np.repeat(grid.codes[:, 1], links)))
    parsed = ParsedGraph(_arcs(replace(grid, codes=ends)), "SIF")
    if len(kinds) > 1:
        names = listed(map(quoted, kinds), len(kinds), most=6)
        parsed = parsed.noting(f"Every kind of link is read as a plain edge: {names}.")
    return parsed.noting(*sign_notes("", kinds))


def looks_like_sif(grid: Grid) -> bool:
    """Rows of several lengths, whose second cells are a few words that name no node."""
    rows = grid.opening
    lengths, kinds = set(map(extent, rows)), {cells[1] for cells in rows} - {""}
    if len(lengths - {1}) < 2 or 2 in lengths or any(map(is_number, kinds)):
        return False
    starts, targets = {cells[0] for cells in rows}, {cell for cells in rows for cell in cells[2:]}
    return len(kinds) < len(rows) and kinds.isdisjoint(starts | targets) and not starts.isdisjoint(targets)


def _arcs(grid: Grid) -> Arcs:
    if not grid.codes[:, :1].all():
        raise grid.error("the node at the start of the row is blank.", np.argmin(grid.codes[:, 0]))
    rows, columns = np.nonzero(grid.codes)
    grid.file.check(len(rows) - len(grid), "edges")
    nodes, positions = grid.distinct(grid.codes[rows, columns])
    sources = positions[columns == 0][rows[columns > 0]]
    return Arcs(nodes, sources, positions[columns > 0], notes=grid.notes)
