"""The arguments that say which graph a command works on."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection

from graphtron.errors import InputError
from graphtron.files import read_graph
from graphtron.graphs import GENERATORS, Graph, generate
from graphtron.phrases import quoted
from graphtron.settings import seed_setting

SEED = seed_setting("--seed", "Seed", "fixes all that is random (default: 0)")


def declare_graph(parser: ArgumentParser, built_in: Collection[str] = GENERATORS) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", metavar="FILE", help="an edge list: source, target and optionally weight")
    source.add_argument("--graph", choices=built_in, metavar="NAME", help="a built-in graph; see `graphtron list`")
    parser.add_argument("--nodes", metavar="FILE", help="a node table: id and any attributes")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="a setting of --graph")
    parser.add_argument("--json", action="store_true", help="print JSON, not a table")


def chosen_graph(arguments: Namespace, seed: int = 0) -> Graph:
    settings = graph_settings(arguments, seed)
    return generate(arguments.graph, **settings) if arguments.graph else read_graph(arguments.file, arguments.nodes)


def graph_settings(arguments: Namespace, seed: int) -> dict[str, object]:
    if arguments.graph is None and arguments.set:
        raise InputError("--set goes with --graph, not with a file.")
    if arguments.graph is not None and arguments.nodes is not None:
        raise InputError("--nodes names a node table for a file. To size a built-in graph, write --set nodes=N.")
    settings: dict[str, object] = {"seed": seed}
    for assignment in arguments.set:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {quoted(assignment)}.")
        settings[key] = value
    return settings
