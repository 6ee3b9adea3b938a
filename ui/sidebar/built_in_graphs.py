"""The controls of a built-in graph, and its scene."""

from collections.abc import Hashable, Mapping
from typing import Any

import streamlit as st

from graphtron.arrays import Floats
from graphtron.graphs import GENERATORS, Graph, generate
from graphtron.graphs.generators import COMMON_SETTINGS, NOISE, SEED, WEIGHTS
from graphtron.graphs.labels import LABEL, labeling
from graphtron.settings import NumberList, with_defaults
from graphtron.views.scenes import Scene, positions_if_drawable
from ui.runtime.cache import kept
from ui.state.current_graph import GRAPH
from ui.state.url_state import UrlState
from ui.widgets.controls import widget

SETTING_KEYS = (
    *(setting.key for generator in GENERATORS.values() for setting in generator.settings),
    NOISE.key,
    WEIGHTS.key,
)


def choose_settings(
    url: UrlState, name: str, resets: tuple[str, ...] = (), noise_in_sight: bool = False
) -> dict[str, Any]:
    generator = GENERATORS[name]
    main, more = st.container(), st.expander("Weights and seed" if noise_in_sight else "Noise, weights and more")
    lists = [setting for setting in generator.settings if isinstance(setting, NumberList)]
    replaced = [key for setting in lists if url.peek(setting.key) for key in setting.replaces]
    values = {}
    for setting in generator.settings + COMMON_SETTINGS:
        in_sight = noise_in_sight if setting is NOISE else setting not in (*lists, WEIGHTS, SEED)
        with main if in_sight else more:
            values[setting.key] = widget(url, setting, name, resets, disabled=setting.key in replaced)
    return values


def settings_from(name: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every setting of this graph, from values or a link's texts. Other keys are passed over."""
    declared = GENERATORS[name].settings + COMMON_SETTINGS
    return with_defaults(declared, {setting.key: given[setting.key] for setting in declared if setting.key in given})


def keys_of(name: str, settings: Mapping[str, Any]) -> dict[str, str]:
    values = settings_from(name, settings)
    declared = GENERATORS[name].settings + COMMON_SETTINGS
    return {GRAPH: name} | {setting.key: setting.format(values[setting.key]) for setting in declared}


def title_of(name: str) -> str:
    return GENERATORS[name].title.removesuffix(" (real)")


def scene_of(name: str, settings: dict[str, Any]) -> Scene:
    generator = GENERATORS[name]
    graph = graph_of(name, settings)
    # Laid out before noise and random weights, so that neither moves a node.
    plain = {setting.key: setting.default for setting in COMMON_SETTINGS if setting is not SEED or not generator.seeded}
    about = f"{generator.summary} {generator.credit}".strip()
    positions = _positions(name, settings | plain)
    return Scene(name, title_of(name), about, graph, labeling(graph, LABEL), positions, settings)


def cache_key(name: str, settings: dict[str, Any]) -> Hashable:
    return name, frozenset(settings.items())


@kept(128, cache_key)
def graph_of(name: str, settings: dict[str, Any]) -> Graph:
    return generate(name, **settings)


@kept(16, cache_key)
def _positions(name: str, settings: dict[str, Any]) -> Floats | None:
    return positions_if_drawable(graph_of(name, settings))
