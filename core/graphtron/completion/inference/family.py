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
    pins: Degrees | None = None  # Exact degrees for some nodes, whatever the cap. The others have -1.

    @property
    def size(self) -> int:
        return len(self.free)

    def pinned(self) -> tuple[Mask, Mask]:
        """The nodes whose out-degree is pinned, and those whose in-degree is."""
        if self.pins is None:
            return np.zeros(self.size, dtype=bool), np.zeros(self.size, dtype=bool)
        return self.pins.outgoing >= 0, self.pins.incoming >= 0

    def owed(self) -> Degrees:
        """How many free pairs each node must take to reach its pin."""
        taken = Degrees.of(self.fixed)
        pins = self.pins or taken
        return Degrees(np.maximum(pins.outgoing - taken.outgoing, 0), np.maximum(pins.incoming - taken.incoming, 0))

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
