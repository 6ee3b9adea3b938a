"""The set of graphs that inference and projection range over."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.problem import Degrees


@dataclass(frozen=True, eq=False)
class Family:
    """Graphs made of the `fixed` edges and any of the `free` pairs, with degrees up to `cap` or exactly `degrees`."""

    free: Mask
    fixed: Mask
    cap: int
    degrees: Degrees | None = None
    # A `thin` pair can be taken only up to 1 / parts.
    thin: Mask | None = None
    parts: int = 1

    @property
    def size(self) -> int:
        return len(self.free)

    def capacities(self) -> Floats:
        return np.asarray(self.free / (1 if self.thin is None else np.where(self.thin, self.parts, 1)))


class Gains(NamedTuple):
    """What a node's first, second, … edge adds to the score. They must not rise: that makes inference a flow."""

    outgoing: Floats
    incoming: Floats


class Selection(NamedTuple):
    """Free pairs, as j·n + k, and how much of each is taken."""

    pairs: Indices
    amounts: Floats
