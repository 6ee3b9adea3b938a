"""A `Focus` on the canvas of a component, or on a graph that Plotly draws."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from graphtron.arrays import Floats, Indices
from graphtron.views.focus import Colouring, Focus
from ui.widgets import charts, palette

_MOST_NAMED = 40


def focus_payload(focus: Focus, node_count: int) -> dict[str, Any]:
    colouring = focus.colouring
    return {
        "size": node_count,
        "found": focus.found,
        "around": focus.around,
        "colouring": colouring and {"title": colouring.title, "key": _key(colouring), "codes": colouring.codes},
    }


def _key(colouring: Colouring) -> list[tuple[str, str]]:
    """Each entry's text and colour. The last is for the code −1."""
    colours = palette.RANGES if colouring.ordered else palette.CATEGORIES
    return [*zip(colouring.key, colours, strict=False), (colouring.rest, palette.GREY)]


def focused_positions(focus: Focus, positions: Floats) -> Floats:
    """A neighbourhood becomes a ring around its node. Other nodes get NaN, so Plotly leaves them out."""
    if not focus.around:
        return positions
    centre, *others = focus.around
    offsets = positions[others] - positions[centre]
    angles = 2 * np.pi * np.argsort(np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))) / max(len(others), 1)
    placed = np.full(positions.shape, np.nan)
    placed[centre], placed[others] = 0, -np.column_stack([np.cos(angles), np.sin(angles)])
    return placed


def node_colours(focus: Focus, usual: Any, nodes: Indices) -> Any:
    if focus.colouring is None:
        return usual
    key = _key(focus.colouring)
    return [key[focus.colouring.codes[node]][1] for node in nodes.tolist()]


def colour_key(focus: Focus, usual: Sequence[tuple[str, str, str]] = ()) -> list[tuple[str, str, str]]:
    """Entries for `markup.key`."""
    if focus.colouring is None:
        return list(usual)
    return [("▬", colour, f"{focus.colouring.title}: {text}") for text, colour in _key(focus.colouring) if text]


def mark_found(chart: Any, focus: Focus, positions: Floats, names: Sequence[object], size: float) -> Any:
    """A ring for each node that was found, and the names of those and of a neighbourhood."""
    if nodes := list(dict.fromkeys([*focus.found, *focus.around])):
        chart.add_scatter(
            x=positions[nodes, 0],
            y=positions[nodes, 1],
            mode="markers+text" if len(nodes) <= _MOST_NAMED else "markers",
            text=[charts.inert(names[node]) for node in nodes],
            textposition="top center",
            marker={
                "symbol": "circle-open",
                "size": size + 12,
                "color": palette.DARK_GREY,
                "line": {"width": 2},
                "opacity": [int(node in focus.found) for node in nodes],
            },
            hoverinfo="skip",
            showlegend=False,
            cliponaxis=False,
        )
    return chart
