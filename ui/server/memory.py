"""The server's memory budget. Large work asks for room first, and is refused for now if there is none."""

import asyncio
import ctypes
import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import psutil

from graphtron import cache
from ui.server.sessions import end_disconnected_sessions

MB = 2**20
BUDGET = 1_250 * MB  # Of this process, without its workers.
_SMALL = 8 * MB  # Less than this is never refused, so a class can go on with small graphs.
_GROWTH = 100 * MB  # Since memory was last given back.
_WAIT_SECONDS = 20
_reserved = 0
_changed = threading.Condition()


class ServerFull(Exception):
    def __str__(self) -> str:
        return "The server has no memory free for this now, since large graphs are open in other tabs."


def in_use() -> int:
    return int(psutil.Process().memory_info().rss)


@contextmanager
def room_for(size: int) -> Iterator[None]:
    """For a short piece of work that needs `size` bytes at its peak. Such pieces take turns if they must."""
    size = reserve(size)
    try:
        yield
    finally:
        release(size)


def reserve(size: int) -> int:
    """Returns the bytes to `release`."""
    global _reserved
    if size < _SMALL:
        return 0
    with _changed:
        _changed.wait_for(lambda: not _reserved or _fits(size), _WAIT_SECONDS)
        if not _fits(size):
            _give_back()
        if not _fits(size):
            cache.clear()
            _give_back()
        if not _fits(size):
            raise ServerFull
        _reserved += size
    return size


def release(size: int) -> None:
    global _reserved
    if size:
        with _changed:
            _reserved -= size
            _changed.notify_all()


def check_room(size: int) -> None:
    """For work that takes too long to hold its room."""
    release(reserve(size))


async def keep_tidy() -> NoReturn:
    """Once memory has grown, free what closed tabs still hold."""
    lowest = in_use()
    while True:
        await asyncio.sleep(1)
        lowest = min(lowest, now := in_use())
        if now - lowest > _GROWTH or now > BUDGET / 2:
            ended = end_disconnected_sessions()
            if ended or now - lowest > _GROWTH:
                _give_back()
                lowest = in_use()


def _fits(size: int) -> bool:
    return in_use() + _reserved + size <= BUDGET


def _give_back() -> None:
    gc.collect()  # A session is a cycle.
    with suppress(OSError, AttributeError, TypeError):  # Only glibc has it, and only glibc keeps so much.
        ctypes.CDLL(None).malloc_trim(0)
