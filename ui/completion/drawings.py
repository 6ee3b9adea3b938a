"""The completed graph as nodes and arrows, and the gallery of the paper's Figure 1."""

from typing import Any

import numpy as np
import streamlit as st

from graphtron.arrays import Floats, Indices
from graphtron.completion import Completion, Network, Options, Problem
from graphtron.completion.learners import METHODS
from graphtron.metrics import written
from graphtron.views import networks
from graphtron.views.focus import Focus
from ui.completion.fits import completion_of
from ui.completion.known_choice import CompletionTask
from ui.completion.matrices import matrix
from ui.sidebar.focus_choice import choose_focus_among
from ui.state.url_state import UrlState
from ui.widgets import charts, markup, palette
from ui.widgets.focus import colour_key, focused_positions, mark_found, node_colours
from ui.widgets.notices import Notices

_MOST_EDGES = 6_000
_DASHES = {"solid": "━━", "dash": "╍╍", "dot": "┈┈"}


def choose_network_focus(
    url: UrlState, notices: Notices, network: Network, task: CompletionTask, result: Completion
) -> Focus:
    """A node's neighbours are those joined to it by any edge that is drawn."""

    def neighbours(node: int) -> list[int]:
        layers = networks.completed(result, task.truth).values()
        return list(np.flatnonzero(np.any([edges[node] | edges[:, node] for edges in layers], axis=0)).tolist())

    return choose_focus_among(
        url, notices, network.nodes, lambda: list(map(str, network.nodes)), network.attributes, neighbours
    )


def show_graph(network: Network, task: CompletionTask, result: Completion, focus: Focus) -> None:
    layers = networks.completed(result, task.truth)
    if _too_many(task.problem, layers):
        return
    chart = _drawing("", task.problem, layers, networks.positions_of(network), focus, height=560)
    charts.show(
        chart.update_layout(showlegend=True, legend={"orientation": "h", "y": 1, "yanchor": "bottom"}), "drawing"
    )
    if focus.colouring:
        markup.key(colour_key(focus))
    markup.aside(
        "Filled nodes belong to at least one known pair. Click the legend to hide a kind of edge, or drag to zoom."
    )


def show_gallery(
    network: Network, task: CompletionTask, result: Completion, options: Options, order: Indices, focus: Focus
) -> None:
    problem, layers = task.problem, networks.completed(result, task.truth)
    if _too_many(problem, layers):
        return
    markup.aside(
        "Panels (a) to (h) follow the paper's Figure 1, all on this split. The last panel is our boosted method. † "
        "means that the method stopped before converging."
    )
    markup.key([*((_DASHES[kind.dash], palette.PAIRS[kind.key], kind.name) for kind in layers), *colour_key(focus)])
    positions = networks.positions_of(network)
    cells = [cell for _ in range(3) for cell in st.columns(3)]
    with cells[0]:
        charts.show(matrix("(a) The known pairs, shaded", problem, networks.observed(problem), order), "panel_a")
    with cells[1]:
        charts.show(
            _drawing("(b) The observed edges", problem, networks.observed(problem), positions, focus), "panel_b"
        )
    for cell, name in zip(cells[2:], [*(name for name in METHODS if METHODS[name].panel), "boosted"], strict=True):
        method = METHODS[name]
        title = f"({method.panel}) {method.title}" if method.panel else method.title
        with cell:
            if method.needs_degrees and task.truth is None:
                markup.aside(f"{title} needs the true degrees, which are unknown here.")
                continue
            panel = completion_of(task, name, options)
            title += "" if panel.converged else " †"
            if task.truth is not None:
                title += f": recall {written('recall', panel.metrics(task.truth)['recall'])}"
            charts.show(
                _drawing(title, problem, networks.completed(panel, task.truth), positions, focus), f"panel_{name}"
            )


def _too_many(problem: Problem, layers: networks.Layers) -> bool:
    count = sum(int(problem.once(edges).sum()) for edges in layers.values())
    if count > _MOST_EDGES:
        markup.aside(
            f"The graph is too large to draw: it has {count:,} edges, and the limit is {_MOST_EDGES:,}. See the "
            "matrices."
        )
    return count > _MOST_EDGES


def _drawing(
    title: str, problem: Problem, layers: networks.Layers, positions: Floats, focus: Focus, height: int = 300
) -> Any:
    positions = focused_positions(focus, positions)
    chart = charts.figure(title, height=height)
    scale = float(np.clip(height / (5.5 * np.sqrt(problem.size)), 3, 14))
    for kind, edges in layers.items():
        sources, targets = np.nonzero(problem.once(edges))
        # Each arc is set a little to its right, so that an arc and its reverse can both be seen.
        along = positions[targets] - positions[sources]
        right = along[:, ::-1] * (1, -1) / (np.linalg.norm(along, axis=1, keepdims=True) + 1e-9)
        right *= 0.0025 * (np.nanmax(positions, axis=0) - np.nanmin(positions, axis=0)).max() * problem.directed
        x, y = charts.segments(positions[sources] + right, positions[targets] + right)
        heads = {
            "symbol": "arrow",
            "angleref": "previous",
            "standoff": scale / 2,
            "color": palette.PAIRS[kind.key],
            "opacity": 1,
        }
        chart.add_scatter(
            x=x,
            y=y,
            name=kind.name,
            mode="lines+markers" if problem.directed else "lines",
            line={
                "color": palette.PAIRS[kind.key],
                "width": scale / (11 if kind is networks.OBSERVED else 8),
                "dash": kind.dash,
            },
            marker=heads | {"size": np.tile([0, 0.8 * scale, 0], len(sources)), "line": {"width": 0}},
            hoverinfo="skip",
        )
    chart.add_scatter(
        x=positions[:, 0],
        y=positions[:, 1],
        mode="markers",
        marker={
            "size": scale,
            "color": node_colours(focus, palette.GREY, np.arange(problem.size)),
            "symbol": np.where(problem.seen, "circle", "circle-open").tolist(),
        },
        text=list(map(charts.inert, problem.nodes)),
        hovertemplate="%{text}<extra></extra>",
        showlegend=False,
    )
    mark_found(chart, focus, positions, problem.nodes, scale)
    return chart.update_xaxes(visible=False).update_yaxes(visible=False)
