import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphtron import InputError, generate
from graphtron.completion import complete, generate_network, split
from graphtron.completion.learners import METHODS
from graphtron.completion.result import degrees_for
from graphtron.files import read
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.workspace import store as module
from graphtron.workspace.codec import decode, digest, encode
from graphtron.workspace.store import DRAWING, FILE_NAME, RESULT, UPLOAD, Entry, Limit, Store, open_store
from graphtron.workspace.stored_graph import pack_graph, unpack_graph

SMALL = dict.fromkeys((UPLOAD, DRAWING, RESULT), Limit(3_500, 8_000, 10))


def listed(store, owner, name, kind=UPLOAD):
    key = store.put(kind, owner, name.encode().ljust(1_000))
    store.save_entry(owner, Entry(name, kind, name, {}, {}, key, time.time()))
    return key


def titles(store, owner):
    return [entry.title for entry in store.entries(owner)]


def test_what_was_stored_is_there_for_another_process(tmp_path):
    one, other = Store(tmp_path), Store(tmp_path)
    key = listed(one, "ann", "first")
    assert (other.get(key).strip(), titles(other, "ann"), titles(other, "bob")) == (b"first", ["first"], [])
    assert listed(one, "ann", "first") == key != listed(one, "bob", "first")


def test_a_full_list_refuses_and_loses_nothing():
    store = Store(None, SMALL)
    keys = [listed(store, "ann", name) for name in "abc"]
    with pytest.raises(InputError, match="Delete some"):
        listed(store, "ann", "d")
    assert all(map(store.has, keys)) and titles(store, "ann") == ["c", "b", "a"]


def test_old_versions_make_room_before_listed_graphs():
    store = Store(None, SMALL)
    kept = listed(store, "ann", "kept", DRAWING)
    versions = [store.put(DRAWING, "ann", bytes([number]) * 1_000) for number in range(9)]
    assert [key for key in (kept, *versions) if store.has(key)] == [kept, *versions[-2:]]


def test_uploads_push_out_the_largest_owners_and_never_a_drawing():
    store = Store(None, SMALL)
    listed(store, "ann", "drawing", DRAWING)
    listed(store, "ann", "upload")
    for owner in ("bob", "cy"):
        for name in "abc":
            listed(store, owner, name)
    listed(store, "dee", "late")
    assert titles(store, "ann") == ["upload", "drawing"]
    assert sorted(titles(store, owner) for owner in ("bob", "cy")) == [["c", "b"], ["c", "b", "a"]]
    for owner in range(50):
        listed(store, str(owner), "flood")
    assert "drawing" in titles(store, "ann")


def test_deleting_an_upload_deletes_its_results_too():
    store = Store(None)
    key = listed(store, "ann", "secret")
    store.put_result("of it", b"1", key)
    store.put_result("of another", b"2")
    (entry,) = store.entries("ann")
    store.delete_entry("bob", entry)
    assert store.has(key)
    store.delete_entry("ann", entry)
    assert [store.has(each) for each in (key, "of it", "of another")] == [False, False, True]
    assert not store.entries("ann")


def test_graphs_expire_unless_their_owner_returns(monkeypatch):
    store, now = Store(None, SMALL), time.time()
    keys = [listed(store, owner, "a") for owner in ("ann", "bob")]
    for days in (8, 16):
        monkeypatch.setattr(module.time, "time", lambda days=days: now + days * 86_400)
        store.entries("ann")
    store.put(UPLOAD, "cy", b"")
    assert list(map(store.has, keys)) == [True, False] and not store.entries("bob")


@pytest.mark.parametrize("fault", ["a file", "damaged", "newer"])
def test_a_folder_that_cannot_be_used_is_left_alone(tmp_path, monkeypatch, fault):
    path = tmp_path / FILE_NAME
    if fault == "newer":
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 2")
    else:
        path.write_text("something else entirely")
    before = path.read_bytes()
    monkeypatch.setenv("GRAPHTRON_DATA", str(path / "inside" if fault == "a file" else tmp_path))
    store = open_store()
    assert store.folder is None and store.problem and path.read_bytes() == before
    assert store.get(store.put(UPLOAD, "ann", b"works")) == b"works"


WRITER = """
import itertools, pathlib, random, sys
from graphtron.workspace.store import *
store = Store(pathlib.Path(sys.argv[1]))
for number in itertools.count():
    key = store.put(UPLOAD, sys.argv[2], random.Random(number).randbytes(200_000))
    store.save_entry(sys.argv[2], Entry("only", UPLOAD, str(number), {}, {}, key))
    print(key, flush=True)
"""


@pytest.mark.slow
def test_two_writers_that_are_killed_lose_nothing_that_was_acknowledged(tmp_path):
    rng = random.Random(0)
    for turn in range(4):
        owners = [f"{turn} {each}" for each in range(2)]
        writers = [
            subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, each], stdout=subprocess.PIPE) for each in owners
        ]
        lines = [writer.stdout.readline() for writer in writers]
        time.sleep(rng.uniform(0.02, 0.2))
        for writer in writers:
            writer.kill()
        store = Store(tmp_path)
        for owner, first, writer in zip(owners, lines, writers, strict=True):
            with writer:
                keys = (first + writer.stdout.read()).decode().split()
            assert keys and int(titles(store, owner)[0]) >= len(keys) - 1
            assert all(store.get(key) == random.Random(number).randbytes(200_000) for number, key in enumerate(keys))
        assert store._select("PRAGMA integrity_check") == [("ok",)]
        store.close()


def test_a_stored_graph_keeps_its_notes_directions_and_attributes():
    edges = File("e.csv", b"source,target,weight\na,b,0.1\nb,a,2\nb,b,1\nc,a,3\n")
    parsed = read(edges, File("n.csv", f"id,label,big\na,x,{10**30}\nb,,2\nc,y,3\n".encode()))
    scene = Scene.unlabelled("e.csv", parsed.arcs, parsed.positions, parsed.directed)
    again = unpack_graph(pack_graph(scene))
    assert again.to_record() == scene.to_record() and again.graph.notes == scene.graph.notes != ()


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.binary(),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.integers() | st.text(), inner),
    max_leaves=8,
)


@given(VALUES, VALUES)
def test_values_come_back_and_have_different_digests(one, other):
    assert repr(decode(encode(one))) == repr(one)
    assert (digest(one) == digest(other)) == (repr(one) == repr(other))


def test_a_graphs_digest_is_that_of_its_contents():
    same = [digest(generate("erdos-renyi", seed=seed)) for seed in (1, 1, 2)]
    assert same[0] == same[1] != same[2]


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_a_completion_comes_back(method):
    problem, truth = split(generate_network("clustered", nodes=30), share=0.6, seed=3)
    result = complete(problem, method, {"iterations": 20}, degrees=degrees_for(method, truth))
    again = decode(encode(result))
    assert (again.metrics(truth), again.edges(), again.notes) == (result.metrics(truth), result.edges(), result.notes)
    pair = np.argwhere(problem.unknown)[0].tolist()
    assert again.can_explain == (method not in ("boosted", "empty"))
    assert not again.can_explain or again.explain(*pair) == result.explain(*pair)


@pytest.mark.parametrize("name", ["os:getcwd", "graphtron.cli:main", "graphtron.cache:Counter", "graphtron.__main__:x"])
def test_only_the_librarys_records_are_rebuilt(name):
    with pytest.raises(ValueError, match="damaged"):
        decode(msgspec.msgpack.encode([name]))
