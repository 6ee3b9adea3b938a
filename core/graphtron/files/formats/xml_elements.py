"""XML as a stream of elements, without namespaces: old and home-made files spell those every way."""

from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat

from graphtron.files.source import File

TRUTHS = {"true": True, "1": True, "false": False, "0": False}


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    parent: "Element | None"
    pieces: list[str] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)  # For a reader to gather what the children say.

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def inside(self, *tags: str) -> "Element | None":
        """The nearest ancestor with one of these tags."""
        ancestor = self.parent
        while ancestor is not None and ancestor.tag not in tags:
            ancestor = ancestor.parent
        return ancestor


def walk(file: File, finished: Callable[[Element], None]) -> None:
    """Reports each element at its end, and keeps only those that are still open."""
    stack = [Element("", {}, None)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        file.check(len(stack), "levels of nesting")
        stack.append(Element(tag.rpartition(":")[2], attributes, stack[-1]))

    def doctype(name: str, system: str | None, public: str | None, declares: bool) -> None:
        if declares:
            raise file.error("it declares XML entities or defaults in a DOCTYPE. These are never expanded: remove it.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: finished(stack.pop())
    parser.CharacterDataHandler = lambda text: stack[-1].pieces.append(text)
    parser.StartDoctypeDeclHandler = doctype
    text = file.exact_text.lstrip()
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        line = error.lineno + file.exact_text.count("\n", 0, len(file.exact_text) - len(text))
        cause = "it ends too early" if len(stack) > 1 and error.code in (3, 5) else expat.ErrorString(error.code)
        raise file.error(f"the XML is broken: {cause}.", line, "line") from None


class Booleans:
    """XML's true, True and 1 are one value. Each keeps the spelling that it first has in its attribute."""

    def __init__(self) -> None:
        self.names: set[str] = set()  # Of the attributes that are declared boolean.
        self._spellings: dict[tuple[str, bool], str] = {}

    def spelled(self, name: str, text: str) -> str:
        truth = TRUTHS.get(text.strip().lower()) if name in self.names else None
        return text if truth is None else self._spellings.setdefault((name, truth), text.strip())
