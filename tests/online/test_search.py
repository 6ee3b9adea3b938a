from concurrent.futures import CancelledError
from fractions import Fraction
from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphtron import Graph, InputError, generate, run
from graphtron.graphs.labels import labeling
from graphtron.online.search import GOALS, best_order, replay, search, stages, worst_order
from graphtron.online.search.annealing import anneal
from graphtron.online.search.goals import Goal, Searched, StopSearch
from graphtron.online.search.limits import quick_limit
from graphtron.online.search.remainder import Remainder
from graphtron.online.search.solver import solve
from tests.support.known_values import WORST_CASES
from tests.support.reference import as_graph, literal_graphtron, problems

every_goal = pytest.mark.parametrize("goal", GOALS.values(), ids=GOALS)


def brute_force(a, y, asked=()):
    """Each goal's optimum over all orders that begin with `asked`."""
    whole = [[int(weight * 10) for weight in row] for row in a]
    outcomes = set()
    for rest in permutations(node for node in range(len(y)) if y[node] and node not in asked):
        steps, memory = literal_graphtron(whole, y, (*asked, *rest))
        outcomes.add((len(memory), Fraction(steps[-1][2], 10) if steps else 0))
    return {
        goal: (max if goal.worst else min)(outcome[not goal.counts] for outcome in outcomes) for goal in GOALS.values()
    }


def signs(graph, y):
    return labeling(graph, [label or None for label in y])


def assert_replays(found):
    graph, labels = found.trace.graph, found.trace.labels
    again = run(graph, labels, found.order)
    assert (again.mistakes, again.degree_sum) == (found.mistakes, found.degree_sum)
    assert sorted(again.order) == np.flatnonzero(labels.signs).tolist()
    assert found.lower_bound <= found.value <= found.upper_bound


@pytest.mark.slow
@settings(max_examples=60)
@given(problems(labels=(1, -1, 1, -1, 0), largest=6), st.integers(0, 2), st.sampled_from([1.0, 1e-12, 3e7]))
def test_the_search_equals_brute_force_from_any_start(problem, steps, scale):
    a, y, order = problem
    graph, asked = as_graph(a, scale), [node for node in order if y[node]][:steps]
    for goal, expected in brute_force(a, y, asked).items():
        found = search(graph, signs(graph, y), goal, asked=asked)
        assert found.optimal and found.order[: len(asked)] == tuple(asked)
        assert found.value / (1 if goal.counts else scale) == pytest.approx(float(expected))
        assert_replays(found)
        start = run(graph, found.trace.labels, asked)
        limit = goal.value(start) + quick_limit(Remainder.after(start), goal)
        assert goal.sign * (limit - found.value) >= -1e-9 * found.value


@pytest.mark.slow
@every_goal
@pytest.mark.parametrize("weights", ["plain", "tenths", "real", "real ties"])
def test_the_solver_and_the_quick_limit_agree_with_the_subset_search(goal, weights):
    for seed in range(4):
        rng = np.random.default_rng(seed)
        pool = {"plain": [1], "tenths": [0.1, 0.2, 0.3, 1], "real": rng.random(50), "real ties": [1, np.pi, 1 + np.pi]}
        graph = Graph.from_scipy(np.triu((rng.random((9, 9)) < 0.45) * rng.choice(pool[weights], (9, 9)), 1))
        labels = signs(graph, rng.choice([1, -1], 9))
        start = run(graph, labels, range(seed % 3))
        rest, base = Remainder.after(start), goal.value(start)
        exact = search(graph, labels, goal, asked=range(seed % 3)).value
        limit, listed = quick_limit(rest, goal), goal.value(run(graph, labels))
        assert goal.sign * (base + limit - exact) >= -1e-9

        order, proved = solve(rest, goal, listed - base, limit, 60, 0, lambda done: None)
        whole = np.arange(9) if order is None else np.concatenate([start.order, rest.nodes[order]])
        assert goal.value(replay(graph, labels, whole)) == pytest.approx(exact)
        assert base + proved == pytest.approx(exact)


@pytest.mark.slow
@every_goal
def test_annealing_alone_reaches_the_optimum(goal):
    graph = generate("erdos-renyi", nodes=14, degree=4, weights="random", noise=0.2, seed=3)
    labels = labeling(graph, "label")
    start = run(graph, labels, [0, 1])
    rest, exact = Remainder.after(start), search(graph, labels, goal, asked=[0, 1]).value
    room = abs(exact - goal.value(run(graph, labels)))
    assert room > 0
    order = anneal(rest, goal, np.arange(12), room, 30, 0, lambda done: None)
    assert goal.value(run(graph, labels, [0, 1, *rest.nodes[order]])) == pytest.approx(exact)


@pytest.mark.parametrize(
    ("name", "shape", "cut", "mistakes", "degree_sum"),
    [*WORST_CASES, ("karate", {}, 11, 22, None)],
)
def test_known_worst_cases(name, shape, cut, mistakes, degree_sum):
    graph = generate(name, **shape)
    for measure, expected in (("mistakes", mistakes), ("degree-sum", degree_sum)):
        if expected is not None:
            found = worst_order(graph, maximise=measure, seconds=120)
            assert (found.trace.cut, found.value, found.optimal, found.upper_bound) == (cut, expected, True, expected)
            assert_replays(found)


def test_twins_keep_large_cliques_exact():
    found = worst_order(generate("clique", positives=40, negatives=90), seconds=0)
    assert (found.mistakes, found.optimal) == (2 * 40 + 1, True)


def test_a_vote_within_a_billionth_of_a_tie_is_a_mistake():
    for excess, expected in ((1e-10, 3), (1e-8, 2)):
        graph = Graph.from_scipy([[0, 5, 1 + excess], [5, 0, 1], [1 + excess, 1, 0]])
        assert worst_order(graph, [1, -1, 1], asked=[0, 1]).mistakes == expected
        rest = Remainder.after(run(graph, [1, -1, 1], [0]))
        assert solve(rest, GOALS["most-mistakes"], 1, 2, 60, 0, lambda done: None)[1] == expected - 1


def test_following_the_hints_reaches_the_optimum():
    graph = Graph.from_networkx(nx.relabel_nodes(nx.petersen_graph(), dict(enumerate("abcdefghij"))))
    labels = dict(zip("abcdefghi", [1, 1, -1, 1, -1, -1, 1, -1, 1], strict=True))
    for find in (worst_order, best_order):
        asked = []
        while (hint := find(graph, labels, asked=asked).hint) is not None:
            asked.append(hint)
        assert len(asked) == 9 and run(graph, labels, asked).mistakes == find(graph, labels).mistakes


@every_goal
def test_without_time_the_true_optimum_lies_within_the_bounds(goal, monkeypatch):
    graph = generate("small-world", nodes=14, noise=0.2, weights="random")
    exact = search(graph, labeling(graph, "label"), goal)
    monkeypatch.setattr(stages, "solve_small_components", lambda rest, *_: rest.nodes[:0])
    rough = search(graph, labeling(graph, "label"), goal, seconds=0)
    assert rough.lower_bound - 1e-9 <= exact.value <= rough.upper_bound + 1e-9
    assert not rough.optimal and "not proved" in repr(rough)


def test_a_large_graph_gets_a_heuristic_order_that_beats_random_ones():
    graph = generate("planted-partition", nodes=1500)
    random = [run(graph, order="random", seed=seed).mistakes for seed in range(10)]
    worst, best = worst_order(graph, seconds=0.3), best_order(graph, seconds=0.3)
    assert best.lower_bound < best.mistakes < min(random) < max(random) < worst.mistakes < worst.upper_bound
    assert not worst.optimal and not best.optimal
    assert_replays(worst), assert_replays(best)


def test_cancel_reaches_the_solver():
    def cancel(done):
        raise CancelledError

    rest = Remainder.after(run(generate("planted-partition", nodes=200, mixing=0.5), order=[]))
    with pytest.raises(CancelledError):
        solve(rest, GOALS["most-mistakes"], 0, 200, 3_600, 0, cancel)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"maximise": "ties"}, 'no measure called "ties"'),
        ({"seconds": "nan"}, 'seconds is "nan"'),
        ({"asked": [0, 0]}, "repeats 0"),
        ({"asked": [99]}, "not a node"),
    ],
)
def test_bad_arguments(options, cause):
    with pytest.raises(InputError, match=cause):
        worst_order(generate("path"), **options)


@pytest.mark.slow
@pytest.mark.parametrize("goal", GOALS.values())
def test_a_search_that_continues_is_at_least_as_good_and_keeps_its_proof(goal):
    graph = generate("planted-partition", nodes=70, degree=4)
    labels = labeling(graph, "label")
    first = search(graph, labels, goal, 1)
    again = search(graph, labels, goal, 0, start=Searched(first.trace.order, first.limit))
    assert goal.sign * again.value >= goal.sign * first.value
    assert goal.sign * again.limit <= goal.sign * first.limit


@pytest.mark.slow
@pytest.mark.parametrize("reports", [0, 3, 30])
def test_a_search_that_is_told_to_stop_gives_a_whole_order(reports):
    graph, heard = generate("planted-partition", nodes=300, degree=8), []

    def progress(done):
        heard.append(done)
        if len(heard) > reports:
            raise StopSearch

    found = search(graph, labeling(graph, "label"), Goal("mistakes", True), 3600, progress=progress)
    assert sorted(found.order) == list(range(300)) and len(heard) < reports + 4
    assert run(graph, order="adversary").mistakes <= run(graph, order=found.order).mistakes == found.mistakes
