"""A script that turns DOT on standard input into JSON. Its argument is the most edges to list.

Graphviz needs a process of its own: its parser keeps global state, writes its errors to standard error, and makes a
million edges of one line that joins two sets of a thousand nodes.
"""

import json
import sys
from typing import Any

_MOST_BYTES = 2**31


def _values(item: Any) -> dict[str, str]:
    return {name: value for name, value in item.attr.to_dict().items() if value not in ("", "\\N")}


def _name_clusters(graph: Any, nodes: dict[str, dict[str, str]]) -> None:
    for part in graph.subgraphs():
        if (part.name or "").startswith("cluster"):
            for node in part:
                nodes[node].setdefault("cluster", part.name)
        _name_clusters(part, nodes)


def main() -> None:
    import pygraphviz

    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES if hard < 0 else min(hard, _MOST_BYTES), hard))
    graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
    count = graph.number_of_edges()
    nodes = {str(node): _values(node) for node in graph}
    _name_clusters(graph, nodes)
    edges = [[*edge, _values(edge)] for edge in graph.edges_iter()] if count <= int(sys.argv[1]) else []
    print(json.dumps({"directed": graph.directed, "edge_count": count, "nodes": list(nodes.items()), "edges": edges}))


if __name__ == "__main__":
    try:
        main()
    except MemoryError:
        sys.exit("it is too large")
    except TypeError:
        sys.exit("a name starts with %, which Graphviz keeps for itself")
    except Exception as error:
        sys.exit(str(error))
