"""The graph in a workspace file, for any command that takes a graph. `graphtron.read_workspace` gives the rest."""

import re
from dataclasses import replace
from typing import Literal, TypeVar

import msgspec

from graphtron.errors import InputError
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.saved_graph import GraphRecord, Position, Scene, check_version
from graphtron.files.source import File
from graphtron.graphs.columns import LABEL
from graphtron.phrases import normalised

WORKSPACE = "Workspace"


class Header(msgspec.Struct):
    format: Literal["graphtron"]
    version: Position


class WithGraph(Header):
    graph: GraphRecord


Record = TypeVar("Record", bound=WithGraph)


def is_workspace(file: File) -> bool:
    return bool(re.search(r'"format"\s*:\s*"graphtron"', file.exact_text))


def decode(file: File, kind: type[Record]) -> tuple[Record, Scene]:
    try:
        # The version comes first, since a newer file may differ in all the rest.
        check_version(msgspec.json.decode(file.exact_text, type=Header).version)
        record = msgspec.json.decode(file.exact_text, type=kind)
        saved = Scene.from_record(record.graph)
    except InputError as error:
        raise file.error(str(error)) from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise file.error(f"this is not a whole workspace file ({error}).") from None
    file.check(len(saved.arcs.nodes), "nodes")
    file.check(len(saved.arcs.sources), "edges")
    return record, saved


def read_workspace_graph(file: File, choices: ReaderChoices) -> ParsedGraph:
    """The saved labels become the attribute "label"."""
    _, saved = decode(file, WithGraph)
    attributes = dict(saved.arcs.attributes)
    if saved.labels.numbers.any():
        attributes = {f"original {name}" if name.casefold() == LABEL else name: attributes[name] for name in attributes}
        attributes[LABEL] = saved.labels.names()
    names = list(map(str, saved.arcs.nodes))
    alike = list(map(normalised, names))
    arcs = replace(saved.arcs, nodes=alike if len(set(alike)) == len(names) else names, attributes=attributes)
    return ParsedGraph(arcs, WORKSPACE, directed=saved.directed, positions=None if saved.stretch else saved.positions)
