"""The features of a pair j → k: [|x_j − x_k|, x_j, x_k, 1], centred and scaled over the observed edges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.completion.attributes import NodeColumns, changed_columns, node_columns, own_values
from graphtron.completion.problem import Problem

_LEAST_SCALE = 0.05  # Of the deviation over all pairs. A feature can be constant on the edges.


class Differences(NamedTuple):
    """How the difference features come from the nodes' values. Each has one entry, or one column, for each feature."""

    values: Floats
    is_category: Mask
    centres: Floats
    scales: Floats

    def of_pair(self, source: int, target: int) -> Floats:
        apart = np.abs(self.values[source] - self.values[target])
        return np.asarray((np.where(self.is_category, apart != 0, apart) - self.centres) / self.scales)


@dataclass(frozen=True, eq=False)
class PairFeatures:
    """A matrix with one row a pair. Only the differences are stored for each pair; the rest is stored for each node."""

    names: tuple[str, ...]
    sources: Indices
    targets: Indices
    differences: Floats
    as_source: Floats
    as_target: Floats
    notes: tuple[str, ...]
    structural: bool
    recipe: Differences

    @classmethod
    def of(cls, problem: Problem, attributes: Mapping[str, Sequence[Any]] | None = None) -> "PairFeatures":
        """For all n² pairs, row by row: j → k is row j·n + k.

        With `attributes`, they are the features of those values, but centred and scaled as the problem's own are.
        """
        columns, size = node_columns(problem), problem.size
        shown = columns if attributes is None else changed_columns(problem, attributes)
        sources, targets = np.divmod(np.arange(size * size, dtype=np.int32), size)
        observed = np.flatnonzero(problem.edges)

        compared = columns.numbers | columns.categories
        differences = np.empty((size * size, len(compared)))
        recipe = Differences(
            _side_by_side(shown.numbers | shown.categories, size),
            np.array([name in columns.categories for name in compared], dtype=bool),
            *np.empty((2, len(compared))),
        )

        def gaps(values: Floats, is_category: bool) -> Floats:
            apart = np.abs(values[sources] - values[targets])
            return np.asarray((apart != 0).astype(float) if is_category else apart)

        for column, values in enumerate(compared.values()):
            apart = gaps(values, recipe.is_category[column])
            recipe.centres[column], recipe.scales[column] = apart[observed].mean(), _scale(apart[observed], apart)
            if shown is not columns:
                apart = gaps(recipe.values[:, column], recipe.is_category[column])
            differences[:, column] = (apart - recipe.centres[column]) / recipe.scales[column]
        names = [f"difference in {name}" for name in columns.numbers] + [
            f"different {name}" for name in columns.categories
        ]

        described = columns.numbers | columns.indicators
        if problem.directed:
            names += [f"{end}’s {name}" for end in ("source", "target") for name in described]
        else:
            names += [f"both ends’ {name}" for name in described]
        as_source, as_target = _ends(columns, problem)
        on_edges = as_source[sources[observed]] + as_target[targets[observed]]
        scale = _scale(on_edges, as_source + as_target)
        as_source, as_target = (
            np.column_stack([(end - on_edges.mean(axis=0) / 2) / scale, np.full(size, 0.5)])
            for end in _ends(shown, problem)
        )
        return cls(
            (*names, "bias"),
            sources,
            targets,
            differences,
            as_source,
            as_target,
            tuple(columns.notes),
            columns.structural,
            recipe,
        )

    def at(self, rows: Indices) -> "PairFeatures":
        return replace(self, sources=self.sources[rows], targets=self.targets[rows], differences=self.differences[rows])

    def matrix(self) -> Floats:
        return np.hstack([self.differences, self.as_source[self.sources] + self.as_target[self.targets]])

    def scores(self, weights: Floats) -> Floats:
        """`matrix() @ weights`."""
        split = self.differences.shape[1]
        scores = self.differences @ weights[:split]
        scores += (self.as_source @ weights[split:]).take(self.sources)
        scores += (self.as_target @ weights[split:]).take(self.targets)
        return scores

    def total(self, amounts: Floats) -> Floats:
        """`amounts @ matrix()`."""
        size = len(self.as_source)
        leaving, arriving = (np.bincount(end, amounts, size) for end in (self.sources, self.targets))
        return np.concatenate([amounts @ self.differences, leaving @ self.as_source + arriving @ self.as_target])


def _side_by_side(columns: Mapping[str, Floats], size: int) -> Floats:
    return np.array(list(columns.values()), dtype=float).reshape(-1, size).T


def _ends(columns: NodeColumns, problem: Problem) -> tuple[Floats, Floats]:
    """What a node adds to a pair's features as its source, and as its target."""
    ends = _side_by_side(columns.numbers | columns.indicators, problem.size)
    return (np.hstack([ends, 0 * ends]), np.hstack([0 * ends, ends])) if problem.directed else (ends, ends)


def _scale(on_edges: Floats, on_all: Floats) -> Floats:
    return np.asarray(np.maximum(on_edges.std(axis=0), np.maximum(_LEAST_SCALE * on_all.std(axis=0), 1e-9)))


def pair_descriptions(problem: Problem, source: int, target: int) -> dict[str, str]:
    """For each feature's name, what it is for this pair: "same office (Boston)" for "different office"."""
    columns, ones, others = node_columns(problem), own_values(problem, source), own_values(problem, target)
    texts = {}
    for name in ones.keys() & (columns.numbers | columns.categories).keys():
        one, other = ones[name], others[name]
        if name in columns.categories:
            same = columns.categories[name][source] == columns.categories[name][target]
            state = "unknown" if "blank" in (one, other) else "different"
            texts[f"different {name}"] = f"same {name} ({one})" if same else f"{state} {name} ({one}, {other})"
        else:
            texts[f"difference in {name}"] = (
                f"same {name} ({one})" if one == other else f"gap in {name} ({one}, {other})"
            )
            texts |= {f"source’s {name}": f"source’s {name} ({one})", f"target’s {name}": f"target’s {name} ({other})"}
            texts[f"both ends’ {name}"] = f"both ends’ {name} ({one}, {other})"
    for key, marks in columns.indicators.items():
        name, _, word = key.partition(" = ") if " = " in key else key.rpartition(" is ")
        for end, node in (("source", source), ("target", target)):
            texts[f"{end}’s {key}"] = f"{end}’s {name} is {'' if marks[node] else 'not '}{word}"
        ends = ("neither end", "one end", "both ends")[int(marks[source] + marks[target])]
        texts[f"both ends’ {key}"] = f"{name} is {word} at {ends}"
    if problem.directed:
        reverse = ("is absent", "is present")[int(problem.edges[target, source])]
        texts["the reverse edge"] = f"the reverse edge {reverse if problem.known[target, source] else 'is unknown'}"
    return texts
