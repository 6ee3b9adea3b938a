"""Table 1 again, at other observed shares and other sizes."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from graphtron.completion.trials import Comparison, Score, Trial

SHARES = (0.2, 0.35, 0.5, 0.65, 0.8)
SIZES = (40, 80, 160, 320)

Value = TypeVar("Value", int, float)


def grouped(
    results: Mapping[Trial, Score], methods: Sequence[str], value_of: Callable[[Trial], Value]
) -> dict[Value, Comparison]:
    """One comparison for each value of the swept setting, smallest first."""
    return {
        value: Comparison.of(methods, {trial: score for trial, score in results.items() if value_of(trial) == value})
        for value in sorted(set(map(value_of, results)))
    }
