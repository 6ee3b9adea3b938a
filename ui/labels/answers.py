"""The visitor's answers, in the address: `answers=1f3a9c02;4:red;9:blue,12:red`.

A tag comes first. It stands for the graph and its labels, so answers never land on the nodes of another graph. Each
part after it is one step of Undo: a click, or an uploaded file. Nodes are given by position.
"""

import hashlib
from dataclasses import dataclass
from urllib.parse import quote, unquote

import numpy as np

from graphtron.graphs import Graph, Labels
from graphtron.graphs.classes import class_name
from ui.state.url_state import UrlState

ANSWERS = "answers"
LONGEST_CLASS = 200


@dataclass
class Answers:
    url: UrlState
    tag: str
    node_count: int
    steps: list[dict[int, str]]

    @classmethod
    def read(cls, url: UrlState, graph: Graph, labels: Labels) -> "Answers":
        arrays = (labels.numbers, graph.adjacency.indptr)
        tag = hashlib.sha256(b"".join(np.asarray(each, "<i8").tobytes() for each in arrays)).hexdigest()[:8]
        answers, text = cls(url, tag, graph.node_count, []), url.peek(ANSWERS) or ""
        if text.partition(";")[0] != tag:
            url.set_aside(ANSWERS, text)  # They come back with their own graph.
            if text and url.just_opened:
                url.problems.append("The answers in this link belong to another graph, or to other labels.")
            return answers
        try:
            steps = [[pair.split(":") for pair in step.split(",")] for step in text.split(";")[1:]]
            answers.steps = [answers._checked({int(node): unquote(name) for node, name in step}) for step in steps]
        except ValueError:
            url.problems.append("The answers in this link are damaged. Was the link cut short when it was copied?")
            url.forget([ANSWERS])
        url.get_text(ANSWERS)
        return answers

    @property
    def by_node(self) -> dict[int, str]:
        return {node: name for step in self.steps for node, name in step.items()}

    def add(self, step: dict[int, str]) -> None:
        """Hearing the same answer twice changes nothing. Raises ValueError for one that is no good."""
        given = self.by_node
        if new := {node: name for node, name in self._checked(step).items() if given.get(node) != name}:
            self.steps.append(new)
            self._write()

    def keep(self, count: int) -> None:
        """Undo all steps after the first `count`."""
        if count < len(self.steps):
            del self.steps[count:]
            self._write()

    def _checked(self, step: dict[int, str]) -> dict[int, str]:
        if not all(
            0 <= node < self.node_count and class_name(name) and len(name) <= LONGEST_CLASS
            for node, name in step.items()
        ):
            raise ValueError
        return step

    def _write(self) -> None:
        steps = (",".join(f"{node}:{quote(name, safe=' ')}" for node, name in step.items()) for step in self.steps)
        self.url.touch()
        self.url.update({ANSWERS: ";".join([self.tag, *steps]) if self.steps else ""})
