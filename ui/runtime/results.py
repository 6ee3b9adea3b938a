"""Finished results by the digest of their inputs: in the cache, and in the store for other processes and later days."""

from contextlib import suppress
from typing import Any

from graphtron import cache
from graphtron.errors import InputError
from graphtron.workspace.codec import decode, encode
from ui.server import memory
from ui.state.storage import the_store

MISSING = object()


def find(name: str) -> Any:
    if (result := cache.look_up(name, MISSING)) is not MISSING or not the_store().has(name):
        return result
    try:
        return cache.computed(name, lambda: _load(name))
    except ValueError:  # It was deleted just now, or is damaged.
        return MISSING


def keep(name: str, result: Any, graph: str = "", stored: bool = True) -> None:
    """`graph` is the key of the stored graph that it belongs to, if any."""
    if cache.look_up(name, MISSING) is result:  # Another visitor waited for the same run.
        return
    cache.store(name, result)
    if stored:
        with suppress(InputError):  # Without room, it is only computed again.
            the_store().put_result(name, encode(result), graph)


def _load(name: str) -> Any:
    with memory.room_for(2 * the_store().size(name)):
        return decode(the_store().get(name) or b"")
