"""Count a graph's nodes and edges, and say what was dropped or merged."""

import json
from argparse import ArgumentParser, Namespace

from graphtron.cli.inputs import chosen_graph, declare_graph
from graphtron.cli.output import print_table
from graphtron.graphs.labels import classes
from graphtron.phrases import counted, figure, listed


def declare(parser: ArgumentParser) -> None:
    declare_graph(parser)


def execute(arguments: Namespace) -> None:
    graph = chosen_graph(arguments)
    if arguments.json:
        print(json.dumps({"nodes": graph.node_count, "edges": graph.edge_count, "notes": graph.notes}))
        return
    degrees = graph.degrees
    rows = [
        ("Nodes", figure(graph.node_count)),
        ("Edges", figure(graph.edge_count)),
        ("Total weight", figure(degrees.sum() / 2)),
        ("Isolated nodes", figure((degrees == 0).sum())),
    ]
    for name, values in graph.attributes.items():
        names = classes(values)
        rows.append((f"Column {name}", f"{counted(len(names), 'value')}: {listed(names, len(names))}"))
    print_table(rows + [("Note", note) for note in graph.notes])
