"""The scenes of the built-in graphs, and which graphs are small enough to draw."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from graphtron.arrays import Floats
from graphtron.cache import cached
from graphtron.files.saved_graph import Scene
from graphtron.graphs import GENERATORS, Graph, generate
from graphtron.graphs.generators import COMMON_SETTINGS, SEED
from graphtron.graphs.labels import LABEL, run_labels
from graphtron.graphs.layout import layout
from graphtron.settings import with_defaults
from graphtron.views.url_keys import GRAPH

MOST_NODES_DRAWN = 30_000
MOST_EDGES_DRAWN = 150_000


def scene_of(name: str, given: Mapping[str, Any], lay_out: Callable[[Graph], Floats] = layout) -> Scene:
    """A built-in graph with its labels and positions. `given` is as for `settings_from`."""
    generator, settings = GENERATORS[name], settings_from(name, given)
    graph = graph_of(name, settings)
    # The layout is made before noise and random weights are added, so that neither moves a node.
    plain = {setting.key: setting.default for setting in COMMON_SETTINGS if setting is not SEED or not generator.seeded}
    positions = positions_if_drawable(graph_of(name, settings | plain), lay_out)
    about = f"{generator.summary} {generator.credit}".strip()
    return Scene(
        graph, run_labels(graph, LABEL), title_of(name), positions, source=name, about=about, settings=settings
    )


def settings_from(name: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every setting of a built-in graph, from values or from a link's texts. Other keys are ignored."""
    declared = GENERATORS[name].settings + COMMON_SETTINGS
    return with_defaults(declared, {setting.key: given[setting.key] for setting in declared if setting.key in given})


def keys_of(name: str, given: Mapping[str, Any]) -> dict[str, str]:
    """The URL keys that name a built-in graph."""
    values = settings_from(name, given)
    declared = GENERATORS[name].settings + COMMON_SETTINGS
    return {GRAPH: name} | {setting.key: setting.format(values[setting.key]) for setting in declared}


def title_of(name: str) -> str:
    return GENERATORS[name].title.removesuffix(" (real)")


def cache_key(name: str, settings: Mapping[str, Any]) -> Hashable:
    return name, frozenset(settings.items())


@cached(key=cache_key)
def graph_of(name: str, settings: Mapping[str, Any]) -> Graph:
    return generate(name, **settings)


def is_drawable(graph: Graph) -> bool:
    return graph.node_count <= MOST_NODES_DRAWN and graph.edge_count <= MOST_EDGES_DRAWN


@cached(key=lambda graph, *_: graph)
def positions_if_drawable(graph: Graph, lay_out: Callable[[Graph], Floats] = layout) -> Floats | None:
    """`lay_out` gives what `layout` gives, but may have it done in another process."""
    return lay_out(graph) if is_drawable(graph) else None
