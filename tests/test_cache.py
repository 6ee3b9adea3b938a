import gc
import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import graphtron
from graphtron import cache
from graphtron.cache import cached, forget, look_up, store

MEGABYTE = 2**20


@pytest.fixture(autouse=True)
def entries(monkeypatch):
    monkeypatch.setattr(cache._cache, "most_bytes", MEGABYTE)
    for key in list(cache._cache):
        forget(key)
    return cache._cache


def test_functions_share_one_limit_and_not_their_results():
    zeros, text = cached()(bytearray), cached()(lambda size: "x" * size)
    first = zeros(600_000)
    assert zeros(600_000) is first
    assert text(600_000) == "x" * 600_000
    assert zeros(600_000) is not first


def test_the_entry_unused_for_longest_leaves_first():
    for name in "abc":
        store(name, bytearray(300_000))
    look_up("a")
    store("d", bytearray(300_000))
    assert [name for name in "abcd" if look_up(name)] == ["a", "c", "d"]


def test_an_entry_over_the_limit_is_kept_alone(entries):
    store("small", 1)
    store("large", bytearray(2 * MEGABYTE))
    assert list(entries) == ["large"]


def test_many_small_entries_are_bounded_too(entries):
    for number in range(3000):
        store(number, None)
    assert look_up(0, "gone") == "gone" and look_up(2999, "gone") is None


def test_a_key_function_takes_the_arguments():
    listed = cached(key=lambda values, note="": tuple(values))(lambda values, note="": list(values))
    assert listed([1, 2]) is listed([1, 2], note="other")


def test_a_graph_in_a_key_counts_and_is_let_go():
    graph = graphtron.generate("path", nodes=5000)
    alive = weakref.ref(graph)
    store((graph, "cut"), 1)
    del graph
    store("other", bytearray(MEGABYTE - 50_000))
    gc.collect()
    assert alive() is None


def test_what_entries_share_counts_once(entries):
    array = np.zeros(600_000, np.uint8)
    for number in range(20):
        store(number, (number, array[number:]))
    assert len(entries) == 20 and 600_000 < entries.bytes < 650_000
    for number in range(20):
        forget(number)
    assert entries.bytes == 0


@pytest.mark.parametrize(
    "make",
    [
        lambda: [f"node {number}" for number in range(20_000)],
        lambda: {(number, 0.5): [float(number)] * 3 for number in range(5000)},
        lambda: [np.zeros(5000) for _ in range(200)],
        lambda: graphtron.run(graphtron.generate("path", nodes=5000), "label"),
    ],
)
def test_sizes_are_near_what_python_allocates(entries, make):
    make()  # Imports and compiles.
    tracemalloc.start()
    value = make()
    allocated, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    store("value", value)
    assert entries.bytes == pytest.approx(allocated, rel=0.25)


def test_measuring_visits_a_sample_of_a_long_list():
    seen = set()
    cache._measure([str(number) for number in range(100_000)], {}, seen)
    assert len(seen) < 100


def test_concurrent_callers_wait_for_one_result():
    calls, everyone = [], threading.Barrier(4)

    @cached()
    def slow(number):
        calls.append(number)
        threading.Event().wait(0.05)
        return object()

    with ThreadPoolExecutor(4) as threads:
        results = set(threads.map(lambda _: (everyone.wait(), slow(1))[1], range(4)))
    assert calls == [1] and len(results) == 1


def test_an_error_is_not_cached():
    divisors = iter([0, 2])
    divide = cached()(lambda: 4 / next(divisors))
    with pytest.raises(ZeroDivisionError):
        divide()
    assert divide() == 2
