"""A cache for results that visitors share, and of which one can hold tens of megabytes."""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

from ui.runtime.footprint import running_bytes

_MOST_RESULTS = 128  # A small one takes many times its pickled size.

Function = TypeVar("Function", bound=Callable[..., Any])


def kept(megabytes: int, key: Callable[..., Hashable]) -> Callable[[Function], Function]:
    """`key` takes the function's arguments. A result that is larger than the whole cache is kept alone."""
    limit = megabytes * 2**20

    def size(result: Any) -> int:
        return min(limit, max(limit // _MOST_RESULTS, next(running_bytes([result]))))

    cache: LRUCache[Hashable, Any] = LRUCache(limit, getsizeof=size)
    # With a condition, those who ask for the same thing at the same time wait for one result.
    return cast(Callable[[Function], Function], cached(cache, key, condition=Condition()))
