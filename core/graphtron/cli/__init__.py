"""The `graphtron` command. Each subcommand is a module with `declare(parser)` and `execute(arguments)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from graphtron.errors import InputError

COMMANDS = {
    "app": "serve",
    "run": "run",
    "labels": "labels",
    "links": "links",
    "worst": "worst",
    "sweep": "sweep",
    "stream": "stream",
    "complete": "complete",
    "inspect": "inspect",
    "list": "catalog",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "app")
    parser = argparse.ArgumentParser(
        prog="graphtron", description="Learning on graphs. With no command, serves the app."
    )
    parser.add_argument("--version", action="version", version=version("graphtron"))
    commands = parser.add_subparsers(dest="command", required=True)
    # Only the command that is asked for is imported, so that none waits for another's solvers.
    names = words[:1] if words[0] in COMMANDS else COMMANDS
    modules = {name: import_module(f"graphtron.cli.{COMMANDS[name]}") for name in names}
    for name, module in modules.items():
        # An abbreviation that works today would break when a flag is added.
        module.declare(commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False))

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A Windows pipe cannot spell every name.
    try:
        arguments = parser.parse_args(words)
        modules[arguments.command].execute(arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"graphtron: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
