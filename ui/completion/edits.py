"""The visitor's what-if edits, in the address, and the problem that they and the answers make.

`edits=1f3a9c02;4-9:1;2-7:hide;4.out:6;4@age:35` makes one pair an edge, hides another, pins an out-degree and changes
an attribute. A pin with no number is free again.
"""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple
from urllib.parse import quote, unquote

import numpy as np

from graphtron import cache
from graphtron.completion import Network, edit
from graphtron.workspace import scripts
from ui.completion.fits import Edited
from ui.completion.known_choice import CompletionTask
from ui.state.pair_answers import Pair, PairAnswers, checked_pair
from ui.state.steps import Steps
from ui.state.url_state import UrlState

LONGEST_VALUE = 200
STATES: dict[str, bool | None] = {"1": True, "0": False, "hide": None}
_SUBJECT = re.compile(r"(\d+)(?:-(\d+)|\.(out|in)|@(.+))")


class Subject(NamedTuple):
    kind: Literal["pair", "out", "in", "attribute"]
    node: int
    target: int = 0  # Of a pair.
    attribute: str = ""


class Edits(Steps[Subject, str]):
    KEY = "edits"

    def __init__(self, url: UrlState, answers: PairAnswers) -> None:
        self.node_count, self.directed = answers.node_count, answers.directed
        super().__init__(url, answers.tag)

    @property
    def by_pair(self) -> dict[Pair, bool | None]:
        return {(each.node, each.target): STATES[text] for each, text in self.latest.items() if each.kind == "pair"}

    def _parse(self, subject: str, value: str) -> tuple[Subject, str]:
        if not (found := _SUBJECT.fullmatch(subject)):
            raise ValueError
        node, target, side, attribute = found.groups()
        kind: Any = "pair" if target else side or "attribute"
        return Subject(kind, int(node), int(target or 0), unquote(attribute or "")), unquote(value)

    def _format(self, subject: Subject, value: str) -> str:
        endings = {"pair": f"-{subject.target}", "attribute": f"@{quote(subject.attribute, safe=' ')}"}
        return f"{subject.node}{endings.get(subject.kind, f'.{subject.kind}')}:{quote(value, safe=' ')}"

    def _checked(self, subject: Subject, value: str) -> tuple[Subject, str]:
        if subject.kind == "pair" and value in STATES:
            return Subject("pair", *checked_pair((subject.node, subject.target), self.node_count, self.directed)), value
        is_pin = subject.kind == "out" or (subject.kind == "in" and self.directed)
        good = (not value or 0 <= int(value) < self.node_count) if is_pin else bool(subject.attribute)
        if not (good and 0 <= subject.node < self.node_count and len(value) <= LONGEST_VALUE):
            raise ValueError
        return subject, value


def read_answers_and_edits(url: UrlState, network: Network) -> tuple[PairAnswers, Edits]:
    """They belong to the graph, and so outlast a change of split or of method."""
    answers = PairAnswers.read(url, [np.flatnonzero(network.edges)], len(network.nodes), network.directed)
    return answers, Edits(url, answers)


def edited(task: CompletionTask, answers: Mapping[Pair, bool], edits: Mapping[Subject, str]) -> Edited:
    """An edit of a pair overrides an answer. What changes nothing is left out, so that it causes no refit."""
    problem, names = task.problem, task.problem.nodes
    states = {**answers, **{(at.node, at.target): STATES[text] for at, text in edits.items() if at.kind == "pair"}}
    columns = {str(name): name for name in problem.attributes}
    to_learn_from: dict[str, dict[Any, Any]] = {
        "pairs": {
            (names[j], names[k]): state
            for (j, k), state in sorted(states.items())
            if state != (problem.edges[j, k] if problem.known[j, k] else None)
        },
        "attributes": {
            (names[at.node], columns[at.attribute]): text
            for at, text in sorted(edits.items())
            if at.kind == "attribute" and at.attribute in columns
        },
    }
    pins = {
        argument: {names[at.node]: int(text) for at, text in sorted(edits.items()) if at.kind == side and text}
        for argument, side in (("degrees", "out"), ("in_degrees", "in"))
    }
    return Edited(_with(task, to_learn_from | pins), _with(task, to_learn_from))


def _with(task: CompletionTask, arguments: Mapping[str, Mapping[Any, Any]]) -> CompletionTask:
    if not (changes := {name: values for name, values in arguments.items() if values}):
        return task
    key = task.key, tuple((name, tuple(values.items())) for name, values in changes.items())
    problem = cache.computed((edit, key), lambda: edit(task.problem, **changes))
    script = task.script + scripts.edits(changes, scored=task.truth is not None)
    return task._replace(key=key, problem=problem, truth=task.truth and task.truth.given(problem), script=script)
