import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from graphtron import InputError, generate, run
from graphtron.graphs.labels import labeling
from graphtron.online import ORDERS
from graphtron.online.what_if import WhatIf
from tests.support.reference import as_graph, problems


@pytest.mark.slow
@given(problems(labels=(1, -1, None)))
def test_every_order_asks_each_labelled_node_once(problem):
    a, y, _ = problem
    for name in ORDERS:
        assert sorted(run(as_graph(a), y, name).order) == [i for i, label in enumerate(y) if label]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("name", "search"), [("breadth-first", nx.bfs_tree), ("depth-first", nx.dfs_tree)])
def test_searches_match_networkx_one_component_after_another(name, search, seed):
    graph = generate("erdos-renyi", degree=2, seed=seed)
    reference = nx.Graph(graph.adjacency.toarray())
    roots = sorted(map(min, nx.connected_components(reference)))
    assert run(graph, order=name).order.tolist() == [node for root in roots for node in search(reference, root)]


def test_degree_and_boundary_orders():
    club, graph = nx.karate_club_graph(), generate("karate", friendships="counted")
    side = nx.get_node_attributes(club, "club")
    keys = {
        "degree-up": lambda node: club.degree(node, "weight"),
        "degree-down": lambda node: -club.degree(node, "weight"),
        "boundary-first": lambda node: -nx.cut_size(club, [node], [j for j in club if side[j] != side[node]], "weight"),
    }
    for name, key in keys.items():
        assert run(graph, order=name).order.tolist() == sorted(club, key=key)


def test_the_random_order_follows_its_seed():
    first, again, other = (run(generate("karate"), order="random", seed=seed).order.tolist() for seed in (3, 3, 4))
    assert first == again != other


@given(problems())
def test_the_adversary_stops_only_when_no_mistake_is_left(problem):
    a, y, _ = problem
    trace = run(as_graph(a), y, "adversary")
    assert trace.outcomes[: trace.mistakes].all()


@pytest.mark.parametrize(("name", "worst"), [("joined-cliques", 3), ("star", 9), ("clique", 8), ("karate", 22)])
def test_the_adversary_reaches_these_worst_cases(name, worst):
    assert run(generate(name), order="adversary").mistakes == worst


@pytest.mark.parametrize("form", [list, np.array, iter])
@pytest.mark.parametrize(
    ("order", "cause"),
    [([0, 1, 9], "Entry 3 .* 9, which is not a node"), ([-1], "Entry 1 .* -1"), ([2, 0, 2], "Entry 3 .* from entry 1")],
)
def test_a_bad_order_names_the_entry(form, order, cause):
    with pytest.raises(InputError, match=cause):
        run(generate("path", nodes=3), order=form(order))


def test_a_partial_order_asks_only_its_nodes_but_the_cut_is_whole():
    trace = run(generate("clique"), order=[5, 0])
    assert (trace.state(2).asked, trace.cut) == ((5, 0), 16)


def test_what_if_edits_leave_earlier_steps_in_place():
    graph = generate("karate")
    labels = labeling(graph, "label")
    before = WhatIf().run(graph, labels, "adversary").order.tolist()
    edited = WhatIf(flips=(11, 33), asks=((before[20], 6),)).run(graph, labels, "adversary")
    assert edited.order.tolist() == [*before[:5], before[20], *before[5:20], *before[21:]]
    assert np.flatnonzero(edited.labels.signs != labels.signs).tolist() == [11, 33]
