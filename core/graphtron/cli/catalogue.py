"""List the built-in graphs with their settings, and the orders."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from graphtron.cli.output import print_table
from graphtron.graphs.generators import COMMON_SETTINGS, GENERATORS
from graphtron.online import ORDERS
from graphtron.settings import Setting


def declare(parser: ArgumentParser) -> None:
    """It takes no arguments."""


def execute(arguments: Namespace) -> None:
    print("Graphs (--graph NAME --set KEY=VALUE), with their defaults\n")
    for name, generator in GENERATORS.items():
        print(f"{name}: {generator.summary} {generator.credit}".rstrip())
        _print_settings(generator.settings)
    print("Every graph also takes:")
    _print_settings(COMMON_SETTINGS)
    print("Orders (--order NAME)\n")
    print_table((name, order.summary) for name, order in ORDERS.items())


def _print_settings(settings: Sequence[Setting]) -> None:
    rows = ((f"{each.key}={each.format(each.default)}", f"{each.help} Takes {each.expected}.") for each in settings)
    print_table(rows, indent="    ")
    print()
