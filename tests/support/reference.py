"""Algorithm 1 to the letter, in exact fractions, sharing no code with the library."""

from fractions import Fraction
from itertools import combinations

import numpy as np
from hypothesis import strategies as st

from graphtron import Graph


def literal_graphtron(a, y, order):
    """Returns each step's (vote, is a mistake, degree sum), and M."""
    memory, steps = [], []
    for i in order:
        vote = sum(a[i][j] * y[j] for j in memory)
        mistake = (vote > 0) - (vote < 0) != y[i]
        if mistake:
            memory.append(i)
        steps.append((vote, mistake, sum(a[j][k] for j in memory for k in memory)))
    return steps, memory


def literal_cut(a, y, nodes=None):
    return sum(a[i][j] for i, j in combinations(range(len(y)) if nodes is None else nodes, 2) if y[i] * y[j] < 0)


def as_graph(a, scale=1.0):
    return Graph.from_scipy(np.array(a, dtype=float) * scale)


@st.composite
def problems(draw, labels=(1, -1), largest=9):
    """Weights in tenths, which floats cannot hold exactly and which often tie."""
    size = draw(st.integers(1, largest))
    a = [[Fraction(0)] * size for _ in range(size)]
    for i, j in combinations(range(size), 2):
        a[i][j] = a[j][i] = Fraction(draw(st.sampled_from([0, 0, 1, 2, 3, 7, 10])), 10)
    y = draw(st.lists(st.sampled_from(labels), min_size=size, max_size=size))
    return a, y, draw(st.permutations(range(size)))
