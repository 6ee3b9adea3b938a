"""Reading the visitor's files for the open dialog: a graph or the reason why not, and the guesses to offer."""

import re
from dataclasses import dataclass

from graphtron.errors import InputError
from graphtron.files import Ambiguous, read
from graphtron.files.formats import reader_for
from graphtron.files.formats.workspace import WORKSPACE, read_workspace_graph
from graphtron.files.parsed_graph import CHOICES
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File, load
from graphtron.settings import Choice, Setting
from graphtron.workspace.saved import Workspace, read_workspace

MOST_NODES = 500_000  # The browser holds every step.


@dataclass(frozen=True)
class Attempt:
    saved: Scene | None = None
    format: str = ""
    settings: tuple[Setting, ...] = ()
    problem: str = ""
    workspace: Workspace | None = None


def attempt_reading(edges: File, nodes: File | None, choices: dict[str, str]) -> Attempt:
    try:
        if reader_for(edges := load(edges)) is read_workspace_graph and nodes is None:
            workspace = read_workspace(edges)
            _check_size(workspace.saved.title, workspace.graph.node_count)
            return Attempt(workspace.saved, WORKSPACE, workspace=workspace)
        parsed = read(edges, nodes, **choices)
        _check_size(edges.name, len(parsed.arcs.nodes))
        saved = Scene.unlabelled(edges.name, parsed.arcs, parsed.positions, parsed.directed)
    except InputError as error:
        return Attempt(settings=error.settings if isinstance(error, Ambiguous) else (), problem=str(error))
    return Attempt(saved, parsed.format, parsed.settings)


def _check_size(title: str, node_count: int) -> None:
    if node_count > MOST_NODES:
        limit = f"it has {node_count:,} nodes, and the app takes up to {MOST_NODES:,}"
        raise InputError(f"{title}: {limit}. The command line takes more.")


def without_flags(message: str, settings: tuple[Setting, ...] = ()) -> str:
    """The readers name the flags of the command line. Here those are the controls below."""
    options = {setting.key: setting.options for setting in settings if isinstance(setting, Choice)}

    def control(flag: re.Match[str]) -> str:
        key, value = flag.groups()
        return CHOICES[key][0] + (f": {options.get(key, {}).get(value, value)}" if value else "")

    flags = rf"--({'|'.join(CHOICES)})\b(?: (\w+)(?=[),.]))?"
    return re.sub(flags, control, re.sub(r"(--\w+ \w+) --", r"\1, --", message)).replace(
        "(--nodes)", "(under Node table)"
    )
