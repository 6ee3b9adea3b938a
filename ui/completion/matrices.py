"""An adjacency matrix as a chart, for the gallery of the paper's Figure 1."""

from typing import Any

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.completion import Problem
from graphtron.views import networks
from ui.completion.arrangement import observed_nodes
from ui.widgets import charts, palette

_SIDE = 270
_MOST_CELLS_A_SIDE = 320  # Beyond it there are more cells than pixels, and a heat map drops some without a word.
_LARGEST_WITH_SHAPES = 140  # Beyond it a mark is two pixels, and an outline would swamp its neighbours.
_MOST_MARKS = 7_000


def matrix(title: str, problem: Problem, layers: networks.Layers, order: Indices) -> Any:
    size = problem.size
    names = np.array([charts.inert(problem.nodes[node]) for node in order], dtype=object)
    chart = charts.figure(title, height=_SIDE + 36)
    _shade_known(chart, problem, order, names)
    arrow = "→" if problem.directed else "–"
    for kind, edges in layers.items():
        rows, columns = _marks(edges[np.ix_(order, order)])
        chart.add_scatter(
            x=names[columns],
            y=names[rows],
            name=kind.name,
            mode="markers",
            marker={
                "symbol": kind.marker if size <= _LARGEST_WITH_SHAPES else "square",
                "color": palette.PAIRS[kind.key],
                "size": _mark_size(size, kind),
                "line": {"width": 0},
            },
            hovertemplate=f"%{{y}} {arrow} %{{x}}<br>{kind.name}<extra></extra>",
        )
    axis: dict[str, Any] = {"type": "category", "categoryorder": "array", "categoryarray": names, "constrain": "domain"}
    axis |= {
        "showticklabels": False,
        "ticks": "",
        "minor": {"ticks": ""},
        "showgrid": False,
        "showline": True,
        "mirror": True,
        "linecolor": palette.FAINT,
    }
    chart.update_xaxes(range=[-0.5, size - 0.5], constraintoward="left", **axis)
    chart.update_yaxes(range=[size - 0.5, -0.5], scaleanchor="x", constraintoward="top", **axis)
    return chart.update_layout(hoverdistance=2)


def _shade_known(chart: Any, problem: Problem, order: Indices, names: Any) -> None:
    size = problem.size
    observed = observed_nodes(problem)[order]
    if size <= _MOST_CELLS_A_SIDE:
        known = problem.known[np.ix_(order, order)] | np.diag(observed)
        arrow = "→" if problem.directed else "–"
        text: Any = np.where(known, "known: no edge", "hidden")
        np.fill_diagonal(text, "the same node")
        chart.add_heatmap(
            x=names,
            y=names,
            z=known.astype(np.uint8),
            text=text.tolist(),
            colorscale=[(0, "rgba(0, 0, 0, 0)"), (1, palette.FAINT)],
            zmin=0,
            zmax=1,
            showscale=False,
            hovertemplate=f"%{{y}} {arrow} %{{x}}<br>%{{text}}<extra></extra>",
        )
    count = int(observed.sum())
    if count and observed[:count].all():  # Only in this order is there one block to outline.
        style = {
            "line": {"color": palette.GREY, "width": 2},
            "fillcolor": palette.FAINT if size > _MOST_CELLS_A_SIDE else None,
        }
        right = count if problem.pattern == "nodes" else size
        chart.add_shape(type="rect", x0=-0.5, y0=-0.5, x1=right - 0.5, y1=count - 0.5, **style)
        if problem.pattern == "rows" and not problem.directed:
            chart.add_shape(type="rect", x0=-0.5, y0=count - 0.5, x1=count - 0.5, y1=size - 0.5, **style)


def _marks(edges: Mask) -> tuple[Indices, Indices]:
    """Every edge; or, where they are too many, one for each small square that has any."""
    rows, columns = np.nonzero(edges)
    keep, side = np.arange(len(rows)), min(len(edges), _MOST_CELLS_A_SIDE)
    while len(edges) > _MOST_CELLS_A_SIDE:
        _, keep = np.unique(rows * side // len(edges) * side + columns * side // len(edges), return_index=True)
        if len(keep) <= _MOST_MARKS:
            break
        side = side * 3 // 4
    return rows[keep], columns[keep]


def _mark_size(size: int, kind: networks.Kind) -> float:
    return float(np.clip(_SIDE / size, 1.6, 16) * (0.85 if kind.marker == "square" else 1.1))
