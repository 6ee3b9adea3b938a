"""One cache of results for the whole process, bounded in bytes. The entry that was unused for longest leaves first.

An entry may leave at any moment, and visitors share it: its key must hold everything that the value depends on.
"""

import gc
import math
import sys
from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial, wraps
from threading import Condition
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import cachetools
import numpy as np
from cachetools.keys import hashkey

Function = TypeVar("Function", bound=Callable[..., Any])
Value = TypeVar("Value")

_MOST_BYTES = 320 * 2**20
_LARGE_BYTES = 2**14  # A part of this size, such as a graph's array, counts once however many entries hold it.
_ENTRY_BYTES = 600  # The cache's own records.
_SAMPLE, _MOST_DEPTH = 32, 40


def cached(key: Callable[..., Hashable] = hashkey) -> Callable[[Function], Function]:
    """Cache a function's results. `key` takes its arguments. Concurrent callers with one key wait for one result."""

    def decorate(function: Function) -> Function:
        @wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            return computed((function, key(*args, **kwargs)), partial(function, *args, **kwargs))

        return cast(Function, wrapper)

    return decorate


def computed(key: Hashable, compute: Callable[[], Value]) -> Value:
    """The value under `key`, which is computed and stored if there is none."""
    return cast(Value, _once(key, compute))


def look_up(key: Hashable, default: Any = None) -> Any:
    with _lock:
        return _cache.get(key, default)


def store(key: Hashable, value: object) -> None:
    """The value is measured now, so store it again if it has grown."""
    with _lock:
        _cache[key] = value


def forget(key: Hashable) -> None:
    with _lock:
        _cache.pop(key, None)


def clear() -> None:
    with _lock:
        while _cache:
            _cache.popitem()


class _Cache(cachetools.LRUCache[Hashable, object]):
    """Keys count as well as values, since a key can keep a graph alive. An entry over the limit is kept alone."""

    def __init__(self, most_bytes: int) -> None:
        super().__init__(math.inf)
        self.most_bytes, self.bytes = most_bytes, 0
        self._parts: dict[Hashable, tuple[int, list[int]]] = {}  # Each entry's own bytes, and its large parts' ids.
        self._sizes: dict[int, int] = {}
        self._holders = Counter[int]()

    def __setitem__(self, key: Hashable, value: object) -> None:
        self.pop(key, None)
        large: dict[int, int] = {}
        own = _ENTRY_BYTES + _measure([key, value], large, set())
        super().__setitem__(key, value)
        self._parts[key] = own, list(large)
        new = {part: size for part, size in large.items() if part not in self._sizes}
        self._sizes |= new
        self._holders.update(large.keys())
        self.bytes += own + sum(new.values())
        while self.bytes > self.most_bytes and len(self) > 1:
            self.popitem()

    def __delitem__(self, key: Hashable) -> None:
        super().__delitem__(key)
        own, large = self._parts.pop(key)
        self.bytes -= own
        for part in large:
            self._holders[part] -= 1
            if not self._holders[part]:
                del self._holders[part]
                self.bytes -= self._sizes.pop(part)


def _measure(value: object, large: dict[int, int], seen: set[int], depth: int = 0) -> int:
    """The bytes that `value` holds, apart from its large parts, which go into `large` by id.

    A long list of small things is estimated from a sample, so the time does not grow with the size of a graph.
    """
    if id(value) in seen or isinstance(value, type | ModuleType | FunctionType) or depth > _MOST_DEPTH:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        children: Any = [value.base]  # A view keeps the whole array alive.
    else:
        children = value if isinstance(value, list | tuple) else gc.get_referents(value)
    step = len(children) // _SAMPLE | 1  # Odd, since a dictionary's keys and values alternate.
    large_before = len(large)
    inside = sum(_measure(child, large, seen, depth + 1) for child in children[::step])
    if step > 1 and len(large) > large_before:  # Large parts cannot be estimated: each has its own id.
        inside += sum(_measure(child, large, seen, depth + 1) for child in children)
    else:
        inside *= step
    size = sys.getsizeof(value) + inside
    if size < _LARGE_BYTES or depth == 0:
        return size
    large[id(value)] = size
    return 0


_cache = _Cache(_MOST_BYTES)
_lock = Condition()
_once = cachetools.cached(_cache, lambda key, _: key, condition=_lock)(lambda _, compute: compute())
