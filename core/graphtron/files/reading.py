"""What a reader returns, and how it offers the user a say."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from graphtron.arrays import Floats
from graphtron.errors import InputError, look_up
from graphtron.graphs import Arcs, Graph
from graphtron.phrases import listed, quoted
from graphtron.settings import Choice, Setting

NONE = "none"
CHOICES = {  # Every key that a reader may offer, with its label and help.
    "sheet": ("Sheet", "The sheet of a workbook, the array of an archive or the network of a project to read."),
    "separator": ("Separator", "What stands between the cells: comma, semicolon, tab, bar or space."),
    "layout": ("Layout", "What the table holds: edges, a matrix or points."),
    "header": ("Header", "Whether the first row holds headings: yes or no."),
    "source": ("Source", "The column with the node that an edge leaves."),
    "target": ("Target", "The column with the node that an edge reaches."),
    "weight": ("Weight", "The column or edge attribute with the weights. With none, every edge weighs 1."),
    "decimal": ("Decimal mark", "The mark before the decimals: point or comma. The other one groups thousands."),
    "classes": ("Not a coordinate", "In a table of points, the column of classes, which distances leave out."),
    "scale": ("Coordinates", "Whether distances use the coordinates raw, or standardised to one spread."),
    "neighbours": ("Nearest neighbours", "Each point is joined to this many nearest points."),
    "id": ("Node id", "The column of the node table that names the nodes."),
}


@dataclass(frozen=True, eq=False)
class Reading:
    """A file as it was understood. Each setting's default is the value that this reading took."""

    arcs: Arcs
    format: str
    settings: tuple[Setting, ...] = ()
    directed: bool = True  # False if the file says that it is undirected, or is a symmetric matrix.
    positions: Floats | None = None

    def graph(self) -> Graph:
        return Graph(self.arcs, self.positions)


class Ambiguous(InputError):
    """A choice would settle it. The defaults of `settings` are best guesses: pass them all back to accept them."""

    def __init__(self, message: str, settings: tuple[Setting, ...] = ()) -> None:
        super().__init__(message)
        self.settings = settings


class Choices:
    """The user's choices for one reading, and the settings that the readers have offered so far."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        for key in given:
            look_up(CHOICES, key, "choice")
        self.given = {key: str(value) for key, value in given.items() if value is not None}
        self.offered: dict[str, Setting] = {}

    def __contains__(self, key: str) -> bool:
        return key in self.given

    @property
    def settings(self) -> tuple[Setting, ...]:
        return tuple(self.offered[key] for key in CHOICES if key in self.offered)

    def pick(self, key: str, options: Mapping[str, str], guess: str) -> str:
        """The option that the user named, in any letter case, or else the guess."""
        taken = self.given.get(key, guess)
        if taken not in options:
            taken = next((option for option in options if option.casefold() == taken.casefold()), taken)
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
