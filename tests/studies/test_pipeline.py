from dataclasses import replace
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from scipy import stats

from graphtron import Graph, generate, run
from graphtron.errors import InputError
from graphtron.graphs import Arcs, Labeling
from graphtron.graphs.labels import labeling
from graphtron.studies.pipeline import run_pipeline
from graphtron.studies.pipeline import trial as pipeline_trial
from graphtron.studies.pipeline.harm import find_harm
from graphtron.studies.pipeline.inputs import PipelineInput
from graphtron.studies.pipeline.runs import edge_effects
from tests.support.reference import as_graph, literal_cut, literal_graphtron, problems

MOONS = generate("two-moons", nodes=40, weights="random")
SIGNS = labeling(MOONS, "label").signs
NOISE = np.random.default_rng(0).random(40)
COPIES = {
    "same": SIGNS,
    "negated": -SIGNS,
    "words": np.where(SIGNS > 0, "left", "right"),
    "as typed": [("Yes", "yes ", "YES.")[node % 3] if sign > 0 else "no" for node, sign in enumerate(SIGNS)],
    "ticks": ["x" if sign > 0 else None for sign in SIGNS],
    "with gaps": [sign if node % 2 else None for node, sign in enumerate(SIGNS)],
    "finer classes": [f"{sign}/{node % 4}" for node, sign in enumerate(SIGNS)],
    "jittered": SIGNS + NOISE,
    "decimal commas": [f"{value:.3f}".replace(".", ",") for value in SIGNS + NOISE],
    "one slip": np.r_[-SIGNS[:1], SIGNS[1:]],
    "row number": range(40),
}


def moons_with(columns):
    return Graph(Arcs(MOONS.nodes, *MOONS.edges(), {name: list(values) for name, values in columns.items()}))


def exact(graph):
    return [[Fraction(cell).limit_denominator(10**5) for cell in row] for row in graph.adjacency.toarray().tolist()]


def test_completion_is_given_neither_the_label_nor_a_copy(monkeypatch):
    seen, complete = [], pipeline_trial.complete

    def spy(problem, *arguments, **options):
        seen.append(set(problem.attributes))
        return complete(problem, *arguments, **options)

    monkeypatch.setattr(pipeline_trial, "complete", spy)
    fair = {"age": NOISE, "height": MOONS.positions[:, 1], "team": "ab" * 20, "name": [f"n{k}" for k in range(40)]}
    result = run_pipeline(moons_with({"side": SIGNS, **COPIES, **fair}), "side", 1, workers=0)
    assert seen == [set(fair)]
    assert result.subject.withheld == ("side", *COPIES)


def test_edited_labels_do_not_free_their_old_column():
    assert PipelineInput.of(MOONS, Labeling(SIGNS).flipped(range(8))).withheld == ("label",)


def test_a_position_that_is_the_label_is_withheld():
    subject = PipelineInput.of(generate("geometric"), positions=True)
    assert (subject.withheld, list(subject.network.attributes)) == (("label", "x position"), ["y position"])


def test_other_labels_get_the_same_predicted_edges():
    graph = moons_with({"height": MOONS.positions[:, 1]})
    one, other = (run_pipeline(graph, signs, 1, workers=0) for signs in (SIGNS, np.tile([1, -1], 20)))
    assert np.array_equal(one.runs(0).added, other.runs(0).added)


def test_the_listed_order_of_the_nodes_tells_completion_nothing():
    """Nothing tells unobserved nodes apart, and this graph lists one class first."""
    result = run_pipeline(generate("planted-partition"), trials=8, by="nodes", workers=0)
    ends = np.concatenate([result.runs(seed).added.ravel() for seed in result.trials])
    assert 0.35 < np.mean(ends < 30) < 0.65


def test_three_graphs_one_order_and_every_figure():
    result = run_pipeline(MOONS, trials=3, seed=5, positions=True, workers=0)
    frame, y = result.to_frame(by_trial=True), SIGNS.tolist()
    for seed in (5, 6, 7):
        runs, order = result.runs(seed), run(MOONS, order="random", seed=seed).order.tolist()
        observed, completed, true = (trace.graph.adjacency.toarray() for trace in runs.traces.values())
        seen = observed > 0
        assert np.array_equal(observed[seen], true[seen])
        assert np.array_equal(observed[seen], completed[seen])
        assert np.array_equal(np.argwhere(np.triu(completed - observed)), runs.added)
        assert completed[tuple(runs.added.T)] == pytest.approx(observed[seen].mean())
        assert runs.real.tolist() == [true[j, k] > 0 for j, k in runs.added]
        for name, trace in runs.traces.items():
            a, row = exact(trace.graph), frame.loc[name, seed]
            steps, memory = literal_graphtron(a, y, order)
            ties = sum(vote == 0 for vote, _, _ in steps)
            assert (row.mistakes, row.ties, row.penalty) == (len(memory), ties, len(memory) - ties / 2)
            assert (row.bound, row.degree_sum) == pytest.approx((4 * literal_cut(a, y), steps[-1][2]))
            assert result.curves(name)[seed - 5].tolist() == [0, *np.cumsum([step[1] for step in steps])]
    paired = stats.ttest_rel(frame.mistakes["completed"], frame.mistakes["observed"])
    assert result.change("mistakes").interval == pytest.approx(paired.confidence_interval())
    assert result.to_frame().mistakes_std["true"] == pytest.approx(result.summary("true", "mistakes").std)


@given(problems(labels=(1, -1, 1, -1, 0), largest=7))
@settings(max_examples=50)
def test_an_effect_is_the_change_without_that_edge(problem):
    a, y, order = problem
    order, graph = [node for node in order if y[node]], as_graph(a)
    edges, trace = np.column_stack(graph.edges()[:2]), run(graph, Labeling(y), order)
    for (j, k), effect in zip(edges, edge_effects(trace, edges), strict=True):
        without = [list(row) for row in a]
        without[j][k] = without[k][j] = 0
        assert effect == trace.mistakes - len(literal_graphtron(without, y, order)[1])


def test_an_arc_either_way_makes_one_edge(monkeypatch):
    results, complete = [], pipeline_trial.complete
    monkeypatch.setattr(pipeline_trial, "complete", lambda *a, **k: results.append(complete(*a, **k)) or results[-1])
    arcs = Arcs.from_networkx(nx.gnp_random_graph(20, 0.3, seed=1, directed=True), None)
    traces = run_pipeline(Graph(arcs), [1, -1] * 10, 1, arcs=arcs, workers=0).runs(0).traces
    known, predicted = results[0].problem.edges, results[0].predicted
    assert (predicted != predicted.T).any()
    for name, directed in (("observed", known), ("completed", known | predicted)):
        assert sorted(traces[name].graph.degrees) == sorted((directed | directed.T).sum(axis=1))
    with pytest.raises(InputError, match="those that the graph was made from"):
        PipelineInput.of(
            Graph(arcs), [1, -1] * 10, arcs=replace(arcs, sources=arcs.sources[:3], targets=arcs.targets[:3])
        )


@pytest.mark.slow
def test_harm_that_is_found_is_there_when_run_alone():
    graph = generate("planted-partition", nodes=30, mixing=0.0)
    search = find_harm(run_pipeline(graph, trials=4, workers=0), workers=0)
    worst = search.harmful()[0]
    alone = run_pipeline(graph, trials=4, workers=0, **vars(worst.design)).to_frame(by_trial=True).penalty
    assert stats.ttest_rel(alone["completed"], alone["observed"]).confidence_interval().low > 0
    assert worst.change("penalty").mean == (alone["completed"] - alone["observed"]).mean()
    assert (search.to_frame().penalty_effect == "harms").sum() == len(search.harmful())


def test_a_graph_with_nothing_to_learn_says_so():
    result = run_pipeline(generate("clique"), trials=2, workers=0)
    assert result.change("edges").mean == 0
    assert "Every known pair is an edge" in result._repr_html_()


@pytest.mark.parametrize(
    ("graph", "options", "cause"),
    [
        (generate("path", nodes=2001), {}, "up to 2,000"),
        (MOONS, {"labels": [None] * 40}, "No node has a label"),
        (MOONS, {"method": "dxg-oracle"}, "method is"),
        (MOONS, {"shares": 0.5}, "setting"),
        (MOONS, {"ignore": ["age"]}, '"age"'),
        (generate("karate"), {"positions": True}, "no positions"),
    ],
)
def test_bad_input_names_its_cause(graph, options, cause):
    with pytest.raises(InputError, match=cause):
        run_pipeline(graph, workers=0, **options)


def test_where_the_two_counts_disagree_the_verdict_names_the_harm_first():
    result = run_pipeline(generate("two-moons"), amount=8, workers=0)
    assert (result.effect("mistakes"), result.effect("penalty")) == ("helps", "harms")
    assert result.verdict.startswith("Completion does harm if a tie counts as half a mistake. If it counts in full, ")


def test_among_some_nodes_it_is_the_pipeline_of_their_subgraph():
    nodes = list(range(5, 35))
    part = run_pipeline(MOONS, trials=2, among=nodes[::-1], workers=0)
    assert part.to_frame().equals(run_pipeline(MOONS.to_networkx().subgraph(nodes), trials=2, workers=0).to_frame())
    for among, message in (([3], "at least two nodes"), ([3, "nobody"], '"nobody" is not a node')):
        with pytest.raises(InputError, match=message):
            run_pipeline(MOONS, among=among)
