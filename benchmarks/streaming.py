"""Memory of the streaming learner as n grows: flat on a dense graph, and in proportion to n on a sparse one."""

import math
import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from multiprocessing import get_context
from pathlib import Path

from benchmarks.timing import Result
from graphtron.online import StreamingGraphtron

SIZES = (10**4, 10**5, 10**6, 10**7)


def similarity(point, other):
    return math.exp(-(abs(point - other) ** 2))


def dense(rng):
    """Points of two unit squares, 0.2 apart. Every pair is joined: 10⁷ nodes have 5·10¹³ edges."""
    while True:
        label = 1 if rng.random() < 0.5 else -1
        yield complex(label * (0.1 + rng.random()), rng.random()), label, None


def sparse(rng):
    """A growing graph: each node links to two random earlier nodes of its class."""
    for node in count():
        earlier = [node - 2 * rng.randint(1, node // 2) for _ in range(2)] if node > 1 else []
        yield node, 1 if node % 2 else -1, earlier


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # On Linux, getrusage starts from the peak of the parent process.
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def stream(graph):
    """For each size: |M|, the process's peak memory and the seconds so far."""
    learner = StreamingGraphtron(similarity if graph is dense else None)
    nodes, start, rows = graph(random.Random(0)), time.perf_counter(), []
    for size in SIZES:
        for node, label, links in islice(nodes, size - learner.steps):
            learner.learn(node, label, links)
        rows.append((learner.mistakes, peak_megabytes(), time.perf_counter() - start))
    return rows


def described(rows):
    sizes = (f"n = {size:,}: |M| = {kept:,}, {peak:.0f} MB" for size, (kept, peak, _) in zip(SIZES, rows, strict=True))
    return f"{'; '.join(sizes)}; {rows[-1][2]:.0f} s."


def measure():
    # A new process for each, since a peak never comes down.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        flat, growing = pool.map(stream, (dense, sparse))
    yield Result(
        "Streaming, dense: peak memory at 10⁷ nodes / at 10⁴", flat[-1][1] / flat[0][1], 1.02, "×", described(flat)
    )
    growth = growing[-1][0] / growing[-2][0]
    yield Result("Streaming, sparse: |M| at 10⁷ nodes / at 10⁶", growth, 9, "×", described(growing), floor=True)
