"""The ranked list of predicted edges as a file, and how far to trust it."""

from typing import Any

import numpy as np
import streamlit as st

from graphtron.arrays import Floats, Indices
from graphtron.completion import Completion, Truth
from graphtron.completion.estimate import HOLD_OUTS, why_no_estimate
from graphtron.completion.scores import Estimate
from graphtron.phrases import counted
from graphtron.workspace.completion_tables import predicted_edges_csv
from ui.widgets import charts, markup, palette

_MOST_POINTS = 2_000  # In a chart.


def offer_ranking(result: Completion, estimate: Estimate | None) -> None:
    st.download_button(
        "Download as CSV",
        lambda: predicted_edges_csv(result, estimate),
        "predicted-edges.csv",
        "text/csv",
        help="All the predicted edges, best first.",
        on_click="ignore",
        width="stretch",
    )


def show_precision(result: Completion, truth: Truth | None, estimate: Estimate | None, pending: bool) -> None:
    ranked = result.ranked()
    ranks = np.arange(1, len(ranked[0]) + 1)
    if not len(ranks):
        markup.sentence("This method predicts no edge here.")
    elif truth is not None:
        chart = _precision_chart("Precision by rank", ranks, np.cumsum(truth.edges[ranked]) / ranks)
        charts.show(chart, "precision_by_rank")
        markup.aside(
            "For each k, the fraction of the top k predicted edges that are real. Scores are not probabilities."
        )
    elif estimate is not None:
        _show_estimate(result, estimate, ranks)
    elif pending:
        markup.sentence("The estimate needs tests on held-out known pairs. The sidebar shows their progress.")
    else:
        markup.sentence(why_no_estimate(result.problem, result.method))


def _show_estimate(result: Completion, estimate: Estimate, ranks: Indices) -> None:
    chart = _precision_chart("Precision by rank: an estimate", ranks, estimate.precision)
    at = _drawn(ranks)
    charts.add_band(chart, ranks[at], estimate.low[at], estimate.high[at], palette.FAINT)
    charts.show(chart, "precision_by_rank")
    markup.aside(
        f"An estimate: about {estimate.precision[-1]:.0%} of the whole list is real. To estimate this, some known "
        f"pairs were hidden {HOLD_OUTS} times ({counted(estimate.held_edges, 'edge')} in total), in the same pattern "
        "as the unknown pairs and with the same missing attributes. The band is the range of those tests. The "
        "estimate is valid only if the unknown pairs are similar to the known ones. Scores are not probabilities."
    )
    if result.problem.original is not None:
        markup.aside(
            "The tests do not use your answers or edits, because those pairs were not picked at random. Their places "
            "in the list are left out, so the estimate falls as you check the best pairs."
        )


def _precision_chart(title: str, ranks: Indices, precision: Floats) -> Any:
    chart = charts.figure(title, "predicted edges, best first", "precision")
    at = _drawn(ranks)
    chart.add_scatter(
        x=ranks[at],
        y=precision[at],
        mode="lines",
        line_color=palette.TEAL,
        hovertemplate="first %{x}: %{y:.0%}<extra></extra>",
    )
    return chart.update_yaxes(range=[0, 1.03], tickformat=".0%")


def _drawn(ranks: Indices) -> Indices:
    """The positions to draw: the first ones, where precision changes most, and an even sample of the rest."""
    half = _MOST_POINTS // 2
    return np.union1d(np.arange(min(half, len(ranks))), np.linspace(0, len(ranks) - 1, half).astype(int))
