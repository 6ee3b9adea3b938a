"""Worst cases over all orders, which both brute force and the search must find."""

# A built-in graph, its settings, its cut, the most mistakes and the largest degree sum.
WORST_CASES = [
    ("clique", {"positives": 6, "negatives": 0}, 0, 1, 0),
    ("clique", {"positives": 4, "negatives": 4}, 16, 8, 56),
    ("clique", {"positives": 3, "negatives": 7}, 21, 7, 42),
    ("separate-cliques", {"size": 5}, 0, 2, 0),
    ("joined-cliques", {"size": 5}, 1, 3, 4),
    ("star", {"leaves": 9}, 0, 9, 0),
    ("path", {"nodes": 10}, 1, 6, 4),
    ("cycle", {"nodes": 12}, 2, 8, 8),
    ("grid", {"rows": 4, "columns": 4}, 4, 8, 12),
]
