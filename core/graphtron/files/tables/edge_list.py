"""An edge list: a source, a target and perhaps a weight in each row."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices, with_direction
from graphtron.files.tables.cells import Grid
from graphtron.files.tables.edge_columns import edge_columns, edge_table
from graphtron.files.tables.header import Table
from graphtron.files.tables.numbers import read_weights, sign_notes
from graphtron.graphs import Arcs
from graphtron.graphs.headings import SOURCE, TARGET, heading_key, named_ends, names_two_kinds, node_kind
from graphtron.graphs.missing import MISSING
from graphtron.phrases import listed, quoted

_MOST_SIGN_COLUMNS = 30
_DECLARED = re.compile(r"[#%]\s*(sym|asym|bip|undirected|directed)\b", re.IGNORECASE)  # As KONECT and SNAP write it.
TWO_MODES_HINT = "If the same number can mean two things, such as a user and an item, say so (--modes two)."
_ONE_WAY = {"directed": True, "asym": True, "undirected": False, "sym": False, "bip": False, "mutual": False}


def read_edge_list(grid: Grid, choices: ReaderChoices) -> ParsedGraph:
    table = edge_table(grid, choices)
    source, target, weight = edge_columns(table, choices)
    body, notes = table.body, list(_column_notes(table, source, target, weight))
    ends = body.codes[:, [source, target]]
    if not ends.all():
        row, end = divmod(int(np.argmax(ends == 0)), 2)
        raise body.error(f"the {('source', 'target')[end]} is blank. An edge needs a node at each end.", row)

    declared = next((match[1].lower() for match in map(_DECLARED.match, grid.comments) if match), "")
    body, ends = _with_whole_numbers(body, ends, notes)
    one_way = _one_way(table, (source, target)) if not declared else _ONE_WAY[declared]
    nodes, positions = body.distinct(ends)
    sources, targets = np.ascontiguousarray(positions.T)
    weights = None if weight is None else weights_in(body, body.codes[:, weight], choices)
    arcs = Arcs(nodes, sources, targets, weights, notes=(*body.notes, *notes))
    headings = [table.header[source], table.header[target]] if table.header else ["", ""]
    arcs = _with_its_modes(arcs, table, headings, declared, choices)
    return with_direction(arcs, "Edge list", False if choices.given.get("modes", "").lower() == "two" else one_way)


def _with_its_modes(arcs: Arcs, table: Table, headings: list[str], declared: str, choices: ReaderChoices) -> Arcs:
    """In a two-mode graph, source 1 and target 1 are different nodes."""
    nodes, unnamed = list(map(str, arcs.nodes)), named_ends(headings) is None
    share_ids = len(nodes) < np.count_nonzero(np.bincount(arcs.sources)) + np.count_nonzero(np.bincount(arcs.targets))
    share_numbers = share_ids and all(map(str.isdecimal, nodes[:1000]))
    seem_two = declared == "bip" or names_two_kinds(*headings)
    if not (seem_two or unnamed or share_numbers or "modes" in choices):
        return arcs
    if not has_two_modes(choices, seem_two):
        # Without a header, loops or the columns of a rating and a time are the only signs.
        signs = table.header or table.body.width > 3 or (arcs.sources == arcs.targets).any()
        doubtful = share_numbers and unnamed and signs and not declared and "modes" not in choices
        return replace(arcs, notes=(*arcs.notes, TWO_MODES_HINT)) if doubtful else arcs
    if declared != "bip" and not share_ids:
        return arcs
    if declared != "bip" and "modes" not in choices:
        cause = f"the columns {' and '.join(map(quoted, headings))} share ids, but seem to name two kinds of node."
        raise choices.ask(table.error(f"{cause} Say how many kinds there are (--modes two, or --modes one)."))
    kinds = list(map(node_kind, headings))
    kinds = kinds if all(kinds) and kinds[0] != kinds[1] and unnamed else ["left", "right"]
    by_node = replace(table.body, words=nodes)
    (left, sources), (right, targets) = by_node.distinct(arcs.sources), by_node.distinct(arcs.targets)
    named = [f"{kind} {name}" for kind, names in zip(kinds, (left, right), strict=True) for name in names]
    note = f"The two kinds of node are numbered apart, so their names start with {' and '.join(kinds)}."
    return replace(arcs, nodes=named, sources=sources, targets=targets + len(left), notes=(*arcs.notes, note))


def _with_whole_numbers(body: Grid, ends: Indices, notes: list[str]) -> tuple[Grid, Indices]:
    """pandas writes a column of whole numbers that has a gap as 2.0, and the other column as 2."""
    for floats, whole in ((0, 1), (1, 0)):
        if not any(word.endswith(".0") for word in body.cells(ends[:10, floats])):
            continue
        written, others = (set(body.distinct(ends[:, at])[0]) - MISSING for at in (floats, whole))
        as_floats = len(written) > 1 and all(re.fullmatch(r"-?\d+\.0", word) for word in written)
        if as_floats and all(re.fullmatch(r"-?\d+", word) for word in others):
            words = [word.removesuffix(".0") if word in written else word for word in body.words]
            first: dict[str, int] = {}
            merged = np.array([first.setdefault(word, at) for at, word in enumerate(words)])
            notes.append(f"{body.file.name}: ids such as {min(written)} are read as {min(written)[:-2]}.")
            return replace(body, words=words), merged[ends]
    return body, ends


def has_two_modes(choices: ReaderChoices, guess: bool) -> bool:
    return choices.pick("modes", {"one": "One kind", "two": "Two kinds"}, "two" if guess else "one") == "two"


def weights_in(grid: Grid, codes: Indices, choices: ReaderChoices, rows: Indices | None = None) -> Floats:
    """`rows` has the row of each cell, if there is not one cell a row."""
    words, positions = grid.distinct(codes)
    row_of = np.arange(len(codes)) if rows is None else rows
    return read_weights(
        words, lambda cause, at: grid.error(cause, row_of[np.argmax(positions == at)]), choices, grid.separator
    )[positions]


def _one_way(table: Table, ends: tuple[int, int]) -> Mask | None:
    """Gephi says in the column Type whether each edge is directed."""
    column = table.column(["type"])
    if column is None or column in ends:
        return None
    kinds, positions = table.body.distinct(table.body.codes[:, column])
    if not kinds or any(kind.lower() not in _ONE_WAY for kind in kinds):
        return None
    return np.array([_ONE_WAY[kind.lower()] for kind in kinds])[positions]


def _column_notes(table: Table, source: int, target: int, weight: int | None) -> Iterator[str]:
    name, keys = table.body.file.name, table.keys
    if table.header is None:
        weighted = "" if weight is None else f", and column {keys[weight]} the weight"
        yield f"{name}: there is no header. Columns {keys[source]} and {keys[target]} are the two ends{weighted}."
    elif (source, target) != (table.column(SOURCE), table.column(TARGET)):
        yield f"{name}: the columns {quoted(keys[source])} and {quoted(keys[target])} are read as source and target."
    if table.header is not None and weight is not None and not re.search("weight|^present$", heading_key(keys[weight])):
        yield f"{name}: the column {quoted(keys[weight])} is read as the weight."
    if unused := [key for at, key in enumerate(keys) if at not in (source, target, weight)]:
        every_edge = " No column is taken as the weight, so every edge weighs 1." if weight is None else ""
        yield f"{name}: columns not used: {listed(map(quoted, unused), len(unused))}.{every_edge}"
    for at in set(range(min(len(keys), _MOST_SIGN_COLUMNS))) - {source, target, weight}:
        counts = np.bincount(table.body.codes[:, at])
        used = np.flatnonzero(counts)
        words = dict(zip(table.body.cells(used), counts[used].tolist(), strict=True))
        yield from sign_notes(table.header[at] if table.header else "", words)
