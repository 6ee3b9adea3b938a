from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from graphtron import Graph, InputError, generate, run

PATH = generate("path", nodes=4)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(0, 3))), st.booleans())
def test_the_rule_for_repeats(arcs, weighted):
    multigraph = nx.MultiDiGraph()
    multigraph.add_nodes_from(range(5))
    multigraph.add_weighted_edges_from(arcs)
    totals = Counter()
    for source, target, weight in arcs:
        totals[source, target] = totals[source, target] + weight if weighted else 1
    expected = [[max(totals[i, j], totals[j, i]) * (i != j) for j in range(5)] for i in range(5)]

    graph = Graph.from_networkx(multigraph, weight="weight" if weighted else None)
    assert graph.adjacency.toarray().tolist() == expected
    assert graph.edge_count == np.count_nonzero(expected) // 2
    assert bool(graph.notes) == (graph.edge_count < len(arcs))


def test_names_of_any_kind_survive():
    graph = Graph.from_networkx(nx.Graph([((0, 1), "7"), ("7", 7)]))
    trace = run(graph, {(0, 1): 1, "7": -1, 7: 1}, order=[7, (0, 1), "7"])
    assert trace.mistake_nodes == (7, (0, 1), "7")


def test_a_graph_is_immutable_and_leaves_its_input_alone():
    matrix = sparse.csr_array([[5.0, 1.0], [1.0, 0.0]])
    graph = Graph.from_scipy(matrix)
    assert matrix[0, 0] == 5
    matrix.data[:] = 9
    assert graph.adjacency.toarray().tolist() == [[0, 1], [1, 0]]
    with pytest.raises(ValueError, match="read-only"):
        graph.adjacency.data[0] = 2
    with pytest.raises(AttributeError):
        graph.nodes = (1, 2)
    with pytest.raises(TypeError):
        graph.attributes["label"] = (1, 1)


def test_a_symmetric_matrix_needs_no_note():
    assert Graph.from_scipy([[0, 2], [2, 0]]).notes == ()


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        ([[0, -1], [-1, 0]], "weight -1"),
        ([[0, np.nan], [1, 0]], "nan"),
        ([[0, 1]], "square"),
        (np.zeros((0, 0)), "no nodes"),
    ],
)
def test_bad_matrices(matrix, cause):
    with pytest.raises(InputError, match=cause):
        Graph.from_scipy(matrix)


@pytest.mark.parametrize(
    ("labels", "positive", "signs"),
    [
        (np.array([1.0, -1.0, np.nan, np.nan]), None, [1, -1, 0, 0]),
        ({0: 1, 3: -1}, None, [1, 0, 0, -1]),
        (pd.Series([-1, 1], index=[3, 0]), None, [1, 0, 0, -1]),
        ([0, 1, 1, 0], 1, [-1, 1, 1, -1]),
        ([1, -1, 1, 1], -1, [-1, 1, -1, -1]),
        ([True, False, None, True], None, [1, -1, 0, 1]),
        (np.array([True, False, False, True]), None, [1, -1, -1, 1]),
        (["no", "yes", "", " yes "], None, [-1, 1, 0, 1]),
        (["2", "10", "10.0", "+10"], None, [-1, 1, 1, 1]),
        (["a", "b", "c", None], "b", [-1, 1, -1, 0]),
        (["-1", "-1", "-1", "-1"], None, [-1, -1, -1, -1]),
        (["a", "a", "a", "a"], None, [1, 1, 1, 1]),
    ],
)
def test_labels_in_every_form(labels, positive, signs):
    assert run(PATH, labels, positive=positive).labels.signs.tolist() == signs


@pytest.mark.parametrize(
    ("labels", "positive", "cause"),
    [
        ([0, 1, 1, 0], None, "0 could be a class"),
        (list("abab"), "z", 'No node has the class "z"'),
        ([1, -1], None, "each of 4 nodes"),
        ({"0": 1}, None, "'0', which is not a node"),
        ("club", None, 'no column "club"'),
    ],
)
def test_unclear_labels_are_refused(labels, positive, cause):
    with pytest.raises(InputError, match=cause):
        run(PATH, labels, positive=positive)


def test_doubtful_classes_are_noted():
    notes = " ".join(run(PATH, ["red", "RED", "NA", "red"], positive="red").labels.notes)
    assert '"NA" is read as a class' in notes
    assert '"RED" and "red" are read as different classes' in notes


def test_neighbours_and_index_go_by_name():
    network = nx.les_miserables_graph()
    graph = Graph.from_networkx(network)
    for position, node in enumerate(network):
        assert graph.index(node) == position
        assert graph.neighbours(node) == {other: edge["weight"] for other, edge in network[node].items()}
    with pytest.raises(InputError, match='"Nobody" is not a node'):
        graph.neighbours("Nobody")
