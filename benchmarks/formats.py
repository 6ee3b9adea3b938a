"""How each format's time and memory grow with its size."""

import gc
import json
import time
import tracemalloc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
from scipy import io, sparse

from benchmarks.timing import Result, ratio
from graphtron import read_graph

PUBMED_NODES, PUBMED_EDGES = 19_717, 44_324
LINEAR = 15  # Ten times the size may cost this much more: the larger tables no longer fit the processor's caches.


def write_workbook(graph, path):
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [("source", "target"), *graph.edges]:
        sheet.append(row)
    book.save(path)


WRITERS = {
    "csv": lambda graph, path: nx.write_edgelist(graph, path, delimiter=",", data=False),
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "gml": nx.write_gml,
    "net": nx.write_pajek,
    "json": lambda graph, path: path.write_text(json.dumps(nx.node_link_data(graph))),
    "mtx": lambda graph, path: io.mmwrite(path, nx.to_scipy_sparse_array(graph)),
    "npz": lambda graph, path: sparse.save_npz(path, nx.to_scipy_sparse_array(graph)),
    "xlsx": write_workbook,
}


def peak_megabytes(path):
    """What Python and NumPy hold. Arrow's copy of a table's text is not traced."""
    tracemalloc.start()
    read_graph(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def processor_seconds(path):
    start = time.process_time()
    read_graph(path)
    return time.process_time() - start


def random_graph(scale):
    graph = nx.gnm_random_graph(round(scale * PUBMED_NODES), round(scale * PUBMED_EDGES), seed=0)
    nx.set_node_attributes(graph, {node: f"class {node % 3}" for node in graph}, "topic")
    return graph


def growth(folder):
    graphs = {scale: random_graph(scale) for scale in (0.1, 1, 10)}
    gc.freeze()  # Or the collector would walk these graphs on the reader's time.
    for suffix, write in WRITERS.items():
        scales = (1, 0.1) if suffix == "xlsx" else (10, 1)  # At 10×, openpyxl alone would take minutes.
        large, small = paths = [folder / f"{scale}.{suffix}" for scale in scales]
        for scale, path in zip(scales, paths, strict=True):
            write(graphs[scale], path)
        times = [partial(processor_seconds, path) for path in paths]
        name = f"Reading .{suffix}, {scales[0]}× / {scales[1]}× pubmed's size"
        yield ratio(name, *times, target=LINEAR, rounds=3)
        peaks = [peak_megabytes(path) for path in (large, small)]
        yield Result("    peak memory", peaks[0] / peaks[1], LINEAR, "×", f"{peaks[0]:.0f} MB / {peaks[1]:.0f} MB.")


def measure():
    with TemporaryDirectory() as scratch:
        yield from growth(Path(scratch))
    gc.unfreeze()
