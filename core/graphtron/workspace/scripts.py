"""Short Python scripts that print the figures on screen. Users' text enters them only through `repr`."""

import textwrap
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from graphtron.graphs import Graph, Labeling

MOST_MARKS_INLINE = 400  # Nodes and edges. A larger graph is read from its workspace file.
_HEAD = '"""Prints the figures that Graphtron Explorer showed. It needs the graphtron package."""\n'


def call(function: str, *values: Any, **named: Any) -> str:
    """A value that is `Code` goes in as it is.

    >>> call("run", Code("graph"), "it's", seed=3)
    'run(graph, "it\\'s", seed=3)'
    """
    return f"{function}({', '.join([*map(repr, values), *(f'{key}={value!r}' for key, value in named.items())])})"


class Code(str):
    __repr__ = str.__str__


def script(imports: Sequence[str], lines: Iterable[str]) -> str:
    return "\n".join([_HEAD, *imports, "", *lines, ""])


def built_in_graph(name: str, settings: Mapping[str, Any]) -> list[str]:
    return [f"graph = {call('graphtron.generate', name, **settings)}", 'labels = "label"']


def inline_graph(graph: Graph, labels: Labeling) -> list[str]:
    nodes = graph.nodes
    edges = [
        (nodes[j], nodes[k], weight) for j, k, weight in zip(*(part.tolist() for part in graph.edges()), strict=True)
    ]
    return [
        f"nodes = {_listed(nodes)}",
        f"edges = {_listed(edges)}",
        f"signs = {_listed(sign or None for sign in labels.signs.tolist())}",
        "labels = dict(zip(nodes, signs))",
        "drawing = networkx.empty_graph(nodes)",
        "drawing.add_weighted_edges_from(edges)",
        "graph = graphtron.Graph.from_networkx(drawing)",
    ]


def stored_graph(file_name: str) -> list[str]:
    return [_opening(file_name), "graph, labels = workspace.graph, workspace.labels"]


def stored_run(file_name: str) -> list[str]:
    return [_opening(file_name), "trace = workspace.run()"]


def stored_network(file_name: str, directed: bool, ignored: Sequence[str], categories: Sequence[str] = ()) -> list[str]:
    without = f".without({list(ignored)!r})" if ignored else ""
    without += f".with_categories({list(categories)!r})" if categories else ""
    return [_opening(file_name), f"network = workspace.network(directed={directed}){without}"]


def a_run(order: str | Sequence[Hashable], seed: int, learner: str) -> list[str]:
    given = repr(order) if isinstance(order, str) else _listed(order)
    running = call("graphtron.run", *map(Code, ("graph", "labels", "order")), seed=seed, learner=learner)
    return [f"order = {given}", f"trace = {running}"]


def run_figures(step: int, with_lemma: bool) -> list[str]:
    """Only Graphtron's degree sum stands beside 4·cut."""
    return [
        "",
        'print(f"cut {trace.cut:.10g}' + (', bound {trace.bound:.10g}")' if with_lemma else '")'),
        f"for step in sorted({{{step}, len(trace)}}):",
        "    state = trace.state(step)",
        '    print(f"step {step}: {len(state.mistake_nodes)} mistakes, {state.ties} ties'
        + (', degree sum {state.degree_sum:.10g}")' if with_lemma else '")'),
    ]


def _opening(file_name: str) -> str:
    return f"workspace = graphtron.read_workspace({file_name!r})  # Save it from the app, into the same folder."


def _listed(values: Iterable[Any]) -> str:
    # Lines break only between values: the spaces inside one are hidden while the text is wrapped.
    text = " ".join(repr(value).replace(" ", "\0") + "," for value in values)
    lines = textwrap.wrap(text, 100, break_long_words=False, break_on_hyphens=False)
    listing = "".join(f"\n    {line}" for line in lines) + "\n" if len(lines) > 1 else text.removesuffix(",")
    return "[" + listing.replace("\0", " ") + "]"
