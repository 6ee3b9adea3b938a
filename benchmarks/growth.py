"""Time and peak memory as the input grows. Each case runs in a process of its own, after a warm-up."""

import json
import subprocess
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.timing import Result

USUAL_NODES = 2_000  # With three edges a node.
LINEAR = 15  # Ten times the size may cost this much more: the larger arrays no longer fit the processor's caches.


def planted(nodes):
    """The built-in generators stop at 20,000 nodes."""
    import numpy as np

    from graphtron import Graph
    from graphtron.graphs import Arcs, Labeling

    rng = np.random.default_rng(0)
    sources = rng.integers(nodes, size=3 * nodes)
    targets = 2 * rng.integers(nodes // 2, size=3 * nodes) + (sources + (rng.random(3 * nodes) < 0.1)) % 2
    return Graph(Arcs(range(nodes), sources, targets)), Labeling(1 - 2 * (np.arange(nodes) % 2))


def parsed(nodes, folder):
    from graphtron import read_graph

    path = Path(folder) / "edges.csv"
    path.write_text("source,target\n" + "".join(map("n{},n{}\n".format, *planted(nodes)[0].edges()[:2])))
    return lambda: read_graph(path)


def layout(nodes, folder):
    from graphtron.graphs.layout import layout

    graph, _ = planted(nodes)
    return lambda: layout(graph)


def trace(nodes, folder):
    from graphtron import run

    graph, labels = planted(nodes)
    return lambda: run(graph, labels, "random")


def payload(nodes, folder):
    """With the drawing at every size, though the app leaves it out past 30,000 nodes."""
    import numpy as np

    from graphtron import run
    from graphtron.files.saved_graph import Scene
    from graphtron.views.player import run_payload

    graph, labels = planted(nodes)
    scene = Scene(graph, labels, "", 100 * np.random.default_rng(0).random((nodes, 2)))
    steps = run(graph, labels, "random")
    return lambda: json.dumps(run_payload(scene, steps))


def completion(method):
    def prepare(nodes, folder):
        from graphtron.completion import complete, generate_network, split

        problem, _ = split(generate_network("clustered", nodes=nodes))
        return lambda: complete(problem, method)

    return prepare


CASES = {"reading": parsed, "layout": layout, "trace": trace, "payload": payload}
METHODS = {method: completion(method) for method in ("dxg", "boosted")}


def seconds_and_megabytes(work):
    """The memory is the most that the process held during the work, beyond what it held before."""
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch():
        while not done.wait(0.002):
            sizes.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    start = time.perf_counter()
    result = work()  # noqa: F841 (held until its memory is counted)
    seconds = time.perf_counter() - start
    done.set()
    watcher.join()
    return seconds, (max(*sizes, process.memory_info().rss) - sizes[0]) / 1e6


def in_own_process(case, nodes):
    output = subprocess.run([sys.executable, "-m", __name__, case, str(nodes)], capture_output=True, check=True).stdout
    return json.loads(output)


def row(case, sizes, limit):
    figures = [in_own_process(case, nodes) for nodes in sizes]
    detail = "; ".join(f"{n:,} nodes: {s:.3g} s, {mb:.0f} MB" for n, (s, mb) in zip(sizes, figures, strict=True))
    name = f"Time of {case}, {sizes[2]:,} / {sizes[1]:,} nodes"
    return Result(name, figures[2][0] / figures[1][0], limit, "×", detail)


def measure():
    for case in CASES:
        yield row(case, [scale * USUAL_NODES for scale in (1, 10, 100)], LINEAR)
    for method in METHODS:
        yield row(method, (200, 1000, 2000), limit=6)  # Twice the nodes are four times the pairs.


if __name__ == "__main__":
    name, size = sys.argv[1], int(sys.argv[2])
    with TemporaryDirectory() as scratch:
        prepare = (CASES | METHODS)[name]
        prepare(100 if name in METHODS else min(size, 20_000), scratch)()
        work = prepare(size, scratch)
        seconds, megabytes = seconds_and_megabytes(work)
        if seconds < 5:  # Once more, now that any loop is compiled.
            seconds = min(seconds, seconds_and_megabytes(work)[0])
        print(json.dumps([seconds, megabytes]))
