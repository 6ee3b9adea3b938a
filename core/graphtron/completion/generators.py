"""Graphs to complete that need no file."""

from dataclasses import replace
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices
from graphtron.completion.network import MOST_NODES, Network
from graphtron.errors import look_up
from graphtron.graphs import Graph, generate
from graphtron.graphs.generators import SEED, Generator
from graphtron.graphs.generators.generated_graph import circle
from graphtron.settings import Number, Setting, with_defaults

NODES = Number("nodes", "Nodes", 200, "How many nodes the graph has.", 12, MOST_NODES)
_DEGREE = Number("degree", "Mean degree", 4.0, "The typical number of edges that leave a node.", 1.0, 12.0, 0.5)
_BLUR = Number("blur", "Attribute noise", 0.25, "The standard deviation of the noise in x and y.", 0.0, 2.0, 0.05)
_DISTRACTORS = Number("distractors", "Useless attributes", 3, "Attributes that are pure noise.", 0, 8)
_GROUPS = Number("groups", "Groups", 6, "How many groups. Each has its own place in x and y.", 2, 8)
_SIZE = Number("size", "Clique size", 8, "Nodes in each clique.", 3, 60)
_BRIDGES = Number("bridges", "Bridges", 2, "Edges between each clique and the next.", 0, 9)
_MIXING = Number("mixing", "Mixing", 0.1, "The expected share of edges that join different groups.", 0.0, 1.0, 0.01)


def _preset(tightest: float, loosest: float, shown: float, hidden: float, jitter: float) -> tuple[Setting, ...]:
    return (
        NODES,
        _DEGREE,
        Number(
            "tightest", "Tightest cluster", tightest, "The spread of the first of four clusters.", 0.005, 0.3, 0.005
        ),
        Number("loosest", "Loosest cluster", loosest, "The spread of the last; two lie between.", 0.005, 0.3, 0.005),
        Number(
            "shown", "Explained degree", shown, "How much out-degree follows the attribute activity.", 0.0, 1.0, 0.05
        ),
        Number(
            "hidden", "Unexplained degree", hidden, "How much out-degree varies for no visible reason.", 0.0, 1.0, 0.05
        ),
        Number(
            "jitter", "Distance noise", jitter, "The noise in each node's choice of nearest neighbours.", 0.0, 1.0, 0.05
        ),
        _DISTRACTORS,
    )


def clustered(
    nodes: int,
    degree: float,
    tightest: float,
    loosest: float,
    shown: float,
    hidden: float,
    jitter: float,
    distractors: int,
    seed: int,
) -> Network:
    """Points in four clusters, each linked to its nearest few."""
    rng = np.random.default_rng([seed, 0])
    clusters = rng.integers(4, size=nodes)
    centres = np.array([(0.25, 0.25), (0.25, 0.75), (0.75, 0.25), (0.75, 0.75)])
    points = centres[clusters] + np.geomspace(tightest, loosest, 4)[clusters, None] * rng.standard_normal((nodes, 2))
    activity, luck = rng.standard_normal((2, nodes))
    wanted = np.rint(degree * np.exp(shown * activity + hidden * luck - (shown**2 + hidden**2) / 2))
    distances = np.linalg.norm(points[:, None] - points, axis=2) * np.exp(jitter * rng.standard_normal((nodes, nodes)))
    np.fill_diagonal(distances, np.inf)
    edges = distances.argsort(axis=1).argsort(axis=1) < np.clip(wanted, 1, min(3 * degree, nodes - 1))[:, None]
    attributes = {"x": points[:, 0], "y": points[:, 1], "activity": activity} | _noise(rng, nodes, distractors)
    return Network(range(nodes), edges, attributes, clusters=clusters)


def cliques(groups: int, size: int, blur: float, distractors: int, seed: int) -> Network:
    """Separate cliques. The attributes x and y are a noisy hint of a node's clique."""
    return joined_cliques(groups, size, 0, blur, distractors, seed)


def joined_cliques(groups: int, size: int, bridges: int, blur: float, distractors: int, seed: int) -> Network:
    """Cliques with bridges. The attributes hint at a node's clique, and say nothing of the bridges."""
    graph = generate("joined-cliques", cliques=groups, size=size, bridges=bridges)
    clusters = np.arange(graph.node_count) // size
    return _with_hints(graph, circle(groups)[clusters], clusters, blur, distractors, seed)


def planted(nodes: int, groups: int, degree: float, mixing: float, blur: float, distractors: int, seed: int) -> Network:
    """Random edges, mostly inside groups. The attributes hint at the group, but chance decides each edge."""
    graph = generate("planted-partition", nodes=nodes, groups=groups, degree=degree, mixing=mixing, seed=seed)
    clusters = np.sort(np.arange(nodes) % groups)
    return _with_hints(graph, circle(groups)[clusters], clusters, blur, distractors, seed)


def geometric(nodes: int, degree: float, blur: float, distractors: int, seed: int) -> Network:
    """Random points, joined within a radius. The attributes are their positions, with noise."""
    graph = generate("geometric", nodes=nodes, degree=degree, seed=seed)
    assert graph.positions is not None
    return _with_hints(graph, 8 * graph.positions, None, blur, distractors, seed)


def erdos_renyi(nodes: int, degree: float, distractors: int, seed: int) -> Network:
    """Every pair is an edge with the same chance, and the attributes are noise. No method can beat guessing."""
    graph = generate("erdos-renyi", nodes=nodes, degree=degree, seed=seed)
    return _with_hints(graph, np.zeros((nodes, 2)), None, 1, distractors, seed)


def _with_hints(
    graph: Graph, places: Floats, clusters: Indices | None, blur: float, distractors: int, seed: int
) -> Network:
    rng = np.random.default_rng([seed, 1])
    x, y = (places + blur * rng.standard_normal(places.shape)).T
    attributes = {"x": x, "y": y} | _noise(rng, graph.node_count, distractors)
    return Network(
        graph.nodes, graph.adjacency.toarray() > 0, attributes, False, graph.notes, clusters, graph.positions
    )


def _noise(rng: np.random.Generator, nodes: int, count: int) -> dict[str, Any]:
    return {f"noise {number}": rng.standard_normal(nodes) for number in range(1, count + 1)}


NETWORKS: dict[str, Generator[Network]] = {
    "clustered": Generator("Clustered", clustered, _preset(0.02, 0.16, 0.3, 0.2, 0.1)),
    "hard": Generator("Clustered, hard", clustered, _preset(0.005, 0.15, 0.2, 0.6, 0.2)),
    "cliques": Generator("Cliques", cliques, (_GROUPS, _SIZE, _BLUR, _DISTRACTORS)),
    "joined-cliques": Generator("Joined cliques", joined_cliques, (_GROUPS, _SIZE, _BRIDGES, _BLUR, _DISTRACTORS)),
    "planted-partition": Generator(
        "Planted partition", planted, (NODES, _GROUPS, _DEGREE, _MIXING, _BLUR, _DISTRACTORS)
    ),
    "geometric": Generator("Geometric", geometric, (NODES, _DEGREE, _BLUR, _DISTRACTORS)),
    "erdos-renyi": Generator("Erdős–Rényi", erdos_renyi, (NODES, _DEGREE, _DISTRACTORS)),
}


def generate_network(name: str, /, **settings: Any) -> Network:
    """Generate a built-in graph with node attributes.

    Parameters
    ----------
    name : str
        "clustered", "hard", "cliques", "joined-cliques", "planted-partition", "geometric" or "erdos-renyi".
    **settings
        `seed` and the graph's own settings. The command `graphtron list` prints them all.

    Returns
    -------
    Network

    Examples
    --------
    >>> generate_network("joined-cliques", groups=2, size=4, bridges=1)
    <Network: 8 nodes, 13 undirected edges>
    """
    generator = look_up(NETWORKS, name, "graph")
    values = with_defaults((*generator.settings, SEED), settings)
    return replace(generator.build(**values), title=" ".join([name, *(f"{key}={values[key]}" for key in values)]))
