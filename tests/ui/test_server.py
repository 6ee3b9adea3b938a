"""What keeps one server quick and small for a class."""

import threading
import weakref

import pytest

import graphtron
from graphtron import cache
from graphtron.files import read
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.graphs.labels import labeling
from graphtron.workspace.store import UPLOAD
from graphtron.workspace.stored_graph import pack_graph
from tests.jobs.cluster import wait_for
from ui.server import memory
from ui.server.page_queue import PageQueue
from ui.state import storage


def join_the_line(queue, page):
    def run():
        with queue.turn():
            page()

    last, thread = queue._last, threading.Thread(target=run, daemon=True)
    thread.start()
    wait_for(lambda: queue._last is not last)
    return thread


def test_pages_run_in_the_order_asked_for_and_an_error_gives_up_the_turn():
    queue, ran = PageQueue(longest_turn=600), []
    with pytest.raises(ZeroDivisionError), queue.turn():
        threads = [join_the_line(queue, lambda page=page: ran.append(page)) for page in range(5)]
        assert ran == []
        raise ZeroDivisionError
    for thread in threads:
        thread.join(30)
    assert ran == [0, 1, 2, 3, 4]


def test_a_slow_page_does_not_hold_up_the_next():
    queue, ran = PageQueue(longest_turn=0.01), threading.Event()
    with queue.turn():
        join_the_line(queue, ran.set)
        assert ran.wait(30)


def from_a_file():
    parsed = read(File("a.csv", b"source,target,weight\na,b,2\nb,a,3\nb,b,1"), File("b.csv", b"id,team\na,x\nb,y"))
    return Scene.unlabelled("a.csv", parsed.arcs, parsed.positions, directed=True)


def from_a_graph():
    graph = graphtron.generate("karate", weights="random")
    return Scene(graph, labeling(graph, "label"))


@pytest.mark.parametrize("make", [from_a_file, from_a_graph])
def test_a_stored_graph_is_shared_while_held_and_comes_back_whole(make):
    key = storage.the_store().put(UPLOAD, "owner", pack_graph(make()))
    saved = storage.stored_graph(key)
    held = weakref.ref(saved)
    cache.clear()
    assert storage.stored_graph(key) is saved
    del saved
    cache.clear()
    assert held() is None
    again, fresh = storage.stored_graph(key), make()
    assert again.to_record() == fresh.to_record() and again.graph.notes == fresh.graph.notes
    assert (again.graph.adjacency != fresh.graph.adjacency).nnz == 0
    assert storage.stored_graph(key[:-1]) is None


def test_large_work_is_refused_past_the_budget_and_small_work_is_not(monkeypatch):
    monkeypatch.setattr(memory, "in_use", lambda: memory.BUDGET - 100 * memory.MB)
    monkeypatch.setattr(memory, "_WAIT_SECONDS", 0)
    with memory.room_for(60 * memory.MB):
        with pytest.raises(memory.ServerFull):
            memory.check_room(60 * memory.MB)
        memory.check_room(memory.MB)
    memory.check_room(100 * memory.MB)
