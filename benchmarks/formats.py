"""How each format's time and memory grow with its size."""

import json
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
from scipy import io, sparse

from benchmarks.timing import Result, ratio, timed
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


def growth(folder):
    graphs = [nx.gnm_random_graph(scale * PUBMED_NODES, scale * PUBMED_EDGES, seed=0) for scale in (1, 10)]
    for graph in graphs:
        nx.set_node_attributes(graph, {node: f"class {node % 3}" for node in graph}, "topic")
    for suffix, write in WRITERS.items():
        small, large = paths = [folder / f"{len(graph)}.{suffix}" for graph in graphs]
        for graph, path in zip(graphs, paths, strict=True):
            write(graph, path)
        times = [timed(lambda path=path: read_graph(path)) for path in (large, small)]
        yield ratio(f"Reading .{suffix}, ten times pubmed's size / pubmed's size", *times, target=LINEAR, rounds=1)
        peaks = [peak_megabytes(path) for path in (large, small)]
        yield Result("    peak memory", peaks[0] / peaks[1], LINEAR, "×", f"{peaks[0]:.0f} MB / {peaks[1]:.0f} MB.")


def measure():
    with TemporaryDirectory() as scratch:
        yield from growth(Path(scratch))
