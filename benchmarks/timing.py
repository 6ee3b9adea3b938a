"""Alternating timings, and how a result is printed."""

import time
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Result:
    name: str
    value: float
    at_most: float
    unit: str
    detail: str = ""

    @property
    def met(self):
        return self.value <= self.at_most

    def __str__(self):
        verdict = "met" if self.met else "MISSED"
        return f"{self.name}: {self.value:.2f}{self.unit}, target {self.at_most:g}{self.unit}, {verdict}. {self.detail}"


def timed(work):
    def seconds():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return seconds


def ratio(name, ours, baseline, at_most, rounds=11):
    """Each of `ours` and `baseline` does its work and returns the seconds taken. The first round is a warm-up."""
    times = np.array([(ours(), baseline()) for _ in range(rounds + 1)])[1:]
    low, middle, high = np.percentile(times[:, 0] / times[:, 1], [25, 50, 75])
    ours_ms, baseline_ms = 1000 * np.median(times, axis=0)
    return Result(
        name, middle, at_most, "×", f"Quartiles {low:.2f}–{high:.2f}; {ours_ms:.1f} ms / {baseline_ms:.1f} ms."
    )
