"""Array types shared by the whole library."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Signs = NDArray[np.int8]  # +1, −1, and 0 for "none".

Array = TypeVar("Array", bound=NDArray[Any])


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array
