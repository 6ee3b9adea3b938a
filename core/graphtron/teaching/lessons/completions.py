"""A picture of one method completing one split. Step k holds its k most confident predictions."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.cache import cached
from graphtron.completion import Completion, Network, Options, Problem, Truth, complete, generate_network, split
from graphtron.completion.generators import NETWORKS, NODES
from graphtron.completion.learners import METHODS
from graphtron.completion.paper import PUBLISHED
from graphtron.completion.result import degrees_for
from graphtron.completion.scores import trial_seeds
from graphtron.errors import InputError, look_up
from graphtron.graphs.generators import SEED
from graphtron.metrics import MEANINGS, TITLES, Metrics, Summary, measure
from graphtron.settings import with_defaults
from graphtron.teaching.lessons.facts import Fact, Picture
from graphtron.teaching.lessons.spec import CompletionSpec, at

MOST_NODES = 200
_NODES_UNLESS_GIVEN = 60
_UNITS = {"accuracy": "share", "recall": "share", "precision": "share", "auc": "auc"}


def _of_metric(name: str, unit: str) -> dict[str, Fact]:
    title = TITLES[name]
    facts = {
        name: Fact(title, MEANINGS[name], lambda p, k: p.metrics(k)[name], unit),
        f"mean_{name}": Fact(f"Mean {name}", f"{title}, over the trials.", lambda p, _: p.mean(name), unit),
    }
    if name in PUBLISHED["svm"]:
        meaning = f"{title} in the paper's Table 1, on its own data."
        facts[f"published_{name}"] = Fact(f"Published {name}", meaning, lambda p, _: p.published(name), unit)
    return facts


_FACTS = {
    "nodes": Fact("Nodes", "How many nodes the graph has.", lambda p, _: p.problem.size),
    "seen_nodes": Fact("Observed nodes", "All pairs among these are known.", lambda p, _: p.problem.seen.sum()),
    "known_pairs": Fact("Known pairs", "Pairs known to be an edge or not.", lambda p, _: p.count(p.problem.known)),
    "known_edges": Fact("Known edges", "The edges that a method learns from.", lambda p, _: p.count(p.problem.edges)),
    "known_share": Fact("Share known", "The share of all pairs that is known.", lambda p, _: p.known_share, "share"),
    "hidden_pairs": Fact("Hidden pairs", "The pairs to be predicted.", lambda p, _: p.count(p.problem.unknown)),
    "hidden_edges": Fact("Hidden edges", "Hidden pairs that are really edges.", lambda p, _: p.count(p.hidden)),
    "density": Fact("Density", "The share of hidden pairs that are edges.", lambda p, _: p.density, "share"),
    "predicted": Fact("Predicted", MEANINGS["predicted_edges"], lambda _, k: k),
    "hits": Fact("Hits", "Predicted edges that are real.", lambda p, k: p.count(p.predicted(k) & p.hidden)),
    "false_edges": Fact(
        "False", "Predicted edges that are not real.", lambda p, k: p.count(p.predicted(k) & ~p.hidden)
    ),
    "silent": Fact("Nodes sending none", "Nodes left with no outgoing edge.", lambda p, k: (p.degrees(k) == 0).sum()),
    "true_silent": Fact("Truly sending none", "The same in the true graph.", lambda p, _: (p.true_degrees == 0).sum()),
    "top_degree": Fact("Top out-degree", "The most edges that leave one node.", lambda p, k: p.degrees(k).max()),
    "true_top_degree": Fact("True top out-degree", "The same in the true graph.", lambda p, _: p.true_degrees.max()),
    "seen_degree": Fact(
        "Out-degree seen",
        "The mean number of known edges from an observed node.",
        lambda p, _: p.of_seen(p.degrees(0)),
        "mean",
    ),
    "true_degree": Fact(
        "True out-degree",
        "The mean number of all edges from an observed node.",
        lambda p, _: p.of_seen(p.true_degrees),
        "mean",
    ),
    "trials": Fact("Trials", "The number of random splits in each mean.", lambda p, _: p.spec.trials),
    **{key: fact for name, unit in _UNITS.items() for key, fact in _of_metric(name, unit).items()},
}


class CompletionPicture(Picture):
    FACTS = _FACTS
    FIGURES = ("accuracy", "recall", "precision")
    PAGES = ("completion", "results")

    def __init__(self, spec: CompletionSpec, field: str) -> None:
        self.spec, self._field = spec, field
        self.trial: Callable[[int], tuple[Completion, Truth]] = self.fit  # An app may fetch them from its workers.
        with at(f"{field}.graph"):
            declared = (*look_up(NETWORKS, spec.graph, "graph").settings, SEED)
        with at(f"{field}.settings"):
            small = {NODES.key: _NODES_UNLESS_GIVEN} if NODES in declared else {}
            self.settings = with_defaults(declared, small | spec.settings)
        with at(f"{field}.method"):
            self.method = look_up(METHODS, spec.method, "method")

    @cached_property
    def network(self) -> Network:
        with at(f"{self._field}.settings"):
            return _network(self.spec.graph, tuple(self.settings.items()))

    def fit(self, number: int) -> tuple[Completion, Truth]:
        """Trial 0 is the one drawn. They are the splits that `compare` makes."""
        spec, network = self.spec, self.network
        with at(self._field):
            seed = trial_seeds(spec.trials, spec.split_seed)[number]
            return _fit(network, spec.share, seed, spec.method, spec.decoding)

    @property
    def problem(self) -> Problem:
        return self.trial(0)[0].problem

    @cached_property
    def ranked(self) -> tuple[Indices, Indices]:
        return self.trial(0)[0].ranked()

    @property
    def steps(self) -> int:
        return len(self.ranked[0])

    @property
    def hidden(self) -> Mask:
        return self.network.edges & self.problem.unknown

    def count(self, pairs: Mask) -> int:
        return int(self.problem.once(pairs).sum())

    @property
    def known_share(self) -> float:
        return self.count(self.problem.known) / self.count(self.problem.known | self.problem.unknown)

    @property
    def density(self) -> float | None:
        pairs = self.count(self.problem.unknown)
        return self.count(self.hidden) / pairs if pairs else None

    def predicted(self, step: int) -> Mask:
        edges = np.zeros_like(self.network.edges)
        edges[self.ranked[0][:step], self.ranked[1][:step]] = True
        return edges if self.network.directed else edges | edges.T

    def degrees(self, step: int) -> Indices:
        return np.asarray((self.problem.edges | self.predicted(step)).sum(axis=1))

    @property
    def true_degrees(self) -> Indices:
        return np.asarray(self.network.edges.sum(axis=1))

    def of_seen(self, degrees: Indices) -> float | None:
        return Summary.of(degrees[self.problem.seen].tolist()).mean

    @cached(key=lambda self, step: (repr(self.spec), step))
    def metrics(self, step: int) -> Metrics:
        test = self.problem.once(self.problem.unknown)
        return measure(self.hidden[test], self.predicted(step)[test], self.trial(0)[0].scores[test])

    def mean(self, metric: str) -> float | None:
        return Summary.of(
            result.metrics(truth)[metric] for result, truth in map(self.trial, range(self.spec.trials))
        ).mean

    def published(self, metric: str) -> float:
        return look_up(PUBLISHED, self.spec.method, "method of the paper")[metric][0]


@cached()
def _network(name: str, settings: tuple[tuple[str, Any], ...]) -> Network:
    network = generate_network(name, **dict(settings))
    if len(network.nodes) > MOST_NODES:
        raise InputError(f"This graph has {len(network.nodes):,} nodes, and a lesson takes up to {MOST_NODES}.")
    return network


@cached()
def _fit(network: Network, share: float, seed: int, method: str, decoding: str) -> tuple[Completion, Truth]:
    """Shared between lessons and between visitors."""
    problem, truth = split(network, share, seed=seed)
    options = Options(decoding=decoding, seed=seed)
    return complete(problem, method, options, degrees=degrees_for(method, truth)), truth
