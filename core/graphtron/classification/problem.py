"""What a method may learn from: the graph, the known labels and the attributes. It never holds a hidden label."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.errors import InputError, check_type
from graphtron.graphs import Graph, Labels
from graphtron.graphs.attribute_values import gives_away
from graphtron.graphs.classes import class_name
from graphtron.graphs.columns import LABEL
from graphtron.graphs.features import Features, features_of
from graphtron.phrases import listed, quoted

FOLDS = 5
MOST_CLASSES, _MOST_CELLS = 500, 5 * 10**7  # A cell is one class's score at one node.
_MOST_SCREENED, _FEWEST_TO_SCREEN = 2_000, 10  # Known nodes.
_MOST_COLUMNS_SCREENED = 100


@dataclass(frozen=True, eq=False)
class LabelProblem:
    graph: Graph
    labels: Labels  # With the answers.
    features: Features
    sampled: Mask  # The nodes that were known before any check. Only these are scored, as checks favour hard nodes.
    seed: int = 0
    notes: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, graph: Graph, labels: Labels, ignore: Iterable[str] = (), extra: Any = None, seed: int = 0
    ) -> "LabelProblem":
        left_out, notes = screen_columns(graph, labels, frozenset(ignore))
        return cls(graph, labels, features_of(graph, left_out, extra), labels.codes >= 0, seed, notes)

    def with_answers(self, answers: Mapping[Hashable, Any]) -> "LabelProblem":
        """An answer may correct a known label, or name a new class. Letter case alone does not make a class new."""
        check_type(answers, Mapping, "answers", "a dictionary from nodes to classes")
        codes, classes = self.labels.codes.astype(int), list(self.labels.classes)
        by_name = {class_name(name): code for code, name in enumerate(classes)}
        by_letters = {name.casefold(): code for code, name in enumerate(classes)}
        for node, value in answers.items():
            if (name := class_name(value)) is None:
                raise InputError(f"The answer for node {quoted(node)} is blank.")
            codes[self.graph.index(node)] = by_name.setdefault(
                name, by_letters.setdefault(name.casefold(), len(classes))
            )
            if by_name[name] == len(classes):
                classes.append(name)
        notes = self.labels.notes
        if new := classes[len(self.labels.classes) :]:
            notes += (f"These classes come only from the answers: {listed(map(quoted, new), len(new))}.",)
        return replace(self, labels=Labels(tuple(classes), codes, notes))

    def check(self) -> None:
        count = len(self.classes)
        if count == 0:
            raise InputError("No node has a label. Give labels to a few nodes of each class, and leave the rest blank.")
        if count == 1:
            only = quoted(self.labels.classes[self.classes[0]])
            raise InputError(f"All known labels are {only}. Give a label to at least one node of another class.")
        if count > (most := min(MOST_CLASSES, _MOST_CELLS // self.graph.node_count)):
            raise InputError(
                f"The labels hold {count:,} classes, and the limit here is {most:,}. Is this a column of names?"
            )

    @cached_property
    def known(self) -> Indices:
        return np.flatnonzero(self.labels.codes >= 0)

    @cached_property
    def classes(self) -> Indices:
        """The codes of the classes that some known node has. Methods number the classes by their place in this list."""
        return np.unique(self.labels.codes[self.known])

    @cached_property
    def targets(self) -> Indices:
        """The class of each known node."""
        return np.searchsorted(self.classes, self.labels.codes[self.known])

    @cached_property
    def folds(self) -> Indices:
        """The fold of each known node. Each class is dealt out evenly."""
        order = np.lexsort((np.random.default_rng([self.seed, 0]).random(len(self.known)), self.targets))
        return np.argsort(order) % FOLDS


def screen_columns(graph: Graph, labels: Labels, ignore: frozenset[str]) -> tuple[frozenset[str], tuple[str, ...]]:
    """The columns to leave out, and notes on those that give the labels away."""
    known, blank = np.flatnonzero(labels.codes >= 0), np.flatnonzero(labels.codes < 0)
    known, blank = (nodes[:: 1 + len(nodes) // _MOST_SCREENED].tolist() for nodes in (known, blank))
    names = [class_name(name) for name in labels.classes]
    numbers, screened = labels.numbers[known], _MOST_COLUMNS_SCREENED if len(known) >= _FEWEST_TO_SCREEN else 0
    left_out, copies, absent, telling = set(ignore), list[str](), list[str](), list[str]()
    for place, (name, values) in enumerate(graph.attributes.items()):
        if name in ignore or str(name).casefold() == LABEL:
            left_out.add(name)
        elif known and all(class_name(values[node]) == names[labels.codes[node]] for node in known):
            copies.append(name)
        elif blank and all(class_name(values[node]) is None for node in blank):
            absent.append(name)
        elif place < screened and gives_away([values[node] for node in known], numbers):
            mostly_blank = 2 * sum(class_name(values[node]) is None for node in blank) > len(blank)
            (absent if mostly_blank else telling).append(name)

    def note(columns: list[str], text: str) -> list[str]:
        return [text.format(listed(map(quoted, columns), len(columns), most=5))] if columns else []

    notes = [
        *note(copies, "Not used, because it repeats the labels: {}."),
        *note(absent, "Not used, because the nodes without a label do not have it: {}."),
        *note(
            telling,
            "{} gives the label away: that column alone fits nearly all the known labels. "
            "If it was made from the labels, leave it out (--ignore COLUMN, or ignore= in Python).",
        ),
    ]
    return frozenset({*left_out, *copies, *absent}), tuple(notes)
