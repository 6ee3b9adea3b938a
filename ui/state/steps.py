"""What the visitor answered or changed, as steps of Undo in the address: `answers=1f3a9c02;4:red;9:blue,12:red`.

A tag comes first. It stands for the graph, so an entry never lands on the nodes of another graph. Each part after it is
one step: a click, or an uploaded file. A text that is too long for an address goes to the store (see `UrlState`).
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from ui.state.url_state import UrlState

Subject = TypeVar("Subject", bound=Hashable)
Value = TypeVar("Value")


def tag_of(arrays: Iterable[Any]) -> str:
    """From arrays of whole numbers. It is the same on every machine."""
    return hashlib.sha256(b"".join(np.asarray(each, "<i8").tobytes() for each in arrays)).hexdigest()[:8]


class Steps(ABC, Generic[Subject, Value]):
    """A subclass says how one `subject:value` entry is written, and which entries are good."""

    KEY: ClassVar[str] = "answers"  # In the address, and in messages.
    ELSEWHERE: ClassVar[str] = "another graph"

    def __init__(self, url: UrlState, tag: str) -> None:
        self.url, self.tag = url, tag
        self.steps: list[dict[Subject, Value]] = []
        text = url.peek(self.KEY) or ""
        if text.partition(";")[0] != tag:
            url.set_aside(self.KEY, text)  # They come back with their own graph.
            if text and url.just_opened:
                url.problems.append(f"The {self.KEY} in this link belong to {self.ELSEWHERE}.")
            return
        try:
            self.steps = [
                dict(self._checked(*self._parse(*_halves(entry))) for entry in step.split(","))
                for step in text.split(";")[1:]
            ]
        except ValueError:
            url.problems.append(f"The {self.KEY} in this link are damaged. Was the link cut short when it was copied?")
            url.forget([self.KEY])
        url.get_text(self.KEY)

    @property
    def latest(self) -> dict[Subject, Value]:
        """The last value that each subject was given."""
        return {subject: value for step in self.steps for subject, value in step.items()}

    def add(self, step: Mapping[Subject, Value]) -> None:
        """Hearing the same entry twice changes nothing. Raises ValueError for one that is no good."""
        given, checked = self.latest, dict(self._checked(*entry) for entry in step.items())
        if new := {each: value for each, value in checked.items() if each not in given or given[each] != value}:
            self.steps.append(new)
            self._write()

    def keep(self, count: int) -> None:
        """Undo all steps after the first `count`."""
        if 0 <= count < len(self.steps):
            del self.steps[count:]
            self._write()

    @abstractmethod
    def _parse(self, subject: str, value: str) -> tuple[Subject, Value]: ...

    @abstractmethod
    def _format(self, subject: Subject, value: Value) -> str: ...

    @abstractmethod
    def _checked(self, subject: Subject, value: Value) -> tuple[Subject, Value]:
        """The entry in its usual form. Raises ValueError for one that is no good."""

    def _write(self) -> None:
        steps = (",".join(self._format(*entry) for entry in step.items()) for step in self.steps)
        self.url.touch()
        self.url.update({self.KEY: ";".join([self.tag, *steps]) if self.steps else ""})


def _halves(entry: str) -> tuple[str, str]:
    subject, value = entry.split(":")
    return subject, value
