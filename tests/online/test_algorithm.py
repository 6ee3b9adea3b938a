import math
import pickle
from dataclasses import FrozenInstanceError
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphtron import Graph, Outcome, generate, loops, run
from graphtron.online import ORDERS
from tests.support.known_values import WORST_CASES
from tests.support.reference import as_graph, literal_cut, literal_graphtron, problems


@given(problems(labels=(1, -1, 1, -1, 0)))
def test_run_agrees_with_algorithm_1_in_exact_fractions(problem):
    a, y, order = problem
    asked = [i for i in order if y[i]]
    steps, memory = literal_graphtron(a, y, asked)
    trace = run(as_graph(a), [label or None for label in y], order)

    assert [step.node for step in trace] == asked
    assert list(trace.mistake_nodes) == memory
    assert trace.cut == pytest.approx(literal_cut(a, y))
    for step, (vote, mistake, degree_sum) in zip(trace, steps, strict=True):
        assert (step.vote, step.degree_sum) == pytest.approx((vote, degree_sum))
        assert (step.prediction, step.truth) == (np.sign(vote), y[step.node])
        assert step.outcome == (Outcome.TIE if vote == 0 else Outcome.WRONG if mistake else Outcome.CORRECT)
    assert trace.unlabelled == {i: np.sign(sum(a[i][j] * y[j] for j in memory)) for i in order if not y[i]}


@given(problems())
def test_state_and_voters_are_those_of_a_run_stopped_there(problem):
    a, y, order = problem
    trace = run(as_graph(a), y, order)
    for number in range(len(order) + 1):
        steps, memory = literal_graphtron(a, y, order[:number])
        state = trace.state(number)
        assert (list(state.asked), list(state.mistake_nodes)) == (order[:number], memory)
        assert state.ties == sum(vote == 0 for vote, _, _ in steps)
        assert state.degree_sum == pytest.approx(steps[-1][2] if steps else 0)
        if number < len(order):
            i = order[number]
            assert set(trace.voters(number + 1)) == {(j, y[j], float(a[i][j])) for j in memory if a[i][j]}


@given(problems())
def test_the_lemma_holds_and_the_slack_splits_into_its_two_causes(problem):
    a, y, order = problem
    trace = run(as_graph(a), y, order)
    memory = trace.mistake_nodes
    cut_inside = literal_cut(a, y, memory)
    same_inside = sum(a[i][j] for i, j in combinations(memory, 2)) - cut_inside

    assert (trace.slacks >= 0).all()
    assert cut_inside >= same_inside
    assert trace.slack == pytest.approx(4 * (literal_cut(a, y) - cut_inside) + 2 * (cut_inside - same_inside))
    assert trace.slack == pytest.approx(trace.bound - trace.degree_sum, abs=1e-9)


@given(problems(), st.sampled_from([1e-30, 1e-9, 3.7, 1e30]))
def test_rescaling_the_weights_changes_no_outcome(problem, scale):
    a, y, order = problem
    assert list(run(as_graph(a, scale), y, order).outcomes) == list(run(as_graph(a), y, order).outcomes)


@pytest.mark.parametrize(("against", "outcome"), [(0.3, Outcome.TIE), (0.3 - 1e-8, Outcome.CORRECT)])
def test_rounding_error_is_a_tie_but_a_narrow_margin_is_not(against, outcome):
    star = nx.Graph([("a", "hub", {"weight": 0.1}), ("b", "hub", {"weight": 0.2}), ("c", "hub", {"weight": against})])
    trace = run(Graph.from_networkx(star), {"a": 1, "b": 1, "c": -1, "hub": 1}, ["a", "b", "c", "hub"])
    assert trace.step(4).outcome == outcome


@pytest.mark.slow
def test_compiled_loops_give_what_plain_python_gives(monkeypatch):
    graph = generate("planted-partition", nodes=300, degree=3, weights="random", noise=0.1)

    def results():
        traces = [run(graph, order=order) for order in ORDERS]
        return [(trace.order.tolist(), trace.votes.tolist(), trace.cut) for trace in traces]

    plain = results()
    monkeypatch.setattr(loops, "WORTH_COMPILING", 0)
    assert results() == plain


def worst_case(graph):
    """The most mistakes and the largest degree sum, over every set M that some order can reach."""
    y = graph.attributes["label"]
    a = graph.adjacency.toarray().tolist()
    reached, pending = {frozenset(): []}, [[]]
    while pending:
        memory = pending.pop()
        for i in set(range(len(y))) - set(memory):
            if y[i] * sum(a[i][j] * y[j] for j in memory) <= 0 and frozenset([*memory, i]) not in reached:
                reached[frozenset([*memory, i])] = [*memory, i]
                pending.append([*memory, i])
    traces = [run(graph, order=order) for order in reached.values()]
    return traces[0].cut, max(trace.mistakes for trace in traces), max(trace.degree_sum for trace in traces)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "settings", "cut", "most_mistakes", "largest_degree_sum"), WORST_CASES)
def test_known_worst_cases(name, settings, cut, most_mistakes, largest_degree_sum):
    assert worst_case(generate(name, **settings)) == (cut, most_mistakes, largest_degree_sum)


def test_on_a_clique_every_order_obeys_the_papers_count_bound():
    graph = generate("clique", positives=2, negatives=3)
    for order in permutations(range(5)):
        trace = run(graph, order=order)
        assert trace.degree_sum == math.perm(trace.mistakes, 2) <= trace.bound


@pytest.mark.parametrize("size", [2, 5, 20])
def test_two_joined_cliques_in_listed_order_reach_the_bound(size):
    trace = run(generate("joined-cliques", size=size))
    assert (trace.mistakes, trace.degree_sum, trace.bound, trace.slack) == (3, 4, 4, 0)


def test_karate_in_node_order():
    club = nx.karate_club_graph()
    for trace in (run(Graph.from_networkx(club, weight=None), "club"), run(generate("karate"))):
        assert trace.mistake_nodes == (0, 9, 14, 15, 16, 18, 20, 22, 23, 24, 26, 28, 30)
        assert (trace.cut, trace.bound, trace.degree_sum) == (11, 44, 0)
    assert run(Graph.from_networkx(club), "club").cut == run(generate("karate", friendships="counted")).cut == 25


def test_a_trace_cannot_be_changed_and_does_not_alias_its_input():
    labels, order = np.array([1, -1, 1], dtype=np.int8), np.array([2, 1, 0])
    trace = run(generate("path", nodes=3), labels, order)
    labels[:], order[:] = 1, 0
    assert (trace.order.tolist(), trace.labels.signs.tolist()) == ([2, 1, 0], [1, -1, 1])
    with pytest.raises(FrozenInstanceError):
        trace.cut = 0
    for array in (trace.order, trace.votes, trace.outcomes, trace.degree_sums, trace.labels.signs):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    assert list(pickle.loads(pickle.dumps(trace))) == list(trace)


@pytest.mark.parametrize("number", [0, -1, 4])
def test_steps_count_from_one(number):
    with pytest.raises(IndexError, match="outside 1 to 3"):
        run(generate("path", nodes=3)).step(number)
