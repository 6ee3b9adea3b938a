"""Preview a graph: its counts, how its file is read, and what was dropped or merged."""

import json
from argparse import ArgumentParser, Namespace

from graphtron.cli.inputs import chosen_file, chosen_graph, declare_graph, parsed_file
from graphtron.cli.output import print_table
from graphtron.graphs import Graph
from graphtron.graphs.arcs import is_mirrored
from graphtron.graphs.classes import classes
from graphtron.graphs.columns import label_candidates, names_column, usual_label
from graphtron.phrases import counted, figure, listed, quoted


def declare(parser: ArgumentParser) -> None:
    declare_graph(parser)


def execute(arguments: Namespace) -> None:
    parsed = None if arguments.graph else parsed_file(arguments, chosen_file(arguments))
    graph = parsed.graph() if parsed else chosen_graph(arguments)
    kind, directed = (
        (parsed.format, parsed.directed and not is_mirrored(parsed.arcs)) if parsed else ("Built in", False)
    )
    taken = {setting.key: setting.format(setting.default) for setting in (parsed.settings if parsed else ())}
    if arguments.json:
        counts = {"nodes": graph.node_count, "edges": graph.edge_count, "notes": graph.notes}
        labels = {
            "label": usual_label(graph),
            "label_candidates": label_candidates(graph),
            "names": names_column(graph),
        }
        print(json.dumps({**counts, "format": kind, "directed": directed, "taken": taken, **labels}))
        return
    degrees = graph.degrees
    rows = [
        ("Format", kind),
        ("Nodes", figure(graph.node_count)),
        ("Edges", figure(graph.edge_count)),
        ("Total weight", figure(degrees.sum() / 2)),
        ("Isolated nodes", figure((degrees == 0).sum())),
        *((f"--{key}", value) for key, value in taken.items()),
        ("Classes", _classes(graph)),
    ]
    for name, values in graph.attributes.items():
        names = classes(values)
        rows.append((f"Column {name}", f"{counted(len(names), 'value')}: {listed(names, len(names), most=6)}"))
    print_table(rows + [("Note", note) for note in graph.notes])


def _classes(graph: Graph) -> str:
    usual = usual_label(graph)
    others = [quoted(name) for name in label_candidates(graph) if name != usual]
    found = "none found; --spectral splits the graph in two" if usual is None else f"in the column {quoted(usual)}"
    return found + (f". Other columns for --label: {listed(others, len(others))}" if others else "")
