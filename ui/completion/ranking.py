"""The ranked list of predicted edges, and how far to trust it."""

from typing import Any

import numpy as np
import streamlit as st

from graphtron.arrays import Floats, Indices
from graphtron.completion import Completion, Options
from graphtron.completion.estimate import HOLD_OUTS, Estimate, why_no_estimate
from graphtron.phrases import counted
from graphtron.workspace.completion_tables import predicted_edges_csv
from ui.completion.fits import estimate_of
from ui.completion.known_choice import CompletionTask
from ui.widgets import charts, markup, palette

_MOST_ROWS = 5_000
_MOST_POINTS = 2_000  # In a chart.


def show_ranking(task: CompletionTask, result: Completion, options: Options) -> None:
    ranked, nodes = result.ranked(), result.problem.nodes
    if not (count := len(ranked[0])):
        return markup.sentence("This method predicts no edge here.")
    ranks = np.arange(1, count + 1)
    sources, targets = (ends[:_MOST_ROWS] for ends in ranked)
    table: dict[str, Any] = {
        "rank": ranks,
        "source": [str(nodes[at]) for at in sources],
        "target": [str(nodes[at]) for at in targets],
        "score": [float(f"{score:.3g}") for score in result.scores[sources, targets]],
    }
    left, right = st.columns(2)
    with right:
        estimate = estimate_of(task, result, options) if task.truth is None else None
    with left:
        if task.truth is not None:
            table["real"] = task.truth.edges[ranked]
        if estimate is not None:
            table["estimated precision"] = [f"{share:.0%}" for share in estimate.precision[:_MOST_ROWS]]
        st.dataframe({name: column[:_MOST_ROWS] for name, column in table.items()}, hide_index=True, height=300)
        name = "predicted-edges.csv"
        st.download_button(
            f"Download all {count:,} as CSV",
            lambda: predicted_edges_csv(result, estimate),
            name,
            "text/csv",
            on_click="ignore",
        )
    with right:
        if task.truth is None:
            _show_estimate(result, estimate, ranks)
        else:
            chart = _precision_chart("Precision by rank", ranks, np.cumsum(table["real"]) / ranks)
            charts.show(chart, "precision_by_rank")
            markup.aside(
                "For each k, the fraction of the top k predicted edges that are real. Scores are not probabilities."
            )


def _show_estimate(result: Completion, estimate: Estimate | None, ranks: Indices) -> None:
    if estimate is None:
        return markup.sentence(why_no_estimate(result.problem, result.method))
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
