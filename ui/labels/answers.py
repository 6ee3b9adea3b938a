"""The visitor's answers about nodes, in the address: `answers=1f3a9c02;4:red;9:blue,12:red`. Nodes are positions."""

from urllib.parse import quote, unquote

from graphtron.graphs import Graph, Labels
from graphtron.graphs.classes import class_name
from ui.state.steps import Steps, tag_of
from ui.state.url_state import UrlState

LONGEST_CLASS = 200


class Answers(Steps[int, str]):
    ELSEWHERE = "another graph, or to other labels"

    def __init__(self, url: UrlState, tag: str, node_count: int) -> None:
        self.node_count = node_count
        super().__init__(url, tag)

    @classmethod
    def read(cls, url: UrlState, graph: Graph, labels: Labels) -> "Answers":
        return cls(url, tag_of((labels.numbers, graph.adjacency.indptr)), graph.node_count)

    @property
    def by_node(self) -> dict[int, str]:
        return self.latest

    def _parse(self, subject: str, value: str) -> tuple[int, str]:
        return int(subject), unquote(value)

    def _format(self, subject: int, value: str) -> str:
        return f"{subject}:{quote(value, safe=' ')}"

    def _checked(self, subject: int, value: str) -> tuple[int, str]:
        if not (0 <= subject < self.node_count and class_name(value) and len(value) <= LONGEST_CLASS):
            raise ValueError
        return subject, value
