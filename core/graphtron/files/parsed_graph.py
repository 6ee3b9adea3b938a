"""A parsed file, and the options that the user can change."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Mask
from graphtron.errors import InputError, look_up
from graphtron.graphs import Arcs, Graph
from graphtron.graphs.arcs import parallel_edges_aligned
from graphtron.phrases import counted, listed, normalised, quoted
from graphtron.settings import Choice, Setting

NONE = "none"
CHOICES = {  # Every key that a reader may offer, with its label and help.
    "member": ("Graph file", "The file of a zip archive that holds the graph."),
    "table": ("Node table file", "The file of a zip archive that holds the node table, or none."),
    "sheet": ("Sheet", "The sheet of a workbook, the array of an archive or the network of a project to read."),
    "separator": ("Separator", "What stands between the cells: comma, semicolon, tab, bar or space."),
    "layout": ("Layout", "What the table holds: edges, a matrix, points, lists of neighbours, or sif."),
    "header": ("Header", "Whether the first row holds headings: yes or no."),
    "source": ("Source", "The column with the node that an edge leaves."),
    "target": ("Target", "The column with the node that an edge reaches."),
    "modes": ("Kinds of node", "Whether sources and targets are one kind of thing or two, as users and items are."),
    "weight": ("Weight", "The column or edge attribute with the weights. With none, every edge weighs 1."),
    "decimal": ("Decimal mark", "The mark before the decimals: point or comma. The other one groups thousands."),
    "classes": ("Not a coordinate", "In a table of points, the column of classes. Distances do not use it."),
    "scale": ("Coordinates", "Whether distances use the coordinates raw, or standardised to equal variance."),
    "neighbours": ("Nearest neighbours", "Each point is joined to this many nearest points."),
    "id": ("Node id", "The column of the node table that names the nodes."),
    "missing": ("Missing values", "Whether words such as NA and NULL mean no value: usual, always or never."),
}


@dataclass(frozen=True, eq=False)
class ParsedGraph:
    """A graph file as it was understood: the result of `read`.

    Attributes
    ----------
    arcs, format
        The nodes, edges, attributes and notes, as `Arcs`; and the name of the file's format.
    settings : tuple
        The choices that apply to this file. Each one's `default` is the value that was used.
    directed : bool
        False if the file says that it is undirected, or is a symmetric matrix.
    positions, ids : optional
        The nodes' coordinates; and their numbers in the file, if they also have names. A node table may use either.
    """

    arcs: Arcs
    format: str
    settings: tuple[Setting, ...] = ()
    directed: bool = True
    positions: Floats | None = None
    ids: Sequence[Hashable] | None = None

    def graph(self) -> Graph:
        """Return it as an undirected `Graph`."""
        return Graph(self.arcs, self.positions)

    def noting(self, *notes: str) -> "ParsedGraph":
        """Return a copy with more notes."""
        return replace(self, arcs=replace(self.arcs, notes=(*self.arcs.notes, *notes)))


def with_direction(arcs: Arcs, kind: str, one_way: Mask | bool | None) -> ParsedGraph:
    """`one_way` is what the file says of all its edges or of each; None if it is silent."""
    if one_way is None:
        return ParsedGraph(arcs, kind)
    if not np.any(one_way):
        return ParsedGraph(parallel_edges_aligned(arcs), kind, directed=False)
    parsed = ParsedGraph(replace(arcs, one_way=True), kind)
    mutual = np.flatnonzero(np.logical_not(one_way) & (arcs.sources != arcs.targets))
    if not len(mutual):
        return parsed
    sources, targets = np.append(arcs.sources, arcs.targets[mutual]), np.append(arcs.targets, arcs.sources[mutual])
    weights = None if arcs.weights is None else np.append(arcs.weights, arcs.weights[mutual])
    parsed = replace(parsed, arcs=replace(parsed.arcs, sources=sources, targets=targets, weights=weights))
    return parsed.noting(f"Beside its arcs, the file has {counted(len(mutual), 'undirected edge')}: each is two arcs.")


def usable_positions(points: Floats) -> Floats | None:
    """Only if every node has a place of its own in the plane."""
    if points.shape[1:] != (2,) or len(points) < 2 or not (np.abs(points) < 1e15).all():
        return None
    return points if len(np.unique(points @ (1, 1j))) == len(points) else None


class Ambiguous(InputError):
    """A file can be read in more than one way. To accept the best guesses, pass back each default in `settings`."""

    def __init__(self, message: str, settings: tuple[Setting, ...] = ()) -> None:
        super().__init__(message)
        self.settings = settings


class ReaderChoices:
    """The user's choices for one file, and the settings that the readers have offered so far."""

    def __init__(self, given: Mapping[str, Any], has_node_table: bool = False) -> None:
        self.has_node_table = has_node_table
        for key in given:
            look_up(CHOICES, key, "choice")
        self.given = {key: normalised(str(value)) for key, value in given.items() if value is not None}
        self.offered: dict[str, Setting] = {}

    def __contains__(self, key: str) -> bool:
        return key in self.given

    @property
    def settings(self) -> tuple[Setting, ...]:
        return tuple(self.offered[key] for key in CHOICES if key in self.offered)

    def ignored_notes(self) -> list[str]:
        ignored = (key for key in self.given if key not in self.offered)
        return [f"--{key} does not apply to this file, and is ignored." for key in ignored]

    def pick(self, key: str, options: Mapping[str, str], guess: str, aliases: Mapping[str, str] | None = None) -> str:
        """The option that the user named, in any letter case, or else the guess."""
        taken = self.given.get(key, guess)
        if taken not in options:
            spellings = {**(aliases or {}), **{option: option for option in options}}
            taken = {normalised(name).casefold(): option for name, option in spellings.items()}.get(
                taken.casefold(), taken
            )
        label, explanation = CHOICES[key]
        self.offered[key] = Choice(key, label, taken if taken in options else guess, explanation, options)
        if taken not in options:
            known = listed(map(quoted, options), len(options))
            raise Ambiguous(f"--{key} is {quoted(taken)}, but here it must be one of {known}.", self.settings)
        return taken

    def ask(self, error: InputError, **guesses: str) -> Ambiguous:
        """The error as a question, with these guesses in place of the values taken."""
        for key, guess in guesses.items():
            if isinstance(setting := self.offered.get(key), Choice):
                self.offered[key] = Choice(key, setting.label, guess, setting.help, setting.options)
        return Ambiguous(str(error), self.settings)
