"""Each baseline against networkx or a dense formula, and each search against sorting all pairs."""

from itertools import permutations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphtron import predict_links
from graphtron.completion import Options, complete, split
from graphtron.completion.ranking import LinkGraph, baselines, search
from graphtron.completion.ranking.baselines import BASELINES
from graphtron.completion.ranking.paths import thinned, walk_counts

KARATE = nx.Graph(nx.karate_club_graph().edges)


def weighted(graph, seed=0):
    rng = np.random.default_rng(seed)
    nx.set_edge_attributes(graph, {edge: rng.uniform(1, 9) for edge in graph.edges}, "weight")
    return graph


def scores(graph, method, pairs):
    found = {(u, v): score for u, v, score in predict_links(graph, method, candidates=pairs).links()}
    return [found[pair] for pair in pairs]


def unit_weights(graph):
    matrix = nx.to_numpy_array(graph)
    return matrix / matrix[matrix > 0].mean()


@pytest.mark.parametrize(
    ("method", "theirs"),
    [
        ("common-neighbours", lambda g, pairs: [(u, v, len(nx.common_neighbors(g, u, v))) for u, v in pairs]),
        ("jaccard", nx.jaccard_coefficient),
        ("adamic-adar", nx.adamic_adar_index),
        ("resource-allocation", nx.resource_allocation_index),
        ("preferential-attachment", nx.preferential_attachment),
    ],
)
def test_a_local_index_equals_networkx(method, theirs):
    graph = nx.disjoint_union(KARATE, nx.empty_graph(2))
    pairs = list(nx.non_edges(graph))
    assert scores(graph, method, pairs) == pytest.approx([score for _, _, score in theirs(graph, pairs)])


@pytest.mark.parametrize("directed", [False, True])
def test_with_weights_and_arcs_each_equals_its_dense_formula(directed):
    graph = weighted(nx.gnp_random_graph(40, 0.08, seed=3, directed=directed))
    a, pairs = unit_weights(graph), list(nx.non_edges(graph))
    out, into, degrees = a.sum(1), a.sum(0), (a + a.T > 0).sum(1)
    beta = 0.5 / np.linalg.eigvalsh(np.maximum(a, a.T))[-1]
    walk = np.array([list(nx.pagerank(graph, personalization={u: 1}, tol=1e-13, max_iter=999).values()) for u in graph])
    if directed:
        left, values, right = np.linalg.svd(a)
        rebuilt = left[:, :5] * values[:5] @ right[:5]
    else:
        values, vectors = np.linalg.eigh(a)
        rebuilt = vectors[:, -5:] * values[-5:] @ vectors[:, -5:].T
    expected = {
        "common-neighbours": a @ a,
        "jaccard": a @ a / (np.add.outer((a**2).sum(1), (a**2).sum(0)) - a @ a).clip(1e-9),
        "adamic-adar": a / np.log(degrees.clip(2)) @ a,
        "resource-allocation": a / out.clip(1e-9) @ a,
        "preferential-attachment": np.outer(out, into),
        "katz": np.linalg.inv(np.eye(40) - beta * a),
        "pagerank": walk if directed else walk + walk.T,
        "spectral": rebuilt,
    }
    for method in BASELINES:
        assert scores(graph, method, pairs) == pytest.approx([expected[method][p] for p in pairs], abs=1e-6), method


def test_a_two_mode_graph_counts_three_steps_and_links_only_across():
    graph = nx.davis_southern_women_graph()
    women, events = graph.graph["top"], graph.graph["bottom"]
    b = nx.bipartite.biadjacency_matrix(graph, women, events).toarray()
    expected = b / b.sum(0) @ b.T / b.sum(1) @ b
    found = {(u, v): score for u, v, score in predict_links(graph, "resource-allocation", top=999).links()}
    assert found == pytest.approx(
        {(u, v): expected[i, j] for (i, u), (j, v) in product(enumerate(women), enumerate(events)) if not b[i, j]}
    )


def test_the_sparse_eigenvectors_rebuild_the_same_matrix():
    graph = nx.planted_partition_graph(3, 170, 0.05, 0.005, seed=0)
    values, vectors = np.linalg.eigh(nx.to_numpy_array(graph))
    expected, pairs = vectors[:, -16:] * values[-16:] @ vectors[:, -16:].T, list(nx.non_edges(graph))[::500]
    assert scores(graph, "spectral", pairs) == pytest.approx([expected[pair] for pair in pairs], abs=1e-6)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.sampled_from(list(BASELINES)), st.sampled_from([1, 7, 500]), st.integers(0, 2))
def test_the_list_is_the_best_of_all_open_pairs(seed, method, top, kind):
    made = nx.gnm_random_graph(18, 30, seed, kind == 1) if kind < 2 else nx.bipartite.gnmk_random_graph(8, 9, 25, seed)
    graph = weighted(made, seed) if seed % 2 else made
    pairs = [
        (u, v)
        for u, v in permutations(graph, 2)
        if not graph.has_edge(u, v) and (kind == 1 or u < v) and (kind < 2 or u < 8 <= v)
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_BLOCK", 50)
        found = predict_links(graph, method, top=top, answers={pairs[0]: False}, missing=None).links()
    every = dict(zip(pairs[1:], scores(graph, method, pairs[1:]), strict=True))
    assert [score for _, _, score in found] == pytest.approx(sorted(every.values(), reverse=True)[:top], abs=1e-9)
    assert [every.pop((u, v)) for u, v, _ in found] == pytest.approx([score for _, _, score in found], abs=1e-9)


@pytest.mark.parametrize("method", BASELINES)
def test_a_graph_past_the_limits_gets_the_same_top_and_a_note(method, monkeypatch):
    graph = weighted(nx.powerlaw_cluster_graph(150, 3, 0.5, seed=1))
    exact = predict_links(graph, method, top=10, missing=None)
    monkeypatch.setattr(baselines, "MOST_SEARCHED_NODES", 100)
    monkeypatch.setattr(baselines, "MOST_WALKS", 8000)
    monkeypatch.setattr(baselines, "_THIN_WALKS", 6000)
    found = predict_links(graph, method, top=10, missing=None)
    assert "shortlist" in " ".join(found.notes) and not exact.notes
    if method in ("katz", "pagerank"):
        assert "three steps" in found.notes[0]
        assert len({link[:2] for link in found.links()} & {link[:2] for link in exact.links()}) >= 7
    else:
        assert found.scores == pytest.approx(exact.scores, rel=1e-3)


def test_the_walks_through_a_hub_are_sampled():
    joined = LinkGraph.of(nx.star_graph(3000)).neighbours
    assert walk_counts([joined, joined]).sum() == 3000**2 + 3000
    assert 50_000 < walk_counts(thinned([joined, joined], 100_000)).sum() <= 100_000


def test_a_partly_known_graph_is_scored_by_its_known_edges():
    problem, _ = split(KARATE, 0.7, "pairs")
    result, known = complete(problem, "adamic-adar", Options(decoding="free")), nx.from_numpy_array(problem.edges)
    expected = list(nx.adamic_adar_index(known, np.argwhere(problem.unknown).tolist()))
    assert result.scores[problem.unknown] == pytest.approx([score for _, _, score in expected], abs=1e-6)
    assert result.predicted[problem.unknown].tolist() == [score > 0 for _, _, score in expected]
    assert "can only guess" in complete(split(KARATE)[0], "adamic-adar").notes[-1] and not result.notes
