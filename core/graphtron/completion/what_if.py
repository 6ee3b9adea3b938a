"""Edits to a problem: pairs that are checked, hidden or flipped, pinned degrees and changed attributes."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from graphtron.arrays import Indices
from graphtron.completion.attributes import usable_attributes
from graphtron.completion.features import PairFeatures
from graphtron.completion.learners.contract import Fit, LinearShares, linear_fit
from graphtron.completion.network import Network
from graphtron.completion.problem import Degrees, Problem, check_problem
from graphtron.completion.splits import pair_rows
from graphtron.errors import InputError, check_type
from graphtron.graphs.attribute_values import BLANKS, Categories, cell_number, cell_text
from graphtron.phrases import paired_with_itself, quoted


def edit(
    problem: Problem,
    pairs: Mapping[tuple[Hashable, Hashable], bool | None] | None = None,
    *,
    degrees: Mapping[Hashable, int] | None = None,
    in_degrees: Mapping[Hashable, int] | None = None,
    attributes: Mapping[tuple[Hashable, str], Any] | None = None,
) -> Problem:
    """Return a copy of a problem with checked pairs or what-if edits. Nodes are given by name.

    Pass it to `Completion.what_if` to predict with the weights that you have, or to `complete` to learn again. Edited
    pairs are not taken as a random sample, so they change neither the density nor the test of `estimate_precision`.

    Parameters
    ----------
    problem : Problem
    pairs : mapping, list or DataFrame, optional
        `{(source, target): True or False}` makes a pair a known edge or a known non-edge. None hides it.
    degrees, in_degrees : mapping, optional
        `{node: number}` pins a degree in the completed graph, known edges included. In a directed graph, `degrees` are
        out-degrees. A pin applies to the prediction, and not to learning.
    attributes : mapping, optional
        `{(node, attribute): value}`. None is a blank.

    Returns
    -------
    Problem

    Examples
    --------
    >>> from graphtron.completion import complete, generate_network, split
    >>> problem, truth = split(generate_network("clustered", nodes=60))
    >>> result = complete(problem, "logistic").what_if(edit(problem, degrees={7: 9}))
    >>> int((result.predicted | problem.edges)[7].sum())
    9
    """
    check_problem(problem)
    for name, given in {"degrees": degrees, "in_degrees": in_degrees, "attributes": attributes}.items():
        check_type(given, Mapping | None, name, "a dictionary")
    if in_degrees and not problem.directed:
        raise InputError("An undirected graph has no in-degrees. Pin `degrees`.")
    network = Network(problem.nodes, problem.edges, problem.attributes, problem.directed)
    known, edges = problem.known.copy(), problem.edges.copy()
    rows = [] if pairs is None else pair_rows(pairs, may_be_none=True)
    sources, targets = (network.indices([row[end] for row in rows]).tolist() for end in (0, 1))
    for j, k, (source, _, present) in zip(sources, targets, rows, strict=True):
        if j == k:
            raise InputError(paired_with_itself(source))
        for cell in ((j, k),) if problem.directed else ((j, k), (k, j)):
            known[cell], edges[cell] = present is not None, bool(present)

    pins = problem.pins
    if degrees or in_degrees:
        pins = pins or Degrees(*np.full((2, problem.size), -1))
        outgoing = _pinned(network, pins.outgoing, degrees or {})
        pins = Degrees(outgoing, _pinned(network, pins.incoming, in_degrees or {}) if problem.directed else outgoing)
    return replace(
        problem,
        attributes=_changed(network, attributes) if attributes else problem.attributes,
        known=known,
        edges=edges,
        sampled=None if problem.pattern == "pairs" else problem.observed,
        original=problem.original or problem,
        pins=pins,
    )


def rescored(fit: Fit, learned_on: Problem, edited: Problem) -> Fit:
    """The scores that a fit gives to an edited problem. Features stay centred and scaled as they were in learning."""
    same_values = all(_same(values, edited.attributes[name]) for name, values in learned_on.attributes.items())
    if fit.shares is None and fit.weights:
        raise InputError("This result was stored without its model. Run `complete` again.")
    if fit.rescore is None and (same_values or not isinstance(fit.shares, LinearShares)):
        return fit  # A linear model has scored the known pairs too.
    features = PairFeatures.of(learned_on, None if same_values else edited.attributes)
    if fit.rescore is not None:
        with threadpool_limits(1, "openmp"):
            return fit.rescore(edited, features)
    linear = linear_fit(features, np.array([fit.weights[name] for name in features.names]), {}, "")
    return replace(fit, scores=linear.scores, shares=linear.shares)


def _same(values: Sequence[Any], others: Sequence[Any]) -> bool:
    return values is others or list(map(cell_text, values)) == list(map(cell_text, others))


def _pinned(network: Network, before: Indices, degrees: Mapping[Hashable, int]) -> Indices:
    for node, degree in degrees.items():
        if not (isinstance(degree, int | np.integer) and 0 <= degree < len(before)):
            allowed = f"a whole number from 0 to {len(before) - 1:,}"
            raise InputError(f"The degree of {quoted(node)} must be {allowed}, not {quoted(degree)}.")
    pins = before.copy()
    pins[network.indices(degrees)] = list(degrees.values())
    return pins


def _changed(network: Network, changes: Mapping[tuple[Hashable, str], Any]) -> dict[str, Sequence[Any]]:
    is_number, columns = usable_attributes(network.attributes), dict[str, list[Any]]()
    for key, value in changes.items():
        if not (isinstance(key, tuple) and len(key) == 2):
            raise InputError("Give the attributes as {(node, attribute): value}.")
        name, (position,) = network.column(key[1]), network.indices([key[0]])
        if name not in is_number:
            raise InputError(f"{quoted(name)} cannot be changed: it is a vector, or no method learns from it.")
        if is_number[name] and cell_text(value).casefold() not in BLANKS:
            if math.isnan(number := cell_number(cell_text(value))):
                raise InputError(f"The attribute {quoted(name)} holds numbers, and {quoted(value)} is not one.")
            # Among numbers that were read with a decimal comma, a point would make the column ambiguous.
            with_commas = any("," in each for each in network.attributes[name] if isinstance(each, str))
            value = repr(number).replace(".", ",") if with_commas else number
        columns.setdefault(name, list(network.attributes[name]))[position] = value
    kept = network.attributes
    return {
        **kept,
        **{name: Categories(each) if isinstance(kept[name], Categories) else each for name, each in columns.items()},
    }
