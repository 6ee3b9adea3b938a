"""The controls of a built-in graph's settings."""

from typing import Any

import streamlit as st

from graphtron.graphs import GENERATORS
from graphtron.graphs.generators import COMMON_SETTINGS, NOISE, SEED, WEIGHTS
from graphtron.settings import NumberList
from ui.state.url_state import UrlState
from ui.widgets.controls import widget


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
