"""What a learner did: degrees, weights, objective, and the ROC and precision-recall curves."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import streamlit as st

from graphtron.completion import Completion, Truth
from graphtron.completion.model import DEGREE_WEIGHTS
from graphtron.metrics import curves
from graphtron.phrases import significant
from ui.widgets import charts, markup, palette

_MOST_BARS = 14
_MOST_CURVE_POINTS = 600
_REFERENCE = {"color": palette.GREY, "dash": "dash", "width": 1}
_OBJECTIVES = {
    "perceptron": (
        "At each step: the score of the best graph minus the score of the best completion. It does not always decrease."
    ),
    "boosted": "The training log-loss of the stacked trees, as trees are added.",
}


def show_diagnostics(result: Completion, truth: Truth | None) -> None:
    left, right = st.columns(2)
    with left:
        if result.weights:
            charts.show(bars("Learned weights", _largest(result.weights), "weight"), "weights")
            text = "Features are standardised. With a negative weight, a larger value makes an edge less likely."
            if result.method == "boosted":
                text = f"These are the weights of the logistic model that the trees start from. {text}"
            markup.aside(text)
        else:
            markup.aside("This method learns nothing, so it has no weights and no objective.")
    with right:
        if result.objective:
            _show_objective(result)
    if truth is None:
        markup.aside("True degrees and the ROC and precision-recall curves need the whole graph, which is unknown.")
        return
    for column, draw in zip(st.columns(3), (_show_degrees, _show_roc, _show_precision_recall), strict=True):
        with column:
            draw(result, truth)


def bars(title: str, values: Mapping[str, float], axis: str, colours: Any = palette.TEAL) -> Any:
    chart = charts.figure(title, x=axis, height=90 + 21 * len(values))
    chart.add_bar(
        x=list(values.values()),
        y=list(map(charts.inert, values)),
        orientation="h",
        marker_color=colours,
        text=list(map(significant, values.values())),
        textposition="outside",
        cliponaxis=False,
        hovertemplate="%{y}: %{x:+.3g}<extra></extra>",
    )
    low, high = min(0, *values.values()), max(0, *values.values())
    room = 0.18 * (high - low) or 1
    chart.update_xaxes(range=[low - room, high + room], zeroline=True, zerolinecolor=palette.GREY)
    return chart.update_yaxes(type="category", autorange="reversed", dtick=1)


def _largest(weights: Mapping[str, float]) -> dict[str, float]:
    # A penalty is subtracted, so it is drawn below 0 like all else that counts against an edge.
    signed = {name: -weight if name in DEGREE_WEIGHTS else weight for name, weight in weights.items() if name != "bias"}
    return dict(sorted(signed.items(), key=lambda item: -abs(item[1]))[:_MOST_BARS]) or dict(weights)


def _show_objective(result: Completion) -> None:
    chart = charts.figure("Objective", "iteration", "objective", height=90 + 21 * _MOST_BARS)
    steps, values = list(result.objective), list(result.objective.values())
    chart.add_scatter(
        x=steps, y=values, name="", mode="lines+markers" if len(steps) < 30 else "lines", line_color=palette.TEAL
    )
    charts.show(chart.update_yaxes(rangemode="tozero"), "objective")
    meaning = _OBJECTIVES.get(result.method, "Half the squared weights, plus C times the training loss.")
    ending = "It ran all its iterations" if result.method in _OBJECTIVES else "It converged"
    markup.aside(f"{meaning} {ending if result.converged else 'It stopped before converging'}.")


def _show_degrees(result: Completion, truth: Truth) -> None:
    problem = result.problem
    chart = charts.figure("Degrees", "true degree", "degree after completion")
    sides = {"out": (1, "circle"), "in": (0, "cross-thin-open")} if problem.directed else {"degree": (1, "circle")}
    top = 1
    for name, (axis, symbol) in sides.items():
        degrees = np.column_stack([truth.edges.sum(axis), (problem.edges | result.predicted).sum(axis)])
        points, counts = np.unique(degrees, axis=0, return_counts=True)
        top = max(top, int(points.max()))
        chart.add_scatter(
            x=points[:, 0],
            y=points[:, 1],
            name=name,
            mode="markers",
            marker={
                "symbol": symbol,
                "size": 4 + 12 * np.sqrt(counts / counts.max()),
                "line": {"width": 1.5 * (axis == 0)},
            },
            marker_color=palette.TEAL if axis else palette.PURPLE,
            customdata=counts,
            hovertemplate="true %{x}, completed %{y}: %{customdata} of the nodes",
        )
    chart.add_shape(type="line", x0=0, y0=0, x1=top, y1=top, line=_REFERENCE)
    charts.show(
        chart.update_layout(
            showlegend=problem.directed,
            legend={"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"},
        ),
        "degrees",
    )
    markup.aside("On the dashed line, the completed degree equals the true degree. A larger mark means more nodes.")


def _show_roc(result: Completion, truth: Truth) -> None:
    chart = charts.figure("ROC", "false positive rate", "recall")
    chart.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line=_REFERENCE)
    _show_curve(chart, result, truth, roc=True)


def _show_precision_recall(result: Completion, truth: Truth) -> None:
    chart = charts.figure("Precision and recall", "recall", "precision")
    chart.add_hline(float(truth.edges[result.problem.unknown].mean()), line=_REFERENCE)
    _show_curve(chart, result, truth, roc=False)


def _show_curve(chart: Any, result: Completion, truth: Truth, roc: bool) -> None:
    test = result.problem.once(result.problem.unknown)
    points = curves(truth.edges[test], result.scores[test])
    if points is None:
        markup.aside("This curve is undefined: the hidden pairs need both edges and non-edges.")
        return
    x, y = (np.r_[0, points.false_alarm_rate], np.r_[0, points.recall]) if roc else (points.recall, points.precision)
    # Evenly along the curve, since nearly all of its points crowd one end.
    length = np.cumsum(np.abs(np.diff(x, prepend=0)) + np.abs(np.diff(y, prepend=0)))
    shown = np.unique(np.searchsorted(length, np.linspace(0, length[-1], _MOST_CURVE_POINTS)))
    chart.add_scatter(
        x=x[shown], y=y[shown], name="", mode="lines" if len(x) > 1 else "markers", line_color=palette.TEAL
    )
    axis = {"range": [-0.02, 1.08], "tickvals": [0, 0.25, 0.5, 0.75, 1], "tickformat": ".0%"}
    charts.show(chart.update_xaxes(**axis).update_yaxes(**axis), "roc" if roc else "precision_recall")
    markup.aside("Each point is one threshold on the score. The dashed line shows random guessing.")
