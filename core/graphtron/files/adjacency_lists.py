"""Rows that each hold a node and then its neighbours."""

import re
from dataclasses import replace

import numpy as np

from graphtron.files.grid import Grid, from_codes
from graphtron.files.reading import Choices, Reading
from graphtron.graphs import Arcs


def read_adjacency_lists(grid: Grid, choices: Choices) -> Reading:
    if all(cells[0].endswith(":") for cells in grid.opening):
        padded = [re.sub(":$", " ", word) for word in grid.words]  # Padding goes, and equal words then merge.
        bare = from_codes(grid.file, padded, grid.codes, grid.numbers)
        grid = replace(bare, notes=grid.notes)
    if not grid.codes[:, :1].all():
        raise grid.error("the node at the start of the row is blank.", np.argmin(grid.codes[:, 0]))
    rows, columns = np.nonzero(grid.codes)
    grid.file.check(len(rows) - len(grid), "edges")
    nodes, positions = grid.distinct(grid.codes[rows, columns])
    sources = positions[columns == 0][rows[columns > 0]]
    return Reading(Arcs(nodes, sources, positions[columns > 0], notes=grid.notes), "Adjacency lists")
