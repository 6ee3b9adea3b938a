"""Small pieces of English for messages and notes."""

import math
import unicodedata
from collections.abc import Iterable
from itertools import islice

LONGEST_QUOTE = 60


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """
    >>> counted(1, "loop"), counted(1200, "loop")
    ('1 loop', '1,200 loops')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(value: object) -> str:
    """A user's value, short and with control characters spelled out, so that it is safe in a terminal."""
    text = str(value)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    return f'"{printable(text)}"'


def printable(value: object) -> str:
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in str(value))


def listed(items: Iterable[str], total: int, most: int = 12) -> str:
    """
    >>> listed("abcd", total=4, most=2)
    'a, b and 2 more'
    """
    shown = ", ".join(islice(items, most))
    return shown if total <= most else f"{shown} and {total - most:,} more"


def figure(number: float) -> str:
    """
    >>> figure(6300.0), figure(0.1 + 0.2)
    ('6,300', '0.3')
    """
    return f"{number:,.10g}"


def significant(number: float) -> str:
    """With its sign and at least two decimals, and more if it needs them to show two digits.

    >>> significant(12.5), significant(-0.00042), significant(0.0)
    ('+12.50', '−0.00042', '0')
    """
    if abs(number) < 1e-12:
        return "0"
    return f"{number:+.{max(1 - math.floor(math.log10(abs(number))), 2)}f}".replace("-", "−")


def kind_of(value: object) -> str:
    """
    >>> kind_of(None), kind_of([1])
    ('None', 'of type list')
    """
    return "None" if value is None else f"of type {type(value).__name__}"


def normalised(name: str) -> str:
    """One spelling for each name: macOS may write ñ as n and a tilde."""
    return unicodedata.normalize("NFC", name)


def paired_with_itself(node: object) -> str:
    return f"{quoted(node)} is paired with itself. A link joins two different nodes."
