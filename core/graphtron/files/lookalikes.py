"""Names stay as they are written, so a typing error makes a second node. That deserves a note."""

import re
from collections.abc import Hashable, Iterator, Sequence

from graphtron.phrases import counted, listed, quoted

_PLAIN = (("’", "'"), ("‘", "'"), ("“", '"'), ("”", '"'), ("–", "-"), ("\xa0", " "), ("  ", " "), (".0\0", "\0"))


def lookalike_notes(nodes: Sequence[Hashable]) -> Iterator[str]:
    """
    >>> list(lookalike_notes(["O'Neil", "7", "007", "o’neil"]))
    ['1 name is almost the same as another, but stays a node of its own: "o’neil" and "O\\'Neil".']
    """
    written = "\0".join(map(str, nodes)) + "\0"
    plain = written.lower()
    for fancy, simple in _PLAIN:
        plain = plain.replace(fancy, simple)
    plain = re.sub(r"(?<![^\0])(\d)e\+(\d\d)\0", lambda r: r[1] + "0" * int(r[2]) + "\0", plain)  # R's 100000.
    if plain == written or len(set(keys := plain.split("\0")[:-1])) == len(keys):
        return
    first: dict[str, Hashable] = {}
    pairs = [(node, first[key]) for node, key in zip(nodes, keys, strict=False) if first.setdefault(key, node) != node]
    examples = listed((f"{quoted(one)} and {quoted(other)}" for one, other in pairs), len(pairs), most=3)
    subject = counted(
        len(pairs),
        "name is almost the same as another, but stays",
        "names are almost the same as others, but each stays",
    )
    yield f"{subject} a node of its own: {examples}."
