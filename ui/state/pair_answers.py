"""The visitor's answers about pairs, in the address: `answers=1f3a9c02;4-9:1;2-7:0,3-5:1`. Nodes are positions."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Self

from graphtron.errors import InputError
from graphtron.files.known_pairs import read_pair_answers
from graphtron.files.source import File
from ui.state.steps import Steps, tag_of
from ui.state.url_state import UrlState

Pair = tuple[int, int]


class PairAnswers(Steps[Pair, bool]):
    """True is a link. In an undirected graph, a pair has its smaller position first."""

    def __init__(self, url: UrlState, tag: str, node_count: int, directed: bool) -> None:
        self.node_count, self.directed = node_count, directed
        super().__init__(url, tag)

    @classmethod
    def read(cls, url: UrlState, tag_source: Iterable[Any], node_count: int, directed: bool) -> Self:
        """`tag_source` is arrays of whole numbers that tell this graph from others, such as its edges' ends."""
        return cls(url, tag_of([[node_count, directed], *tag_source]), node_count, directed)

    @property
    def by_pair(self) -> dict[Pair, bool]:
        return self.latest

    def add_file(
        self,
        file: File,
        nodes: Sequence[Hashable],
        names: Sequence[str] = (),
        check: Callable[[dict[Pair, bool]], object] | None = None,
    ) -> None:
        """As one step. A file that cannot be read, or for which `check` raises `InputError`, becomes a message."""
        self.url.touch()
        try:
            step = read_pair_answers(file, nodes, self.directed, names)
            if check:
                check(step)
        except InputError as error:
            self.url.problems.append(f"{error} Your other answers are kept.")
        else:
            self.add(step)

    def _parse(self, subject: str, value: str) -> tuple[Pair, bool]:
        source, target = map(int, subject.split("-"))
        return (source, target), bool(("0", "1").index(value))

    def _format(self, subject: Pair, value: bool) -> str:
        return f"{subject[0]}-{subject[1]}:{value:d}"

    def _checked(self, subject: Pair, value: bool) -> tuple[Pair, bool]:
        return checked_pair(subject, self.node_count, self.directed), bool(value)


def checked_pair(pair: Pair, node_count: int, directed: bool) -> Pair:
    source, target = map(int, pair if directed else sorted(pair))
    if source == target or not (0 <= source < node_count and 0 <= target < node_count):
        raise ValueError
    return source, target
