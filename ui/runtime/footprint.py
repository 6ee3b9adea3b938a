"""How much memory results hold, so that a cache can be bounded in bytes."""

from collections.abc import Iterable, Iterator
from pickle import PickleBuffer

import cloudpickle


class _Scale:
    def __init__(self) -> None:
        self.total = 0

    def write(self, data: bytes | PickleBuffer) -> None:
        self.total += memoryview(data).nbytes


def running_bytes(values: Iterable[object]) -> Iterator[int]:
    """The pickled size of the values so far. Arrays are not copied, and what two values share counts once."""
    scale = _Scale()
    pickler = cloudpickle.Pickler(scale, protocol=5, buffer_callback=scale.write)
    for value in values:
        pickler.dump(value)
        yield scale.total
