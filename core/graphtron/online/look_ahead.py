"""For speed only: on a graph too large for the processor's cache, fetch the memory that the coming steps will read.

In a shuffled order each step would otherwise wait for it, which is 40% of the loop's time. No vote changes.
"""

from functools import cache
from typing import Any

from graphtron.arrays import Floats, Indices, Signs
from graphtron.loops import Loop, sized_for

FEWEST_NODES = 100_000
_FAR, _NEAR = 16, 6  # In steps. A node's tally is fetched first, since it tells whether its edges will be read.


def look_ahead(
    step: int, order: Indices, starts: Indices, neighbours: Indices, a: Floats, y: Signs, tally: Floats
) -> None:
    """Nothing in plain Python. In a compiled loop it is `fetch`, below."""


def sized_with_look_ahead(loop: Loop, work: int) -> Loop:
    """`sized_for`, for a loop that calls `look_ahead`."""
    if (sized := sized_for(loop, work)) is not loop:
        _teach_numba()
    return sized


@cache
def _teach_numba() -> None:
    from numba import extending, intp, void

    # The instruction is a hint that reads nothing, so a place past the end of the array is harmless.
    prefetch = extending.intrinsic(lambda context, array, place: (void(array, intp), _emit_prefetch))

    def fetch(step: Any, order: Any, starts: Any, neighbours: Any, a: Any, y: Any, tally: Any) -> None:
        if len(y) >= FEWEST_NODES and step + _FAR < len(order):
            far, near = order[step + _FAR], order[step + _NEAR]
            prefetch(tally, 2 * far)
            prefetch(starts, far)
            prefetch(y, far)
            if y[near] * tally[near, 0] <= 0:
                for offset in (0, 8, 16):
                    prefetch(neighbours, starts[near] + offset)
                    prefetch(a, starts[near] + offset)

    # Counting references to the six arrays at every step would cost all that is gained.
    extending.overload(look_ahead, {"forceinline": True, "_nrt": False}, strict=False)(lambda *_: fetch)


def _emit_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    from llvmlite import ir  # type: ignore[import-untyped]

    array, place = arguments
    data = context.make_array(signature.args[0])(context, builder, array).data
    address = builder.bitcast(builder.gep(data, [place]), ir.IntType(8).as_pointer())
    flags = [ir.IntType(32)(flag) for flag in (0, 3, 1)]  # To be read, kept in every cache, as data.
    kind = ir.FunctionType(ir.VoidType(), [each.type for each in (address, *flags)])
    builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), [address, *flags])
