"""Numbers as people write them, with decimal points or commas, and notes on signs that are not used."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

import numpy as np

from graphtron.arrays import Floats
from graphtron.errors import InputError
from graphtron.files.parsed_graph import NONE, ReaderChoices
from graphtron.graphs.arcs import HEAVIEST
from graphtron.graphs.headings import WEIGHT, heading_key
from graphtron.graphs.missing import UNCOMPUTED
from graphtron.phrases import counted, quoted

Refusal = Callable[[str, int], InputError]  # From a cause and a word's position to an error that says where it is.
_MARKS = {"point": ".", "comma": ","}
_PLAIN = r"[+−-]?(?:\d++(?:{0}\d*+)?|{0}\d++)(?:[eE][+−-]?\d++)?"
_GROUPED = r"[+−-]?[1-9]\d{{0,2}}(?:[{1} \xa0\u202f'’]\d{{3}})++(?:{0}\d*+)?"
_WRITTEN_WITH = {
    mark: re.compile(f"{_PLAIN}|{_GROUPED}".format(re.escape(mark), other)) for mark, other in (".,", ",.")
}
_UNGROUP = {
    mark: str.maketrans({mark: ".", "−": "-"} | dict.fromkeys(other + " \xa0\u202f'’")) for mark, other in (".,", ",.")
}
_SIGNED = (*WEIGHT, "sign", "signs", "polarity", "sentiment", "valence", "rating", "score", "correlation", "")
_NEGATIVE = {"-", "−", "-1", "−1", "-1.0", "neg", "negative"}
_SIGNS = _NEGATIVE | {"", "0", "+", "1", "+1", "1.0", "pos", "positive", "neutral"}


def is_number(word: str) -> bool:
    return bool(_WRITTEN_WITH["."].fullmatch(word) or _WRITTEN_WITH[","].fullmatch(word))


def is_whole(word: str) -> bool:
    """Also as NumPy and Excel write a whole number: 3.0 or 3.000e+00."""
    return is_number(word) and float(word.translate(_UNGROUP["." if "," not in word else ","])).is_integer()


def read_numbers(
    words: Sequence[str], noun: str, refuse: Refusal, choices: ReaderChoices, separator: str = ""
) -> Floats:
    """The words share one decimal mark. Beside semicolons, a comma is the usual one."""
    usual = "," if separator == ";" else "."
    numbers = None
    if usual == "." and "decimal" not in choices and not re.search(r"[^0-9.eE+-]", "".join(words)):
        with suppress(ValueError):
            numbers = np.fromiter(map(float, words), dtype=float, count=len(words))
    if numbers is None:
        for at, word in enumerate(words):
            if not is_number(word):
                cause = f"{quoted(word)} is not a number. Write it like 2, 0.5 or 1e-3." if word else "is blank."
                if word == UNCOMPUTED:
                    cause = "is a formula with no stored value. Open the workbook in a spreadsheet and save it again."
                error = refuse(f"the {noun} {cause}", at)
                raise or_unweighted(error, choices) if noun == "weight" else error
        mark = _decimal_mark(words, noun, refuse, choices, usual)
        numbers = np.array([float(word.translate(_UNGROUP[mark])) for word in words])
    for at in np.flatnonzero(np.abs(numbers) > HEAVIEST)[:1].tolist():
        raise refuse(f"the {noun} {quoted(words[at])} is larger than the limit of {HEAVIEST:g}.", at)
    return numbers


def read_weights(words: Sequence[str], refuse: Refusal, choices: ReaderChoices, separator: str = "") -> Floats:
    weights = read_numbers(words, "weight", refuse, choices, separator)
    for at in np.flatnonzero(weights < 0)[:1].tolist():
        error = refuse(f"the weight {quoted(words[at])} is negative. Weights must be 0 or more.", at)
        raise or_unweighted(error, choices)
    return weights


def or_unweighted(error: InputError, choices: ReaderChoices) -> InputError:
    """An error about a weight, with the offer to ignore the weights if the reader can."""
    if "weight" not in choices.offered:
        return error
    return choices.ask(InputError(f"{error} Correct it, or do without weights (--weight none)."), weight=NONE)


def _decimal_mark(words: Sequence[str], noun: str, refuse: Refusal, choices: ReaderChoices, usual: str) -> str:
    """Asks where nothing in the file says whether 1,234 is about a thousand or about one."""
    other = "," if usual == "." else "."
    marked = {mark: next((at for at, word in enumerate(words) if mark in word), None) for mark in ".,"}
    plain = marked[other] is None and ("decimal" not in choices or marked[usual] is None)
    if plain and all(map(_WRITTEN_WITH[usual].fullmatch, words)):
        return usual
    fitting = [mark for mark in (usual, other) if all(map(_WRITTEN_WITH[mark].fullmatch, words))]
    guess = next(name for name, mark in _MARKS.items() if mark == (fitting or [usual])[0])
    mark = _MARKS[choices.pick("decimal", {"point": "Point: 1,234.5", "comma": "Comma: 1.234,5"}, guess)]
    at, at_usual = marked[other] or 0, marked[usual]
    if "decimal" in choices and mark in fitting:
        return mark
    if len(fitting) == 2:
        readings = f"{words[at].replace(other, '')} or {words[at].replace(other, usual)}"
        cause = f"the {noun} {quoted(words[at])} could mean {readings}. Name the decimal mark (--decimal)."
        raise choices.ask(refuse(cause, at))
    grouped = any(word.count(".") + word.count(",") > 1 for word in words)
    if marked[other] is not None and at_usual is not None and "decimal" not in choices and not (fitting and grouped):
        cause = f"the {noun}s {quoted(words[at])} and {quoted(words[at_usual])} mix a point and a comma."
        error = refuse(f"{cause} Use one decimal mark and no thousands separator.", at)
        raise choices.ask(error) if fitting else error
    if mark not in fitting:
        at = next(at for at, word in enumerate(words) if not _WRITTEN_WITH[mark].fullmatch(word))
        raise choices.ask(refuse(f"the {noun} {quoted(words[at])} does not fit the decimal mark {quoted(mark)}.", at))
    return mark


def sign_notes(heading: str, counts: Mapping[str, int]) -> Iterator[str]:
    """No learner has negative edges. `counts` has the edges for each word of a column that is not the weight."""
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
