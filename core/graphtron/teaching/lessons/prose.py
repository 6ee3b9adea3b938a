"""A lesson's text: paragraphs with {facts}, *stress* and [terms]. Everything else, markup included, is plain text."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from graphtron.errors import InputError
from graphtron.phrases import quoted
from graphtron.teaching.lessons.quantities import Pictures, Quantity

_MARKED = re.compile(r"(\{[^{}]*\}|(?<!\w)\*[^*{}\s](?:[^*{}]*[^*{}\s])?\*|\[[^\[\]{}]+\])")


class Span(NamedTuple):
    kind: str  # text, value, stress or term.
    text: str
    meaning: str = ""


class Paragraph(NamedTuple):
    spans: list[Span]
    formula: bool


class Text:
    """
    >>> text = Text("A [tie] costs *one*: <b>{3 - 2}</b>", {}, {"tie": "A vote of 0."})
    >>> flat(text.paragraphs()), text.paragraphs()[0].spans[1]
    ('A tie costs one: <b>1</b>', Span(kind='term', text='tie', meaning='A vote of 0.'))
    """

    def __init__(self, source: str, pictures: Pictures, terms: Mapping[str, str]) -> None:
        self._paragraphs: list[tuple[list[Span | Quantity], bool]] = []
        for block in re.split(r"\n\s*\n", source.strip()):
            line = " ".join(block.split())
            pieces = enumerate(_MARKED.split(line.removeprefix("> ")))
            read = [_marked(piece, pictures, terms) if at % 2 else _plain(piece) for at, piece in pieces if piece]
            self._paragraphs.append((read, line.startswith("> ")))

    def paragraphs(self) -> list[Paragraph]:
        return [
            Paragraph([each if isinstance(each, Span) else Span("value", str(each.value())) for each in read], formula)
            for read, formula in self._paragraphs
        ]


def flat(paragraphs: list[Paragraph]) -> str:
    return " ".join("".join(span.text for span in paragraph.spans) for paragraph in paragraphs)


def _plain(piece: str) -> Span:
    if "{" in piece or "}" in piece:
        raise InputError(f"A brace in {quoted(piece.strip())} has no partner. Braces hold a fact.")
    return Span("text", piece)


def _marked(piece: str, pictures: Pictures, terms: Mapping[str, str]) -> Span | Quantity:
    inner = piece[1:-1]
    if piece[0] == "{":
        return Quantity(inner, pictures)
    if piece[0] == "*":
        return Span("stress", inner)
    meaning = terms.get(inner.casefold()) or terms.get(inner.casefold().removesuffix("s"))
    if meaning is None:
        raise InputError(
            f"Square brackets mark a term, and {quoted(inner)} has no meaning yet. Give it one in [terms]."
        )
    return Span("term", inner, meaning)
