"""Alternating timings, and how a result is printed."""

import time
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Result:
    name: str
    value: float
    target: float
    unit: str
    detail: str = ""
    floor: bool = False  # The target is the least that will do, not the most.

    @property
    def met(self):
        return self.value >= self.target if self.floor else self.value <= self.target

    def __str__(self):
        verdict = "met" if self.met else "MISSED"
        target = f"{'at least' if self.floor else 'at most'} {self.target:.4g}{self.unit}"
        value = f"{self.value:.3g}" if self.value < 1000 else f"{self.value:,.0f}"
        return f"| {self.name} | {value}{self.unit} | {target} | {verdict} | {self.detail} |"


def timed(work):
    def seconds():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return seconds


def ratio(name, ours, baseline, target, floor=False, rounds=11):
    """Each of `ours` and `baseline` does its work and returns the seconds taken. The first round is a warm-up."""
    times = np.array([(ours(), baseline()) for _ in range(rounds + 1)])[1:]
    low, middle, high = np.percentile(times[:, 0] / times[:, 1], [25, 50, 75])
    ours_ms, baseline_ms = 1000 * np.median(times, axis=0)
    return Result(
        name, middle, target, "×", f"Quartiles {low:.2f}–{high:.2f}; {ours_ms:.1f} ms / {baseline_ms:.1f} ms.", floor
    )
