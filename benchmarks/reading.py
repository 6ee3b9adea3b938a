"""A CSV of 10⁶ edges beside `networkx.read_edgelist`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
import numpy as np

from benchmarks.timing import ratio, timed
from graphtron import read_graph


def beside_networkx(folder, rng):
    ends = rng.integers(100_000, size=(10**6, 2)).tolist()
    for name, weights in (("unweighted", None), ("weighted", rng.random(10**6).round(6).tolist())):
        path = folder / f"{name}.csv"
        cells = ends if weights is None else ([*pair, weight] for pair, weight in zip(ends, weights, strict=True))
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in cells))
        data = False if weights is None else [("weight", float)]
        theirs = timed(lambda path=path, data=data: nx.read_edgelist(path, delimiter=",", data=data))
        ours = timed(lambda path=path: read_graph(path))
        yield ratio(f"Reading 10⁶ {name} edges, networkx / ours", theirs, ours, target=3, floor=True, rounds=3)


def measure():
    with TemporaryDirectory() as scratch:
        yield from beside_networkx(Path(scratch), np.random.default_rng(0))
