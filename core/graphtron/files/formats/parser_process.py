"""Parsers written in C, each run in a process of its own: `parsed` starts this file as a script.

SciPy's MATLAB reader crashes on some damaged files. Graphviz keeps global state, writes its errors to standard error,
and makes a million edges of one line that joins two sets of a thousand nodes.
"""

import io
import json
import os
import subprocess
import sys
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

_MOST_BYTES, _MOST_SECONDS = 2**31, 120
_CSC_PARTS = ("shape", "data", "indices", "indptr")


def parse_in_process(kind: str, data: bytes, *arguments: str) -> bytes:
    """What the parser of that kind makes of the data. Raises ValueError with the cause if it fails or warns."""
    command, environment = [sys.executable, "-P", __file__, kind, *arguments], {"OPENBLAS_NUM_THREADS": "1"}
    try:
        child = subprocess.run(
            command, input=data, capture_output=True, timeout=_MOST_SECONDS, env=os.environ | environment, check=False
        )
    except subprocess.TimeoutExpired:
        raise ValueError(f"it takes longer than the limit of {_MOST_SECONDS} seconds") from None
    if child.returncode or child.stderr:  # After a mere warning, Graphviz has split a name in two.
        cause = child.stderr.decode(errors="replace").partition("\n")[0].removeprefix("Error: ").strip()
        raise ValueError(cause if child.returncode >= 0 and cause else "it is damaged or too large")
    return child.stdout


def _dot(data: bytes, most_edges: str) -> bytes:
    """JSON. Past `most_edges` it has only their number."""
    import pygraphviz

    def values(item: Any) -> dict[str, str]:
        return {name: value for name, value in item.attr.to_dict().items() if value not in ("", "\\N")}

    def name_clusters(whole: Any) -> None:
        for part in whole.subgraphs():
            for node in part if (part.name or "").startswith("cluster") else ():
                nodes[node].setdefault("cluster", part.name)
            name_clusters(part)

    graph = pygraphviz.AGraph(string=data.decode())
    try:
        nodes, count = {str(node): values(node) for node in graph}, graph.number_of_edges()
    except TypeError:
        raise ValueError("a name starts with %, which Graphviz keeps for itself") from None
    name_clusters(graph)
    edges = [[*edge, values(edge)] for edge in graph.edges_iter()] if count <= int(most_edges) else []
    return json.dumps({"directed": graph.directed, "edge_count": count, "nodes": nodes, "edges": edges}).encode()


def _matlab(data: bytes) -> bytes:
    """A NumPy archive of its arrays."""
    import numpy as np
    from scipy import sparse
    from scipy.io import loadmat

    def arrays(variables: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
        for name, value in variables.items():
            if isinstance(value, dict):  # A struct. The SuiteSparse collection keeps its matrix in Problem.A.
                yield from arrays(value, f"{prefix}{name}.")
            elif sparse.issparse(value):
                yield f"{prefix}{name}.format", value.format
                yield from ((f"{prefix}{name}.{part}", getattr(value, part)) for part in _CSC_PARTS)
            elif isinstance(value, np.ndarray) and value.size > 1:
                cells = ["" if np.size(cell) == 0 else cell for cell in value.flat] if value.dtype.kind in "OU" else [0]
                is_text = all(isinstance(cell, str) for cell in cells)
                yield prefix + name, np.char.strip(np.reshape(cells, value.shape)) if is_text else value

    stream = io.BytesIO()
    np.savez(stream, **dict(arrays(loadmat(io.BytesIO(data), simplify_cells=True))))
    return stream.getvalue()


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES if hard < 0 else min(hard, _MOST_BYTES), hard))
    warnings.simplefilter("ignore")
    try:
        given = sys.stdin.buffer.read()
        sys.stdout.buffer.write(_dot(given, sys.argv[2]) if sys.argv[1] == "dot" else _matlab(given))
    except Exception as error:
        sys.exit("it is too large" if isinstance(error, MemoryError) else str(error))
