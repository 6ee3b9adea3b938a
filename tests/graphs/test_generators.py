import random

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.datasets import load_breast_cancer
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import scale

from graphtron import Graph, InputError, generate, run
from graphtron.graphs import GENERATORS
from graphtron.graphs.layout import layout
from graphtron.settings import Number

every_generator = pytest.mark.parametrize("name", GENERATORS)


def contents(graph):
    return [part.tolist() for part in graph.edges()], graph.attributes["label"]


@every_generator
def test_a_seed_fixes_the_graph_and_global_state_is_left_alone(name):
    before = random.getstate(), repr(np.random.get_state())  # noqa: NPY002
    first, again, other = (generate(name, noise=0.3, weights="random", seed=seed) for seed in (1, 1, 2))
    assert contents(first) == contents(again) != contents(other)
    assert np.array_equal(layout(first), layout(again))
    assert first.notes == ()
    assert (random.getstate(), repr(np.random.get_state())) == before  # noqa: NPY002


@every_generator
def test_noise_flips_its_share_and_neither_it_nor_weights_change_the_edges(name):
    plain, some, more = (generate(name, noise=noise, weights="random") for noise in (0, 0.2, 0.5))
    flipped = [np.array(graph.attributes["label"]) != plain.attributes["label"] for graph in (some, more)]
    assert abs(flipped[0].sum() - 0.2 * plain.node_count) <= 0.5
    assert flipped[1][flipped[0]].all()
    assert contents(more)[0] == contents(plain)[0]
    assert contents(plain)[0][:2] == contents(generate(name))[0][:2]
    assert len(set(plain.edges()[2])) > 1


@pytest.mark.slow
@every_generator
def test_every_slider_works_at_both_ends(name):
    for setting in GENERATORS[name].settings:
        if isinstance(setting, Number):
            for value in (setting.low, min(setting.high, 300)):
                graph = generate(name, **{setting.key: value})
                trace = run(graph, order="random")
                assert len(trace) == graph.node_count and trace.slack >= 0
                assert np.isfinite(layout(graph)).all() and layout(graph).shape == (graph.node_count, 2)


@pytest.mark.parametrize(
    ("name", "settings", "expected"),
    [
        ("clique", {"positives": 2, "negatives": 5}, nx.complete_graph(7)),
        ("joined-cliques", {"size": 6}, nx.barbell_graph(6, 0)),
        ("separate-cliques", {"sizes": "3, 1, 4"}, nx.disjoint_union_all(map(nx.complete_graph, (3, 1, 4)))),
        ("path", {"nodes": 7}, nx.path_graph(7)),
        ("cycle", {"nodes": 7}, nx.cycle_graph(7)),
        ("star", {"leaves": 7}, nx.star_graph(7)),
        ("tree", {"branching": 3, "depth": 3}, nx.balanced_tree(3, 3)),
        ("grid", {"rows": 3, "columns": 5}, nx.grid_2d_graph(3, 5)),
        ("complete-bipartite", {"left": 2, "right": 5}, nx.complete_bipartite_graph(2, 5)),
        ("small-world", {"nodes": 9, "rewiring": 0}, nx.circulant_graph(9, [1, 2])),
    ],
)
def test_shapes_match_networkx(name, settings, expected):
    assert nx.is_isomorphic(nx.Graph(generate(name, **settings).adjacency), expected)


def test_the_cut_of_joined_cliques_is_their_bridges():
    assert run(generate("joined-cliques", sizes=[4, 6, 3], bridges=7, bridge_weight=0.5)).cut == 2 * 7 * 0.5
    crowded = generate("joined-cliques", size=2, bridges=9)
    assert run(crowded).cut == 4
    assert "room for only 4 bridges" in crowded.notes[0]


def test_the_classes_of_a_complete_bipartite_graph():
    assert run(generate("complete-bipartite", left=3, right=5, classes_by="sides")).cut == 3 * 5
    assert run(generate("complete-bipartite", left=3, right=5)).cut == 2 * 2 + 1 * 3


def test_a_tree_is_cut_only_at_its_root():
    assert run(generate("tree", branching=4, depth=3)).cut == 2


def test_random_models_have_the_density_and_mixing_asked_for():
    for name in ("erdos-renyi", "planted-partition", "geometric"):
        assert generate(name, nodes=5000, degree=8).degrees.mean() == pytest.approx(8, rel=0.04)
    planted = generate("planted-partition", nodes=5000, degree=8, mixing=0.2)
    assert run(planted).cut / planted.edge_count == pytest.approx(0.2, abs=0.01)


def test_geometric_joins_exactly_the_near_points():
    graph = generate("geometric")
    distances, joined = cdist(graph.positions, graph.positions), graph.adjacency.toarray() > 0
    assert distances[joined].max() < distances[~joined & (distances > 0)].min()


def test_nearest_neighbour_graphs_match_scikit_learn():
    moons = generate("two-moons")
    for graph, points in ((moons, moons.positions), (generate("breast-cancer"), scale(load_breast_cancer().data))):
        expected = kneighbors_graph(points, 5).toarray()
        assert np.array_equal(graph.adjacency.toarray(), np.maximum(expected, expected.T))


def test_digits_keep_their_classes():
    labels = generate("digits", digit=0, against="rest").attributes["label"]
    assert (len(labels), labels.count("digit 0")) == (1797, 178)


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("torus", {}, 'no graph called "torus"'),
        ("path", {"size": 3}, 'no setting called "size"'),
        ("path", {"nodes": 2.5}, "whole number from 1 to 20,000"),
        ("path", {"nodes": 10**9}, "whole number from 1 to 20,000"),
        ("path", {"noise": "nan"}, 'noise is "nan"'),
        ("clique", {"positives": 0, "negatives": 0}, "at least one node"),
        ("digits", {"digit": 8}, "two different digits"),
    ],
)
def test_bad_settings(name, settings, cause):
    with pytest.raises(InputError, match=cause):
        generate(name, **settings)


@pytest.mark.slow
@pytest.mark.parametrize("size", [60, 1500])
def test_layout_parts_the_communities(size):
    graph = generate("planted-partition", nodes=size, degree=8, mixing=0.05)
    distances = cdist(*[layout(graph)] * 2) + np.diag([np.inf] * size)
    labels = np.array(graph.attributes["label"])
    assert (labels[distances.argmin(axis=1)] == labels).mean() > 0.9


def test_layout_keeps_components_and_twins_apart():
    parts = [nx.star_graph(250), nx.complete_graph(6), nx.path_graph(3), nx.path_graph(2), nx.empty_graph(30)]
    assert pdist(layout(Graph.from_networkx(nx.disjoint_union_all(parts)))).min() > 0.3
