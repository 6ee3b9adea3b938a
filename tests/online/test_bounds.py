import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

from graphtron import Graph, generate, run
from graphtron.online.bounds import count_bound
from graphtron.online.bounds import independence as alpha
from graphtron.online.bounds.slack import split_slack
from graphtron.online.search import worst_order
from tests.support.reference import as_graph, literal_cut, literal_graphtron, problems


@pytest.mark.slow
@settings(max_examples=80)
@given(problems(labels=(1, -1, 1, 0)))
def test_no_order_passes_the_count_bound(problem):
    a, y, _ = problem
    graph, labels = as_graph(a), [label or None for label in y]
    bound, worst = count_bound(graph, labels), worst_order(graph, labels)
    assert worst.optimal
    assert worst.mistakes <= bound.value <= min(np.count_nonzero(y), bound.by_cut_edges, bound.by_turan + 1e-6)


@pytest.mark.parametrize("most_exact", [0, 60])
def test_the_independence_number_is_exact_or_too_large(most_exact, monkeypatch):
    monkeypatch.setattr(alpha, "MOST_NODES_EXACT", most_exact)
    for seed in range(60):
        graph = nx.gnp_random_graph(12, 0.1 + seed / 80, seed)
        expected = max(map(len, nx.find_cliques(nx.complement(graph))))
        found = alpha.independence(Graph.from_networkx(graph).adjacency)
        assert found.alpha == expected if found.exact else found.alpha >= expected and not most_exact


def test_on_a_clique_the_count_bound_is_the_papers():
    for positives, negatives in ((5, 0), (4, 4), (3, 7), (1, 30)):
        bound = count_bound(generate("clique", positives=positives, negatives=negatives))
        assert bound.clique == max(m for m in range(99) if m * (m - 1) <= 4 * positives * negatives)
    assert count_bound(generate("path")).clique is None


@pytest.mark.slow
@given(problems(labels=(1, -1, 1, -1, 0)))
def test_the_slack_splits_exactly(problem):
    a, y, order = problem
    order = [node for node in order if y[node]]
    trace = run(as_graph(a), [label or None for label in y], order)
    split = split_slack(trace)
    steps, memory = literal_graphtron(a, y, order)
    assert sorted(memory) == np.flatnonzero(split.mistaken).tolist()
    assert split.cut_inside == pytest.approx(float(literal_cut(a, y, memory)))
    assert split.from_margins == pytest.approx(float(2 * sum(abs(vote) for vote, wrong, _ in steps if wrong)))
    assert split.from_margins == pytest.approx(2 * (split.cut_inside - split.same_inside))
    assert split.from_unused_cut + split.from_margins == pytest.approx(trace.slack)
