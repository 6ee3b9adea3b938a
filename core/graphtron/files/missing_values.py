"""A word for a missing value is neither a node nor a value, in any format."""

from dataclasses import replace
from typing import Any

from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.graphs.missing import MAYBE_MISSING, MISSING, OFTEN_MISSING, missing_among
from graphtron.phrases import counted, listed, quoted

_OPTIONS = {"usual": "As the column suggests", "always": "Always missing", "never": "Never missing"}
_SUSPECT = MISSING | MAYBE_MISSING


def without_missing(parsed: ParsedGraph, choices: ReaderChoices) -> ParsedGraph:
    arcs = parsed.arcs
    columns = [name for name, values in arcs.attributes.items() if not _SUSPECT.isdisjoint(values)]
    if not columns and _SUSPECT.isdisjoint(arcs.nodes):
        return parsed
    rule = choices.pick("missing", _OPTIONS, "usual")
    if rule == "never":
        return parsed

    def missing(words: set[Any], often: frozenset[str]) -> set[str]:
        return words & _SUSPECT if rule == "always" else missing_among(words - {None}, often)

    attributes, blanked, notes = dict(arcs.attributes), [], []
    for name in columns:
        if words := missing(set(attributes[name]), OFTEN_MISSING):
            count = sum(value in words for value in attributes[name])
            blanked.append(f"{_spelled(words)} in {counted(count, 'cell')} of {quoted(name)}")
            attributes[name] = [None if value in words else value for value in attributes[name]]
    if blanked:
        notes.append(f"Read as blank: {listed(blanked, len(blanked), most=4)}.")
    arcs, positions = replace(arcs, attributes=attributes), parsed.positions

    nodes: set[Any] = set(arcs.nodes)
    if words := missing(nodes, OFTEN_MISSING - {"NA"}):  # Among names, NA is as likely to be one.
        kept = [node not in words for node in arcs.nodes]
        arcs, positions = arcs.among(kept), None if positions is None else positions[kept]
        lost = counted(len(parsed.arcs.sources) - len(arcs.sources), "edge")
        notes.append(f"Read as a missing value and not as a node: {_spelled(words)}. Dropped its {lost}.")
    if notes:
        notes[-1] += " To keep such words, say so (--missing never)."
    if words := (nodes - words) & {"NA", "None"}:
        notes.append(f"{_spelled(words)} is read as a node. If it means that there is none, say so (--missing always).")
    return replace(parsed, arcs=arcs, positions=positions).noting(*notes)


def _spelled(words: set[str]) -> str:
    return " and ".join(map(quoted, sorted(words)))
