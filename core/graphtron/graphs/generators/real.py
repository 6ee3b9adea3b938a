"""Real data that ships inside networkx and scikit-learn."""

import numpy as np

from graphtron.errors import InputError
from graphtron.graphs.generators.generated_graph import GeneratedGraph, edge_array
from graphtron.graphs.generators.points import NEIGHBOURS, nearest_neighbour_edges
from graphtron.settings import Choice

_DIGITS = {str(digit): str(digit) for digit in range(10)}
KARATE = (
    Choice(
        "friendships",
        "Friendships",
        "equal",
        "Zachary also counted the settings in which each pair met.",
        {"equal": "All weigh 1", "counted": "Weighted by Zachary's counts"},
    ),
)
DIGITS = (
    Choice("digit", "Digit", "3", "One class.", _DIGITS),
    Choice("against", "Against", "8", "The other class.", _DIGITS | {"rest": "All other digits"}),
    NEIGHBOURS,
)
CANCER = (NEIGHBOURS,)

KARATE_CREDIT = "Data: W. W. Zachary (1977), through networkx."
DIGITS_CREDIT = "Data: E. Alpaydin and C. Kaynak (1998), UCI Machine Learning Repository, through scikit-learn."
CANCER_CREDIT = (
    "Data: W. H. Wolberg, W. N. Street and O. L. Mangasarian (1995), UCI Machine Learning Repository, "
    "through scikit-learn."
)


def karate(friendships: str) -> GeneratedGraph:
    """Friendships in a karate club that split in two. The label is the side that each member joined."""
    import networkx as nx

    club = nx.karate_club_graph()
    edges = edge_array(club.edges)
    counts = np.array([club.edges[ends]["weight"] for ends in edges.tolist()], dtype=float)
    positive = np.array([side == "Mr. Hi" for _, side in club.nodes(data="club")])
    return GeneratedGraph(
        edges, positive, weights=counts if friendships == "counted" else None, classes=("Mr. Hi", "Officer")
    )


def digits(digit: str, against: str, neighbours: int) -> GeneratedGraph:
    """Scans of handwritten digits, 8 × 8 pixels each, joined to the scans most like them."""
    from sklearn.datasets import load_digits

    if digit == against:
        raise InputError(f"digit and against are both {digit}. Choose two different digits.")
    pixels, written = load_digits(return_X_y=True)
    positive = written == int(digit)
    keep = np.ones_like(positive) if against == "rest" else positive | (written == int(against))
    names = (f"digit {digit}", "other digits" if against == "rest" else f"digit {against}")
    return GeneratedGraph(nearest_neighbour_edges(pixels[keep], neighbours), positive[keep], classes=names)


def breast_cancer(neighbours: int) -> GeneratedGraph:
    """Tumour samples, joined to those most like them in 30 standardised measurements of cell nuclei."""
    from sklearn.datasets import load_breast_cancer

    measurements, benign = load_breast_cancer(return_X_y=True)
    standardised = (measurements - measurements.mean(axis=0)) / measurements.std(axis=0)
    return GeneratedGraph(
        nearest_neighbour_edges(standardised, neighbours), benign == 1, classes=("benign", "malignant")
    )
