"""Edges that are typed or printed in another notation, rewritten line for line as plain rows."""

import re

_ARROW = re.compile(r" ?(?:<?-{1,2}>|--|→|=>) *+| [-–—] ")
_HYPHENATED = re.compile(r"\w++-\w++")
_NODE_AND_COLON = re.compile(r"^([^:,;\t\n]++:)(?: |$)", re.MULTILINE)
_TUPLES = re.compile(r"\s*+\[?\s*+(?:\([^()]*+\)[ \t]*+(?:[,\n]\s*+|(?=\])|\Z))++\]?\s*+")
_ROWS_TO_SEARCH = 30


def as_rows(text: str) -> str:
    """
    >>> as_rows("Ana Li -> Bo"), as_rows("a b {'weight': 3}"), as_rows("[('a', 1), (1, 2)]")
    ('Ana Li\\tBo', 'a b 3', 'a, 1\\n1, 2')
    """
    lines = [line.strip() for line in text[:10_000].split("\n")[:_ROWS_TO_SEARCH] if line.strip()]
    if lines and re.fullmatch(r"[^{]++\{(?:'.*)?\}", lines[0]):
        return _without_dictionaries(text)
    if _TUPLES.fullmatch(text):
        return "\n".join(row.replace("'", "") for row in re.findall(r"\(([^()]*+)\)", text))
    if any("," in line for line in lines) and all(map(_NODE_AND_COLON.match, lines)):
        return _NODE_AND_COLON.sub(r"\1,", text)
    if lines and all(map(_HYPHENATED.fullmatch, lines)):
        return text.replace("-", " ")
    halves = [[half.strip() for half in _ARROW.split(line)] for line in lines]
    if lines and all(len(pair) == 2 and all(pair) and not re.search(r"[,;\t|]", "".join(pair)) for pair in halves):
        weighted = all(" " not in source and re.fullmatch(r"\S+ +[\d.]+", target) for source, target in halves)
        return _ARROW.sub(" " if weighted else "\t", text)
    return text


def _without_dictionaries(text: str) -> str:
    """networkx ends each row with a dictionary, of which the weight is kept."""
    weighted = "'weight': " in text

    def weight(data: re.Match[str]) -> str:
        found = re.search(r"'weight': (?:np\.\w+\()?([^,)}]+)", data[0])
        return found[1] if found else "1" if weighted else ""

    return re.sub(r"\{['}].*+", weight, text)
