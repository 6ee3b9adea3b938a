from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from graphtron import InputError
from graphtron.completion import Options, complete, generate_network, record_learning, split
from graphtron.completion.features import PairFeatures
from graphtron.completion.learners import iterates
from graphtron.completion.model import degree_cap
from graphtron.completion.record import RECORDED
from graphtron.completion.result import degrees_for
from graphtron.workspace.codec import decode, encode
from tests.support.solvers import linear_program, value_of

PROBLEM, TRUTH = split(generate_network("clustered", nodes=24), share=0.6)
OPTIONS = Options(iterations=25, c=0.5)
LOSS = PROBLEM.known - 2.0 * PROBLEM.edges
ANY_PAIR = ~np.eye(PROBLEM.size, dtype=bool)


@cache
def recorded(method):
    return record_learning(PROBLEM, method, OPTIONS, degrees=degrees_for(method, TRUTH))


def scores_and_gains(weights):
    *of_pairs, outgoing, incoming = weights.values()
    mean = PROBLEM.density * (PROBLEM.size - 1)
    basis = (mean - np.arange(1, degree_cap(PROBLEM) + 1)) / mean**0.5
    return (PairFeatures.of(PROBLEM).matrix() @ of_pairs).reshape(ANY_PAIR.shape), (outgoing * basis, incoming * basis)


def best_completion(scores, gains):
    return linear_program(scores, gains, 1.0 * PROBLEM.edges, 1.0 * (PROBLEM.edges | PROBLEM.unknown))()


def best_rival(scores, gains):
    return linear_program(scores, gains, 0.0 * ANY_PAIR, 1.0 * ANY_PAIR)()


def hinge_objective(weights, completion=None):
    scores, gains = scores_and_gains(weights)
    anchor = best_completion(scores, gains) if completion is None else value_of(completion > 0, scores, gains)
    hinge = PROBLEM.edges.sum() + best_rival(scores + LOSS, gains) - anchor
    return np.sum(np.square([*weights.values()])) / 2 + OPTIONS.c * hinge


@pytest.mark.parametrize("method", RECORDED)
def test_recording_changes_nothing_and_ends_on_the_fit(method):
    record, plain = recorded(method), complete(PROBLEM, method, OPTIONS, degrees=degrees_for(method, TRUTH))
    assert np.array_equal(record.result.scores, plain.scores, equal_nan=True)
    assert record[-1].weights == plain.weights
    assert [step.iteration for step in record] == list(range(max(plain.objective) + 1))
    assert {at: record[at].objective for at in plain.objective} == plain.objective
    assert record.to_frame().iloc[-1][list(plain.weights)].to_dict() == plain.weights


@pytest.mark.parametrize("method", RECORDED)
def test_each_completion_keeps_the_known_pairs_and_its_degrees_are_its_sums(method):
    for step in recorded(method):
        assert np.array_equal(step.completion[PROBLEM.known], PROBLEM.edges[PROBLEM.known])
        assert all(each.min() >= 0 and each.max() <= 1 and not each.trace() for each in (step.completion, step.rival))
        assert step.out_degrees == pytest.approx(step.completion.sum(axis=1))
        assert step.in_degrees == pytest.approx(step.completion.sum(axis=0))


def test_dxg_is_relaxed_averages_what_it_tried_and_has_an_objective_at_every_step():
    steps = list(recorded("dxg"))
    assert ((steps[9].completion > 0.1) & (steps[9].completion < 0.9)).any()
    mean = np.mean([[*step.tried.values()] for step in steps[1:12]], axis=0)
    assert [*steps[11].weights.values()] == pytest.approx(mean)
    for step in (steps[0], steps[2], steps[11]):
        assert step.objective == pytest.approx(hinge_objective(step.weights), rel=1e-5)


def test_the_perceptrons_graphs_are_the_best_under_the_weights_that_it_tried():
    for step in list(recorded("perceptron"))[3::9]:
        model = scores_and_gains(step.tried)
        rival, completion = best_rival(*model), best_completion(*model)
        assert value_of(step.rival > 0, *model) == pytest.approx(rival, abs=1e-4)
        assert value_of(step.completion > 0, *model) == pytest.approx(completion, abs=1e-4)
        assert step.objective == pytest.approx(rival - completion, abs=1e-4)


def test_the_cutting_plane_fixes_the_completion_for_a_round_and_finds_the_worst_rival():
    record = recorded("cutting-plane")
    changes = {now.iteration for before, now in pairwise(record) if (before.completion != now.completion).any()}
    assert len(changes) > 1 and changes <= set(record.milestones)
    assert f"{record.milestones[1]} began round 2:" in record[record.milestones[1]].sentence
    for step in (record[5], record[-1]):
        scores, gains = scores_and_gains(step.tried)
        assert value_of(step.rival > 0, scores + LOSS, gains) == pytest.approx(best_rival(scores + LOSS, gains))
        assert step.objective == pytest.approx(hinge_objective(step.weights, step.completion), rel=1e-5)


def test_the_sentence_and_the_milestones_say_what_the_matrices_show():
    record = recorded("perceptron")
    before, now = record[6], record[7]
    change = now.completion - before.completion
    moved = max(now.weights, key=lambda name: abs(now.weights[name] - before.weights[name]))
    assert now.sentence.startswith(
        f"Iteration 7: the completion gained {(change > 0).sum()} edges and lost {(change < 0).sum()}, "
        f"the weight “{moved}” moved most"
    )
    assert f"objective {'fell' if now.objective < before.objective else 'rose'} to" in now.sentence
    errors = [np.inf, *(np.sum((step.rival != PROBLEM.edges) & PROBLEM.known) for step in list(record)[1:])]
    assert record.milestones == [at for at in range(1, len(errors)) if errors[at] < min(errors[:at])]


@pytest.mark.parametrize("limit", [{"MOST_STEPS": 12}, {"MOST_NUMBERS": 3_000}, {"MOST_CELLS": 30}])
def test_a_bounded_record_is_a_sample_of_the_whole_one(monkeypatch, limit):
    whole = recorded("perceptron")
    monkeypatch.setattr(iterates, *next(iter(limit.items())))
    steps = list(record_learning(PROBLEM, "perceptron", OPTIONS))
    cells = [np.count_nonzero(matrix) for step in steps for matrix in (step.completion, step.rival)]
    assert len(steps) - 1 <= iterates.MOST_STEPS and max(cells) <= iterates.MOST_CELLS
    assert sum(cells) + 4 * PROBLEM.size * len(steps) <= iterates.MOST_NUMBERS
    assert [step.iteration for step in (*steps[:3], steps[-1])] == [0, 1, 2, 25]
    for before, step in pairwise(steps):
        full = whole[step.iteration]
        assert step.weights == full.weights and np.array_equal(step.out_degrees, full.out_degrees)
        assert (step.rival <= full.rival).all()
        assert step.sentence.startswith("Iterations") == (step.iteration > before.iteration + 1)


def test_a_record_survives_the_store():
    record = recorded("dxg")
    stored = decode(encode(record))
    assert np.array_equal(stored[7].rival, record[7].rival) and stored[7][5:] == record[7][5:]


def test_progress_rises_to_one():
    reports = []
    record_learning(PROBLEM, "dxg", OPTIONS, progress=reports.append)
    assert reports == sorted(reports) and reports[-1] == 1


def test_other_methods_and_bad_steps_are_refused_by_name():
    with pytest.raises(InputError, match=r'svm infers no graph.*"cutting-plane"'):
        record_learning(PROBLEM, "svm")
    with pytest.raises(InputError, match="is not a step"):
        recorded("dxg")["last"]
