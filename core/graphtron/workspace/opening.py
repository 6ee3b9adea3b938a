"""Reading a visitor's files, as a job: a graph for the store or the reason why not, and the guesses to offer."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from graphtron.errors import InputError
from graphtron.files import Ambiguous, read
from graphtron.files.formats import reader_for
from graphtron.files.formats.workspace import WORKSPACE, read_workspace_graph
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File, load
from graphtron.jobs import Progress
from graphtron.settings import Setting
from graphtron.workspace.saved import read_workspace
from graphtron.workspace.stored_graph import pack_graph

MOST_NODES = 500_000  # The browser holds every step.


@dataclass(frozen=True)
class Attempt:
    packed: bytes = b""  # See `pack_graph`.
    format: str = ""
    settings: tuple[Setting, ...] = ()
    problem: str = ""
    workspace: Mapping[str, Any] | None = None  # The fields of a `Workspace` other than its graph.


def attempt_reading(edges: File, nodes: File | None, choices: Mapping[str, str], progress: Progress) -> Attempt:
    try:
        if reader_for(edges := load(edges)) is read_workspace_graph and nodes is None:
            workspace = read_workspace(edges)
            _check_size(workspace.saved.title, workspace.graph.node_count)
            rest = {each.name: getattr(workspace, each.name) for each in fields(workspace) if each.name != "saved"}
            return Attempt(pack_graph(workspace.saved), WORKSPACE, workspace=rest)
        parsed = read(edges, nodes, **choices)
        _check_size(edges.name, len(parsed.arcs.nodes))
        progress(0.8)
        saved = Scene.unlabelled(edges.name, parsed.arcs, parsed.positions, parsed.directed)
    except InputError as error:
        return Attempt(settings=error.settings if isinstance(error, Ambiguous) else (), problem=str(error))
    return Attempt(pack_graph(saved), parsed.format, parsed.settings)


def _check_size(title: str, node_count: int) -> None:
    if node_count > MOST_NODES:
        limit = f"it has {node_count:,} nodes, and the app takes up to {MOST_NODES:,}"
        raise InputError(f"{title}: {limit}. The command line takes more.")
