"""How far to trust the predictions: the headline figures, each method, the confusion matrix, and calibration."""

from typing import Any

import numpy as np
import streamlit as st

from graphtron.classification import METHODS, LabelPrediction
from graphtron.classification.trust import Trust
from graphtron.graphs import Labels
from graphtron.phrases import counted
from ui.widgets import charts, markup, palette
from ui.widgets.markup import Cell

_MOST_CLASSES_DRAWN, _LONGEST_NAME = 30, 16


def show_figures(result: LabelPrediction, truth: Labels | None) -> None:
    trust, known = result.trust, int(result.known.sum())
    undecided, estimate = int((result.codes < 0).sum()), trust.accuracy
    predicted = result.graph.node_count - known - undecided
    basis = f"from {known:,} known" + (f"; {undecided:,} undecided" if undecided else "")
    figures = [
        ("Predicted labels", Cell(f"{predicted:,}", basis)),
        (
            "Estimated accuracy",
            Cell(f"{estimate.mean:.0%}", f"95% interval: {estimate.low:.0%} to {estimate.high:.0%}")
            if estimate
            else Cell("unknown", "too few labels to tell"),
        ),
        ("Baseline", Cell(f"{trust.baseline:.0%}", "always the commonest class")),
    ]
    if truth is not None and (accuracy := result.accuracy(truth)) is not None:
        figures.append(("True accuracy", Cell(f"{accuracy:.0%}", "on the labels that are still hidden")))
    markup.figures(figures)


def show_trust(result: LabelPrediction) -> None:
    trust = result.trust
    if trust.accuracy is None:
        return markup.sentence(f"{trust.reason} The confidences are then only a rough guide.")
    markup.aside(
        f"Each of the {counted(trust.scored, 'known label')} was hidden once and predicted from the others (five-fold "
        "cross-validation). Undecided counts as wrong. Nodes that you checked are not scored, as they are not a random "
        "sample. The estimate assumes that the known nodes are typical of the rest."
    )
    _show_methods(result, trust.accuracy.mean)
    left, right = st.columns(2)
    with left:
        if len(result.classes) <= _MOST_CLASSES_DRAWN:
            charts.show(_confusion(trust, result.classes), "confusion_matrix")
            markup.aside("Each cell counts known nodes. Correct predictions are on the diagonal.")
        else:
            markup.aside(f"A confusion matrix is drawn for up to {_MOST_CLASSES_DRAWN} classes.")
    with right:
        charts.show(_calibration(trust), "calibration")
        markup.aside(
            "Each dot is a group of known nodes with similar confidence, and its bar is a 95% interval. On the dashed "
            "line, confidence equals accuracy. Below it, the model is too sure."
        )


def _show_methods(result: LabelPrediction, accuracy: float) -> None:
    trust, weights = result.trust, result.weights
    rows = [
        (METHODS[name].title, trust.methods[name], f"{weight:.0%}", METHODS[name].summary)
        for name, weight in weights.items()
    ]
    if len(rows) > 1:
        rows.insert(0, ("Blend", accuracy, "", "The methods below, weighted by how well they predict held-out labels."))
    rows.append(("Baseline", trust.baseline, "", "Always names the commonest class among the known labels."))
    best = max(round(row[1], 2) for row in rows)
    head = [
        Cell("Method"),
        Cell("Estimated accuracy"),
        Cell("Weight in the blend"),
        Cell("What it does", style="words"),
    ]
    body = [
        [
            Cell(title),
            Cell(f"{value:.0%}", style="best" if round(value, 2) == best else ""),
            Cell(weight),
            Cell(about, style="words"),
        ]
        for title, value, weight, about in rows
    ]
    markup.table("Methods", [head], body)


def _confusion(trust: Trust, classes: tuple[str, ...]) -> Any:
    counts = trust.confusion if trust.confusion[:, -1].any() else trust.confusion[:, :-1]
    names = [charts.inert(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…") for name in classes]
    chart = charts.figure("Confusion matrix", "Predicted class", "True class", height=340)
    chart.add_heatmap(
        z=np.where(counts > 0, counts / counts.sum(axis=1, keepdims=True).clip(1), np.nan),
        text=np.where(counts > 0, counts.astype(str), ""),
        texttemplate="%{text}",
        textfont={"color": palette.INK_ON_SCALE},
        colorscale=palette.SCALE,
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=2,
        ygap=2,
        hoverongaps=False,
        hovertemplate="%{z:.0%} of the true class<extra></extra>",
    )
    ticks = {
        "tickvals": list(range(len(names) + 1)),
        "ticktext": [*names, "undecided"],
        "showgrid": False,
        "zeroline": False,
    }
    return chart.update_xaxes(ticks).update_yaxes(ticks, autorange="reversed")


def _calibration(trust: Trust) -> Any:
    chart = charts.figure("Accuracy against confidence", "Confidence", "Accuracy", height=340)
    chart.add_scatter(x=[0, 1], y=[0, 1], mode="lines", line={"color": palette.GREY, "dash": "dash"}, hoverinfo="skip")
    mean, low, high = np.transpose([band.accuracy for band in trust.bands])
    chart.add_scatter(
        x=[band.confidence for band in trust.bands],
        y=mean,
        error_y={"array": high - mean, "arrayminus": mean - low, "width": 0},
        text=[counted(band.nodes, "node") for band in trust.bands],
        mode="markers",
        marker={"color": palette.TEAL, "size": 10},
        hovertemplate="%{text}: confidence %{x:.0%}, accuracy %{y:.0%}<extra></extra>",
    )
    axis = {"range": [0, 1.04], "tickformat": ".0%"}
    return chart.update_xaxes(axis).update_yaxes(axis)
