"""A table of points, each joined to its nearest neighbours."""

from collections import Counter
from dataclasses import replace

import numpy as np

from graphtron.arrays import Floats, Indices
from graphtron.files.parsed_graph import CHOICES, ParsedGraph, ReaderChoices, usable_positions
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.header import Table, has_header, table_of, words_over_numbers
from graphtron.files.tables.numbers import is_number, is_whole, read_numbers
from graphtron.graphs import Arcs
from graphtron.graphs.columns import CLASS_HEADINGS, LABEL
from graphtron.graphs.generators.points import nearest_neighbour_edges
from graphtron.graphs.headings import heading_key
from graphtron.phrases import counted, listed, quoted
from graphtron.settings import Number

NEIGHBOURS = Number("neighbours", CHOICES["neighbours"][0], 5, CHOICES["neighbours"][1], 1, 50)
MOST_POINTS, MOST_POINTS_IN_MANY_DIMENSIONS, FEW_DIMENSIONS = 500_000, 30_000, 5
_MOST_COMPARED_WHOLE = 1_500
_ID = ("id", "nodeid", "node", "name", "index", "", "unnamed0")
_MOST_CLASSES = 10


def read_points(grid: Grid, choices: ReaderChoices) -> ParsedGraph:
    headed = words_over_numbers(grid) or not any(map(is_number, grid.opening[0]))
    table = table_of(grid, has_header(choices, headed))
    body, keys = table.body, table.keys
    named = _id_column(table)
    numeric = [at for at in range(body.width) if at != named and _mostly_numbers([row[at] for row in body.opening])]
    left_out = table.pick(choices, "classes", _class_column(table, numeric), optional=True)
    axes = [at for at in numeric if at != left_out]
    if not axes or len(body) < 2:
        raise choices.ask(table.error("a table of points needs two rows and a column of numbers (--layout)."))
    most = MOST_POINTS if len(axes) <= FEW_DIMENSIONS else MOST_POINTS_IN_MANY_DIMENSIONS
    if len(body) > most:
        raise body.file.error(f"it has more than the limit of {most:,} points with {counted(len(axes), 'coordinate')}.")

    words, positions = body.distinct(body.codes[:, axes])
    points = read_numbers(
        words,
        "coordinate",
        lambda cause, at: body.error(cause, np.argwhere(positions == at)[0, 0]),
        choices,
        body.separator,
    )[positions]
    standard = choices.pick("scale", {"raw": "As written", "standard": "Standardised"}, "raw") == "standard"
    spread = points.std(axis=0)
    count = NEIGHBOURS.check(choices.given.get("neighbours", NEIGHBOURS.default))
    choices.offered["neighbours"] = replace(NEIGHBOURS, default=count)
    count = min(count, len(points) - 1)
    body.file.check(count * len(points), "edges")
    sources, targets = _nearest(points / np.where(spread > 0, spread, 1) if standard else points, count)

    used = listed((quoted(keys[at]) for at in axes), len(axes))
    notes = [f"{body.file.name} is read as points, each joined to its {count} nearest by the columns {used}."]
    if not standard and spread.max() > 10 * np.median(spread) > 0:
        notes.append(
            f"The column {quoted(keys[axes[spread.argmax()]])} outweighs the rest; --scale standard fixes this."
        )
    if named is None:
        notes.append("The points have no names, so they are numbered from 0.")
    nodes = list(map(str, range(len(body)))) if named is None else body.column(named)
    names = keys if table.header else [LABEL if at == left_out else f"column {key}" for at, key in enumerate(keys)]
    attributes = {name: [cell or None for cell in body.column(at)] for at, name in enumerate(names) if at != named}
    arcs = Arcs(nodes, sources, targets, None, attributes, (*body.notes, *notes))
    return ParsedGraph(arcs, "Table of points", directed=False, positions=usable_positions(points))


def _mostly_numbers(cells: list[str]) -> bool:
    """So that a stray word among the coordinates is reported, and does not cost its column."""
    return 2 * sum(map(is_number, cells)) > len(cells)


def _id_column(table: Table) -> int | None:
    body = table.body
    by_heading = table.column(_ID)
    worded = not _mostly_numbers([cells[0] for cells in body.opening])
    for at in (by_heading, 0 if worded else None):
        if at is not None and body.codes[:, at].all() and len(np.unique(body.codes[:, at])) == len(body):
            return at
    if by_heading is not None and heading_key(table.first[by_heading]) == "id" and len(body):
        name = "" if "" in (names := body.column(by_heading)) else Counter(names).most_common(1)[0][0]
        row = len(names) - 1 - names[::-1].index(name)
        raise body.error(f"the id {quoted(name)} is also in an earlier row." if name else "the id is blank.", row)
    return None


def _class_column(table: Table, numeric: list[int]) -> int | None:
    """By its heading, or a last column of a few whole numbers after columns with decimals."""
    if (named := table.column([key for key in CLASS_HEADINGS if key != "value"])) is not None:
        return named
    last = table.body.width - 1
    if last not in numeric:
        return last
    values = table.body.distinct(table.body.codes[:, last])[0]
    few = len(values) <= min(_MOST_CLASSES, len(table.body) // 2) and all(map(is_whole, filter(None, values)))
    decimals = any(not is_whole(cells[at]) for cells in table.body.opening for at in numeric[:-1])
    return last if few and decimals and len(numeric) > 2 else None


def _nearest(points: Floats, count: int) -> tuple[Indices, Indices]:
    """Each pair once."""
    size = len(points)
    if size <= _MOST_COMPARED_WHOLE:
        ends = nearest_neighbour_edges(points, count)
    else:
        from sklearn.neighbors import NearestNeighbors

        # A search tree cannot divide equal points, and would compare them all with each other.
        nudge = 1e-9 * (np.ptp(points) or 1) * np.random.default_rng(0).random(points.shape)
        search = NearestNeighbors(
            n_neighbors=count, algorithm="kd_tree" if points.shape[1] <= FEW_DIMENSIONS else "brute"
        )
        nearest = search.fit(points - points.mean(axis=0) + nudge).kneighbors(return_distance=False)
        ends = np.column_stack([np.repeat(np.arange(size), count), nearest.ravel()])
    return np.divmod(np.unique(ends.min(axis=1).astype(np.int64) * size + ends.max(axis=1)), size)
