"""Describes the public interface. `python -m tests.compat.interface > tests/compat/saved/interface-N.json` pins it."""

import argparse
import dataclasses
import enum
import inspect
import json
from importlib import import_module

from graphtron.cli import COMMANDS

PACKAGES = [
    "graphtron",
    *(f"graphtron.{name}" for name in ("completion", "files", "graphs", "graphs.labels", "jobs", "lessons")),
    *(f"graphtron.{name}" for name in ("online", "online.search", "studies")),
]
# Outside any __all__, but used by the docs, the notebook or a saved script, or returned by a public call.
OTHER_NAMES = {
    "completion.estimate": ["Estimate"],
    "completion.result": ["Explanation"],
    "completion.trials": ["Summary"],
    "files.source": ["File"],
    "online.bounds": ["CountBound"],
    "online.slack": ["Slack"],
    "online.trace": ["State", "Step", "Voter"],
    "studies.adversary_game": ["Puzzle"],
    "studies.cases": ["Case"],
    "studies.conjectures": ["Verdict"],
    "studies.contest": ["Standings"],
    "studies.graph_sweeps": ["Sweep", "sweep"],
    "studies.knowledge": ["from_column", "from_pair_list", "read_network"],
    "studies.pipeline": ["Pipeline", "run_pipeline"],
    "studies.pipeline_harm": ["HarmSearch"],
    "workspace.saved": ["Workspace"],
}


def resolve(path):
    module, _, name = path.partition(":")
    return getattr(import_module(module), name)


def describe(value):
    if isinstance(value, dict):
        return {"keys": list(value)}
    if not inspect.isclass(value):
        return {"parameters": parameters(value)} if inspect.isfunction(value) else {}
    members = {field.name: None for field in dataclasses.fields(value)} if dataclasses.is_dataclass(value) else {}
    for owner in value.__mro__:
        for name in vars(owner) if owner.__module__.startswith("graphtron") else ():
            member = getattr(value, name, None)
            members.setdefault(name, parameters(member) if inspect.isroutine(member) and callable(member) else None)
    made = [] if issubclass(value, enum.Enum) or value.__init__ is Exception.__init__ else parameters(value)
    return {"parameters": made, "members": {name: members[name] for name in sorted(members) if name[0] != "_"}}


def parameters(function):
    """Each as "KIND name" or "KIND name=default"."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    return [f"{each.kind.name} {each.name}{_default(each)}" for each in found]


def _default(parameter):
    if parameter.default is parameter.empty:
        return ""
    return f"={getattr(parameter.default, '__name__', None) or repr(parameter.default)}"


def flags(command):
    parser = argparse.ArgumentParser()
    import_module(f"graphtron.cli.{COMMANDS[command]}").declare(parser)
    return {
        flag: {"default": action.default, "values": action.nargs, "choices": list(action.choices or ())}
        for action in parser._actions
        for flag in action.option_strings or [action.metavar]
    }


if __name__ == "__main__":
    paths = [f"{package}:{name}" for package in PACKAGES for name in import_module(package).__all__]
    paths += [f"graphtron.{module}:{name}" for module, names in OTHER_NAMES.items() for name in names]
    parts = {"names": {path: describe(resolve(path)) for path in paths}, "commands": {c: flags(c) for c in COMMANDS}}
    lines = {part: ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in parts[part].items()) for part in parts}
    print("{" + ",\n".join(f'"{part}": {{\n{text}\n}}' for part, text in lines.items()) + "}")
