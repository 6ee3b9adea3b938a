"""Sequential loops run as plain Python on small inputs and through numba on large ones.

Importing numba and compiling takes over a second, which is more than a small graph can gain.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

Loop = TypeVar("Loop", bound=Callable[..., Any])

WORTH_COMPILING = 100_000


def sized_for(loop: Loop, work: int) -> Loop:
    """The faster form of `loop` for about `work` passes through its innermost body."""
    return compiled(loop) if work >= WORTH_COMPILING else loop


def compiled(loop: Loop) -> Loop:
    return cast(Loop, _compiled(loop))


@cache
def _compiled(loop: Callable[..., Any]) -> Any:
    import numba

    try:
        return numba.njit(cache=True, nogil=True)(loop)
    except RuntimeError:  # No folder can be written, as in a read-only install with no home. Each process compiles.
        return numba.njit(nogil=True)(loop)
