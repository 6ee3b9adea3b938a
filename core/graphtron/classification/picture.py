"""A prediction as an SVG picture with a key, for notebooks."""

from collections.abc import Sequence
from html import escape

import numpy as np

from graphtron.arrays import Floats, Indices, Mask
from graphtron.graphs import Graph
from graphtron.graphs.classes import CLASS_COLOURS
from graphtron.graphs.layout import layout

_MOST_NODES, _MOST_EDGES = 3_000, 10_000
_SHEET, _GREY = (620, 380), "#8792a2"


def picture(graph: Graph, classes: Sequence[str], codes: Indices, confidence: Floats, known: Mask) -> str:
    """Empty if the graph is too large."""
    if graph.node_count > _MOST_NODES or graph.edge_count > _MOST_EDGES:
        return ""
    positions = layout(graph) * (1, -1)
    places = (
        (12 + (positions - positions.min(axis=0)) / np.ptp(positions, axis=0).clip(1e-9) * _SHEET).round(1).tolist()
    )
    colours = [*(CLASS_COLOURS[code % len(CLASS_COLOURS)] for code in range(len(classes))), _GREY]
    names, radius = [*classes, "undecided"], float(np.clip(70 / graph.node_count**0.5, 2, 9))
    lines = "".join("M{} {}L{} {}".format(*places[j], *places[k]) for j, k in zip(*graph.edges()[:2], strict=True))
    marks = [f'<path d="{lines}" stroke="{_GREY}" opacity="0.3"/>']
    for node, (x, y), code, chance, given in zip(
        graph.nodes, places, codes, np.nan_to_num(confidence), known, strict=True
    ):
        paint = 'stroke="currentColor" stroke-width="1.5"' if given else f'opacity="{0.15 + 0.85 * chance**2:.2f}"'
        title = escape(f"{node}: {names[code]}, {'known' if given else f'{chance:.0%}'}")
        marks.append(
            f'<circle cx="{x}" cy="{y}" r="{radius:.1f}" fill="{colours[code]}" {paint}><title>{title}</title></circle>'
        )
    key = " ".join(
        f'<span style="color:{colours[code]}">●</span>&nbsp;{escape(names[code])}' for code in np.unique(codes)
    )
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><svg width="{_SHEET[0] + 24}" height="{_SHEET[1] + 24}">'
        f"{''.join(marks)}</svg><p>{key}. Known nodes have an outline, and fainter nodes are less sure.</p></div>"
    )
