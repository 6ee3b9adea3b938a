"""The learners know no negative edge, so a sign that is left unused needs a note."""

from collections.abc import Iterator, Mapping

from graphtron.files.tables.numbers import is_number
from graphtron.graphs.headings import WEIGHT, heading_key
from graphtron.phrases import counted, quoted

_SIGNED = (*WEIGHT, "sign", "signs", "polarity", "sentiment", "valence", "rating", "score", "correlation", "")
_NEGATIVE = {"-", "−", "-1", "−1", "-1.0", "neg", "negative"}
_SIGNS = _NEGATIVE | {"", "0", "+", "1", "+1", "1.0", "pos", "positive", "neutral"}


def sign_notes(heading: str, counts: Mapping[str, int]) -> Iterator[str]:
    """`counts` has how many edges carry each word of a column that is not read as the weight."""
    if heading_key(heading) in _SIGNED or all(word.lower() in _SIGNS for word in counts):
        yield from negative_notes(sum(count for word, count in counts.items() if is_negative(word)), heading)


def negative_notes(count: int, heading: str = "") -> Iterator[str]:
    if count:
        where = f" in {quoted(heading)}" if heading else ""
        yield f"Signs are not used: {counted(count, 'edge is', 'edges are')} negative{where}, and read as positive."


def is_negative(word: str) -> bool:
    if word.lower() in _NEGATIVE:
        return True
    return word[:1] in "-−" and is_number(word) and bool(word.lower().partition("e")[0].strip("-−0.,"))
