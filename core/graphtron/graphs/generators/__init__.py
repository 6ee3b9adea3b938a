"""Built-in graphs. To add one, write a function that returns a `GeneratedGraph` and list it in `GENERATORS`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from graphtron.errors import look_up
from graphtron.graphs.arcs import Arcs
from graphtron.graphs.columns import LABEL
from graphtron.graphs.generators import cliques, points, random_graphs, real, shapes
from graphtron.graphs.generators.generated_graph import GeneratedGraph, ManyClassGraph
from graphtron.graphs.graph import Graph
from graphtron.settings import Choice, Number, Setting, seed_setting, with_defaults

NOISE = Number("noise", "Label noise", 0.0, "The share of nodes whose label is flipped.", 0.0, 0.5, 0.01)
WEIGHTS = Choice(
    "weights",
    "Edge weights",
    "plain",
    "Random multiplies each edge's weight by one of 0.1, 0.2, … 2.",
    {"plain": "Plain", "random": "Random"},
)
SEED = seed_setting("seed", "Graph seed", "Fixes the random edges, label noise and random weights.")
COMMON_SETTINGS = (NOISE, WEIGHTS, SEED)

Built = TypeVar("Built")


@dataclass(frozen=True)
class Generator(Generic[Built]):
    title: str
    build: Callable[..., Built]  # Takes each setting by its key, and `seed` if it is seeded.
    settings: tuple[Setting, ...]
    seeded: bool = False
    credit: str = ""
    many_classes: bool = False

    @property
    def summary(self) -> str:
        return (self.build.__doc__ or "").partition("\n")[0]


#: The built-in graphs, by the name that `generate` takes.
GENERATORS: dict[str, Generator[GeneratedGraph | ManyClassGraph]] = {
    "joined-cliques": Generator("Joined cliques", cliques.joined, cliques.JOINED),
    "separate-cliques": Generator("Separate cliques", cliques.separate, cliques.SEPARATE),
    "clique": Generator("Clique", cliques.clique, cliques.CLIQUE),
    "karate": Generator("Karate club (real)", real.karate, real.KARATE, credit=real.KARATE_CREDIT),
    "digits": Generator("Handwritten digits (real)", real.digits, real.DIGITS, credit=real.DIGITS_CREDIT),
    "breast-cancer": Generator("Breast cancer (real)", real.breast_cancer, real.CANCER, credit=real.CANCER_CREDIT),
    "planted-partition": Generator("Planted partition", random_graphs.planted, random_graphs.PLANTED, seeded=True),
    "communities": Generator(
        "Clubs (many classes)", random_graphs.communities, random_graphs.COMMUNITIES, seeded=True, many_classes=True
    ),
    "erdos-renyi": Generator("Erdős–Rényi", random_graphs.erdos_renyi, random_graphs.ERDOS_RENYI, seeded=True),
    "preferential-attachment": Generator(
        "Preferential attachment", random_graphs.preferential, random_graphs.PREFERENTIAL, seeded=True
    ),
    "small-world": Generator("Small world", random_graphs.small_world, random_graphs.SMALL_WORLD, seeded=True),
    "geometric": Generator("Geometric", points.geometric, points.GEOMETRIC, seeded=True),
    "two-moons": Generator("Two moons", points.two_moons, points.TWO_MOONS, seeded=True),
    "path": Generator("Path", shapes.path, shapes.PATH),
    "cycle": Generator("Cycle", shapes.cycle, shapes.CYCLE),
    "star": Generator("Star", shapes.star, shapes.STAR),
    "tree": Generator("Tree", shapes.tree, shapes.TREE),
    "grid": Generator("Grid", shapes.grid, shapes.GRID),
    "complete-bipartite": Generator("Complete bipartite", shapes.complete_bipartite, shapes.BIPARTITE),
}


def generate(name: str, /, **settings: Any) -> Graph:
    """A built-in graph, with its classes in the attribute "label".

    Parameters
    ----------
    name : str
        A key of `GENERATORS`.
    **settings
        The generator's own settings, and `noise`, `weights` and `seed`. The command `graphtron list` prints them all.

    Returns
    -------
    Graph

    Examples
    --------
    >>> generate("grid", rows=3, columns=4, noise=0.25, weights="random", seed=1)
    <Graph: 12 nodes, 17 edges>
    """
    generator = look_up(GENERATORS, name, "graph")
    values = with_defaults(generator.settings + COMMON_SETTINGS, settings)
    noise, weights, seed = (values.pop(setting.key) for setting in COMMON_SETTINGS)
    generated = generator.build(**values, **({"seed": seed} if generator.seeded else {}))
    # Each use of the seed has a stream of its own, so that changing one setting leaves the others' draws alone.
    labels = _noisy_labels(generated, noise, np.random.default_rng([seed, 1]))
    edge_weights = generated.weights
    if weights == "random":
        factors = np.random.default_rng([seed, 2]).integers(1, 21, len(generated.edges)) / 10
        edge_weights = factors if edge_weights is None else factors * edge_weights
    attributes = {LABEL: labels, **(generated.attributes if isinstance(generated, ManyClassGraph) else {})}
    sources, targets = generated.edges.T
    return Graph(
        Arcs(range(len(labels)), sources, targets, edge_weights, attributes, generated.notes), generated.positions
    )


def _noisy_labels(generated: GeneratedGraph | ManyClassGraph, share: float, rng: np.random.Generator) -> list[Any]:
    """That share of the nodes move to another class."""
    codes = generated.codes if isinstance(generated, ManyClassGraph) else np.where(generated.positive, 0, 1)
    size, count = len(codes), len(generated.classes)
    moved = rng.permutation(size) < int(share * size + 0.5)
    return [generated.classes[code] for code in (codes + moved * rng.integers(1, count, size)) % count]
