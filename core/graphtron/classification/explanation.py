"""Why a node got its prediction: the known nodes and the attributes that weighed most."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from graphtron.arrays import Floats
from graphtron.classification.blend import LabelFit
from graphtron.classification.methods import FAR, NEAR, degrees_around, graphtron_run, structure_inputs
from graphtron.classification.problem import LabelProblem
from graphtron.classification.spreading import spread
from graphtron.graphs.attribute_values import shown_value, single_columns

_MOST_LISTED = 5


class KnownNode(NamedTuple):
    node: Hashable
    label: str
    share: float  # Of the weight that reaches the explained node from all known nodes.
    is_neighbour: bool


class Attribute(NamedTuple):
    name: str
    value: str  # The node's own, as in the data.
    effect: float  # On the log odds of the first class against the second.
    from_neighbours: bool  # Most of the effect comes from the values of the nodes around it.


class Explanation(NamedTuple):
    """The reasons for one node's prediction. For a known node, the prediction is made without its label."""

    chances: list[tuple[str, float]]  # The likeliest classes first. Empty if the node is undecided.
    methods: dict[str, str | None]  # Each method's own prediction.
    known_nodes: list[KnownNode]
    attributes: list[Attribute]


def explain(problem: LabelProblem, fit: LabelFit, node: int) -> Explanation:
    names, shares = [problem.labels.classes[code] for code in problem.classes], fit.shares[:, node]
    ranked = np.argsort(-shares, kind="stable")
    # The regressions have learned from a known node's own label, so their weights would only repeat it.
    by_attributes = shares.any() and problem.labels.codes[node] < 0
    return Explanation(
        [(names[at], float(shares[at])) for at in ranked[:_MOST_LISTED] if shares[at] > 0],
        {name: names[own[node]] if own[node] >= 0 else None for name, own in fit.guesses.items()},
        _known_nodes(problem, fit, node),
        _attributes(problem, fit, node, *ranked[:2]) if by_attributes else [],
    )


def _known_nodes(problem: LabelProblem, fit: LabelFit, node: int) -> list[KnownNode]:
    graph, known = problem.graph, problem.known
    edges, others = graph.adjacency[[node]].toarray()[0], known != node
    pull = np.zeros(graph.node_count)
    for name, alpha in (("spreading", FAR), ("local-spreading", NEAR)):
        if fit.weights.get(name):
            # The system is symmetric: what spreads from a known node to this one also spreads back.
            reach = spread(graph, np.array([node]), np.array([0]), 1, alpha)[known, 0] * others
            pull[known] += fit.weights[name] * reach / (reach.sum() or 1)
    if "graphtron" in fit.weights:
        run = graphtron_run(problem, others)
        mistakes = run.order[run.guesses != np.searchsorted(problem.classes, problem.labels.codes[run.order]) + 1]
        pull[mistakes] = edges[mistakes]
    return [
        KnownNode(
            graph.nodes[at], problem.labels.classes[problem.labels.codes[at]], pull[at] / pull.sum(), bool(edges[at])
        )
        for at in np.argsort(-pull, kind="stable")[:_MOST_LISTED].tolist()
        if pull[at] > 0
    ]


def _attributes(problem: LabelProblem, fit: LabelFit, node: int, first: int, second: int) -> list[Attribute]:
    features, graph = problem.features, problem.graph

    def effects(method: str, row: Any) -> Floats:
        weights = fit.coefficients[method]
        return np.asarray(fit.weights[method] * row * (weights[:, first] - weights[:, second]))

    own = features.matrix[[node]].toarray()[0]
    total = effects("attributes", own) if "attributes" in fit.weights else np.zeros(len(own))
    if "smoothed" in fit.weights and not features.is_compressed:
        total += effects("smoothed", features.smoothed[node])
    by_title: dict[tuple[str, str], list[float]] = {}  # The columns of one category count together.
    for key, effect, value in zip(zip(features.attributes, features.titles, strict=True), total, own, strict=True):
        by_title.setdefault(key, [0.0, 0.0])[bool(value)] += float(effect)
    found = []
    for (attribute, title), (around, itself) in sorted(by_title.items(), key=lambda each: -abs(sum(each[1])))[
        :_MOST_LISTED
    ]:
        columns = (
            dict(single_columns({attribute: graph.attributes[attribute]})) if attribute in graph.attributes else {}
        )
        value = shown_value(columns[title][node]) if title in columns else "yes" if itself else "no"
        found.append(Attribute(title, value, around + itself, abs(around) > abs(itself)))
    if "structure" in fit.weights:
        titles, values = ("number of neighbours", "mean degree of neighbours"), degrees_around(graph)[:, node]
        parts = zip(titles, values, effects("structure", structure_inputs(graph)[node]), strict=True)
        found += [
            Attribute(title, f"{value:,.1f}".removesuffix(".0"), float(effect), False) for title, value, effect in parts
        ]
    return sorted((each for each in found if abs(each.effect) >= 0.01), key=lambda each: -abs(each.effect))[
        :_MOST_LISTED
    ]
