import threading
from concurrent.futures import CancelledError

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphtron
from graphtron.graphs.labels import labeling
from graphtron.jobs import Batch, batch, fair_queue, run_jobs, runner
from graphtron.jobs.fair_queue import FairQueue, JobGroup
from graphtron.online.what_if import WhatIf
from graphtron.studies.comparison.dense_runs import dense_job
from tests.jobs.cluster import wait_for


class Threads:
    """A pool without processes."""

    def __init__(self, size):
        self.size = lambda: size

    def run(self, job, progress):
        return job(progress)


@pytest.fixture
def one_worker(monkeypatch):
    queue = FairQueue(Threads(1))
    monkeypatch.setattr(runner, "_queue", lambda *where: queue)


def until(event):
    def job(progress):
        while not event.wait(0.005):
            progress(0.5)
        return "done"

    return job


@pytest.mark.slow
@settings(max_examples=30)
@given(st.lists(st.integers(1, 6), min_size=1, max_size=5))
def test_one_worker_serves_the_groups_in_rounds(sizes):
    served, queue = [], FairQueue(Threads(1))
    groups = [
        JobGroup(dict.fromkeys(range(size), lambda progress, name=name: served.append(name)))
        for name, size in enumerate(sizes)
    ]
    for group in groups:
        queue.join(group)
    queue.advance()
    wait_for(lambda: len(served) == sum(sizes))
    assert served == [name for turn in range(6) for name, size in enumerate(sizes) if turn < size]


def test_a_newcomer_gets_the_next_free_worker():
    queue, gates = FairQueue(Threads(2)), [threading.Event() for _ in range(5)]
    long, short = JobGroup(dict(enumerate(map(until, gates[:4])))), JobGroup({0: until(gates[4])})
    for group in (long, short):
        queue.join(group)
        queue.advance()
    assert (len(long.running), short.place) == (2, 1)
    gates[0].set()
    wait_for(lambda: short.running)
    assert (list(long.running), short.place) == ([1], 0)
    for gate in gates:
        gate.set()


def test_places_move_up_as_others_leave(one_worker):
    gate, batches = threading.Event(), []
    for place in range(3):
        batches.append(Batch({0: until(gate)}, {}))
        wait_for(lambda place=place: batches[-1].place == place and batches[0].share_done == 0.5)
    assert batches[2].place == 2
    batches[0].cancel()
    wait_for(lambda: [each.place for each in batches] == [0, 0, 1])
    gate.set()
    wait_for(lambda: [each.results for each in batches] == [{}, {0: "done"}, {0: "done"}])


def test_the_jobs_of_an_absent_owner_end(one_worker, monkeypatch):
    monkeypatch.setattr(batch, "_ABSENT_SECONDS", 0.05)
    left = Batch({0: until(threading.Event())}, {}, present=lambda: False)
    wait_for(lambda: left.abandoned)
    assert dict(run_jobs({0: lambda progress: "the worker is free"})) == {0: "the worker is free"}


def test_a_dense_rival_gives_the_same_trace_from_the_pool():
    graph = graphtron.generate("planted-partition", nodes=60)
    arguments = graph, labeling(graph, "label"), "random", 3, "perceptron"
    edits = WhatIf(flips=(2,))
    ((_, far),), near = run_jobs({0: dense_job(edits, *arguments)}), edits.run(*arguments)
    assert far.votes == pytest.approx(near.votes) and far.mistake_nodes == near.mistake_nodes
    assert vars(far)["mistake_bound"][0] == pytest.approx(near.mistake_bound[0])  # No inverse is left for the page.


def test_a_dense_rival_can_be_cancelled():
    def cancel(done):
        raise CancelledError

    graph = graphtron.generate("path", nodes=5000)
    with pytest.raises(CancelledError):
        dense_job(WhatIf(), graph, labeling(graph, "label"), "random", 0, "perceptron")(cancel)


def joined(queue, jobs, names=None):
    queue.join(group := JobGroup(jobs, names))
    queue.advance()
    return group


def test_a_short_job_passes_any_number_of_long_ones(monkeypatch):
    monkeypatch.setattr(fair_queue, "QUICK_SECONDS", 0.05)
    queue, gate = FairQueue(Threads(1), spares=1), threading.Event()
    long = [joined(queue, {0: until(gate), 1: until(gate)}) for _ in range(3)]
    short = joined(queue, {0: lambda progress: "short"})
    wait_for(lambda: queue.advance() or not short.finished.empty())
    assert short.finished.get() == (0, "short") and all(group.finished.empty() for group in long)
    gate.set()
    for group in long:  # The jobs that gave way run again.
        assert {group.finished.get(timeout=30) for _ in range(2)} == {(0, "done"), (1, "done")}


def test_one_group_gets_no_spare_worker():
    gate = threading.Event()
    assert len(joined(FairQueue(Threads(2), spares=2), dict.fromkeys(range(5), until(gate))).running) == 2
    gate.set()


def test_a_job_with_one_name_runs_once_and_outlasts_the_group_that_began_it():
    queue, gate, runs = FairQueue(Threads(4)), threading.Event(), []

    def job(progress):
        runs.append(1)
        return until(gate)(progress)

    first, *others = (joined(queue, {key: job}, {key: "same"}) for key in "abc")
    queue.leave(first)
    gate.set()
    assert [group.finished.get(timeout=30) for group in others] == [("b", "done"), ("c", "done")]
    assert len(runs) == 1


def test_the_time_left_is_that_of_a_slow_job_and_not_the_pace_of_the_quick_ones(one_worker, monkeypatch):
    gate = threading.Event()
    jobs = Batch({"quick": lambda progress: 0, "slow": until(gate)}, {})
    wait_for(lambda: jobs.share_done == 0.75)
    jobs._group.begun["slow"] -= 600  # Half of it took ten minutes.
    assert jobs.seconds_left == pytest.approx(600, rel=0.1)
    gate.set()
