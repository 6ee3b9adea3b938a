"""The server's one store, and the graphs and files in it."""

import sys
from collections.abc import Callable
from functools import cache as once
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec

from graphtron import cache
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.workspace.store import DRAWING, UPLOAD, Store, open_store
from graphtron.workspace.stored_graph import bytes_to_unpack, unpack_graph
from ui.server import memory
from ui.server.requests import visitor

Value = TypeVar("Value")

_held = WeakValueDictionary[str, Scene]()  # If the cache drops a graph that a tab shows, it is not loaded twice.


@once
def the_store() -> Store:
    store = open_store()
    if store.problem:
        print(f"graphtron: {problem_with(store)} Name another folder with --data DIR.", file=sys.stderr)
    return store


def problem_with(store: Store) -> str:
    return (
        f"The data folder cannot be used ({store.problem}), so uploads and drawings last only until the server stops."
    )


def where_it_is_kept() -> str:
    store = the_store()
    if store.problem:
        kept = problem_with(store)
    elif store.folder is None:
        kept = "Your graphs are kept in the server's memory, until it stops."
    else:
        kept = (
            f"Your graphs are kept on the computer that runs this app: uploads for {store.limits[UPLOAD].days} days "
            f"after your last visit, drawings for {store.limits[DRAWING].days}."
        )
    return f"{kept} Only this browser lists them. Whoever has a graph's address, or runs the server, can open it."


def stored_graph(key: str) -> Scene | None:
    def load() -> Scene:
        with memory.room_for(2 * the_store().size(key)):
            packed = the_store().get(key) or b""
        return unpacked(packed)

    try:
        return _shared(key, load) if the_store().has(key) else None
    except msgspec.DecodeError:  # The key of something else.
        return None


def hold_graph(key: str, scene: Scene) -> Scene:
    """For a graph that was just stored, so that it is not loaded again."""
    return _shared(key, lambda: scene)


def unpacked(packed: bytes) -> Scene:
    with memory.room_for(bytes_to_unpack(packed)):
        return unpack_graph(packed)


def put_file(file: File) -> str:
    return the_store().put(UPLOAD, visitor(), msgspec.msgpack.encode((file.name, file.data)))


def stored_file(key: str) -> File | None:
    try:
        return cache.computed((File, key), lambda: File(*_read(key, tuple[str, bytes])))
    except msgspec.DecodeError:
        return None


def put_texts(texts: dict[str, str]) -> str:
    return the_store().put(DRAWING, visitor(), msgspec.msgpack.encode(texts))


def stored_texts(key: str) -> dict[str, str] | None:
    try:
        return _read(key, dict[str, str])
    except msgspec.DecodeError:
        return None


def _read(key: str, kind: type[Value]) -> Value:
    return msgspec.msgpack.decode(the_store().get(key) or b"", type=kind)


def _shared(key: str, load: Callable[[], Scene]) -> Scene:
    scene = _held[key] = cache.computed((Scene, key), lambda: _held.get(key) or load())
    return scene
