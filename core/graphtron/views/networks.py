"""The graphs of the completion pages: the generated ones, where their nodes are drawn, and the kinds of node pair."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from graphtron.arrays import Floats, Mask
from graphtron.cache import cached
from graphtron.completion import Completion, Network, Problem, Truth, generate_network
from graphtron.completion.generators import NETWORKS
from graphtron.graphs import Graph
from graphtron.graphs.layout import layout
from graphtron.views.scenes import cache_key
from graphtron.views.url_keys import GENERATOR_KEYS

# The URL keys of every setting that a graph on these pages may have.
SETTING_KEYS = (*(setting.key for each in NETWORKS.values() for setting in each.settings), *GENERATOR_KEYS)


class Kind(NamedTuple):
    """Pictures tell the kinds of pair apart by shape as well as by colour."""

    key: str  # The UI's palette gives each key a colour.
    name: str
    marker: str
    dash: str
    symbol: str  # The marker, in a legend.


OBSERVED = Kind("observed", "observed edge", "square", "solid", "■")
HIT = Kind("hit", "hit", "circle", "solid", "●")
FALSE = Kind("false", "false edge (not real)", "x", "dash", "✖")
MISSED = Kind("missed", "missed edge (not predicted)", "diamond-open", "dot", "◇")
HIDDEN = Kind("hidden", "hidden edge", "square", "solid", "■")
PREDICTED = HIT._replace(name="predicted edge")

Layers = dict[Kind, Mask]


@cached(key=cache_key)
def generated(name: str, settings: Mapping[str, Any]) -> Network:
    return generate_network(name, **settings)


def positions_of(network: Network) -> Floats:
    return _layout(network.edges) if network.positions is None else network.positions


def digest(edges: Mask) -> bytes:
    return hashlib.sha256(edges.tobytes()).digest()


@cached(key=digest)
def _layout(edges: Mask) -> Floats:
    return layout(Graph.from_scipy(edges))


def observed(problem: Problem) -> Layers:
    return {OBSERVED: problem.edges}


def completed(result: Completion, truth: Truth | None) -> Layers:
    problem, predicted = result.problem, result.predicted
    if truth is None:
        return observed(problem) | {PREDICTED: predicted}
    missed = truth.edges & problem.unknown & ~predicted
    return observed(problem) | {MISSED: missed, FALSE: predicted & ~truth.edges, HIT: predicted & truth.edges}


def true(problem: Problem, truth: Truth) -> Layers:
    return observed(problem) | {HIDDEN: truth.edges & problem.unknown}
