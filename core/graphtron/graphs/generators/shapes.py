"""Regular graphs, each with the picture that it has on a blackboard."""

import numpy as np

from graphtron.graphs.generators.generated_graph import GeneratedGraph, circle, edge_array, first_half, node_count
from graphtron.settings import Choice, Number

PATH = (node_count(10),)
CYCLE = (node_count(12, low=3),)
STAR = (Number("leaves", "Leaves", 9, "Nodes around the centre.", 1, 200),)
TREE = (
    Number("branching", "Children a node", 2, "How many children each inner node has.", 2, 5),
    Number("depth", "Depth", 3, "Levels below the root.", 1, 6),
)
GRID = (
    Number("rows", "Rows", 4, "The grid's height in nodes.", 1, 140),
    Number("columns", "Columns", 4, "The grid's width in nodes.", 1, 140),
)
BIPARTITE = (
    Number("left", "Nodes on the left", 4, "Each is joined to every node on the right.", 1, 150),
    Number("right", "Nodes on the right", 4, "Each is joined to every node on the left.", 1, 150),
    Choice(
        "classes_by",
        "Classes",
        "halves",
        "With a class on each side, every edge is cut.",
        {"halves": "Half of each side", "sides": "One on each side"},
    ),
)


def path(nodes: int) -> GeneratedGraph:
    """A chain whose two halves have opposite labels: one cut edge, however long it is."""
    width = max(5, int(np.ceil(np.sqrt(1.6 * nodes))))
    row, column = np.divmod(np.arange(nodes), width)
    snake = np.column_stack([np.where(row % 2, width - 1 - column, column), -row]).astype(float)
    return GeneratedGraph(edge_array((i, i + 1) for i in range(nodes - 1)), first_half(nodes), snake)


def cycle(nodes: int) -> GeneratedGraph:
    """A ring whose two halves have opposite labels: two cut edges."""
    edges = edge_array((i, (i + 1) % nodes) for i in range(nodes))
    return GeneratedGraph(edges, first_half(nodes), circle(nodes, np.pi / 2 + np.pi / nodes))


def star(leaves: int) -> GeneratedGraph:
    """One label, with the centre listed last. The cut is 0, yet every leaf asked before the centre is a mistake."""
    edges = edge_array((leaf, leaves) for leaf in range(leaves))
    return GeneratedGraph(edges, np.ones(leaves + 1, dtype=bool), np.vstack([circle(max(leaves, 2))[:leaves], (0, 0)]))


def tree(branching: int, depth: int) -> GeneratedGraph:
    """A full tree. The root's subtrees alternate in label."""
    widths = branching ** np.arange(depth + 1)
    level = np.repeat(np.arange(depth + 1), widths)
    across = np.concatenate([(np.arange(width) + 0.5) / width for width in widths])
    positive = (level == 0) | ((across * branching).astype(int) % 2 == 0)
    if widths[-1] <= 16:
        positions = np.column_stack([1.6 * across, -level / depth])
    else:  # Too many leaves for one row.
        positions = level[:, None] * np.column_stack([np.sin(2 * np.pi * across), np.cos(2 * np.pi * across)])
    return GeneratedGraph(
        edge_array(((child - 1) // branching, child) for child in range(1, len(level))), positive, positions
    )


def grid(rows: int, columns: int) -> GeneratedGraph:
    """A square lattice whose left and right halves have opposite labels."""
    row, column = np.divmod(np.arange(rows * columns), columns)
    across = [(node, node + 1) for node in np.flatnonzero(column < columns - 1).tolist()]
    down = [(node, node + columns) for node in np.flatnonzero(row < rows - 1).tolist()]
    return GeneratedGraph(
        edge_array(across + down), column < columns / 2, np.column_stack([column, -row]).astype(float)
    )


def complete_bipartite(left: int, right: int, classes_by: str) -> GeneratedGraph:
    """Two sides, with an edge between every pair across them and none within a side."""
    on_left = np.arange(left + right) < left
    positive = on_left if classes_by == "sides" else np.concatenate([first_half(left), first_half(right)])
    heights = np.concatenate([(count - 1) / 2 - np.arange(count) for count in (left, right)])
    positions = np.column_stack([np.where(on_left, 0.0, max(left, right)), heights])
    return GeneratedGraph(edge_array((i, left + j) for i, j in np.ndindex(left, right)), positive, positions)
