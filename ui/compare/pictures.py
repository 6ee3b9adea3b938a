"""The charts of a comparison: cumulative mistakes, and how many were ties."""

from typing import Any

import numpy as np

from graphtron.online import LEARNERS, Outcome
from graphtron.studies.comparison.learners import LearnerComparison
from graphtron.studies.comparison.results import mean_count
from ui.widgets import charts, markup, palette
from ui.widgets.mistake_curves import LEGEND, ROOMY_AXIS, add_curve, curves_figure

KINDS = {"all": "All mistakes", "ties": "Ties", "wrong": "Wrong votes"}
_OUTCOMES = {"all": (Outcome.TIE, Outcome.WRONG), "ties": (Outcome.TIE,), "wrong": (Outcome.WRONG,)}
_DASHES = ("solid", "dash", "dashdot", "dot", "longdash")
_HEIGHT = 285


def show_curves(comparison: LearnerComparison, kind: str) -> None:
    chart = curves_figure(KINDS[kind].lower(), _HEIGHT)
    for name, record in comparison.records.items():
        steps, counts = record.so_far(_OUTCOMES[kind])
        add_curve(chart, record.learner.title, steps, counts, _style(name, palette.SERIES), _style(name, _DASHES))
    charts.show(chart.update_xaxes(range=[0, comparison.plan.steps]), "curves")


def show_kinds(comparison: LearnerComparison) -> None:
    chart = charts.figure("", "mistakes in a whole run", height=_HEIGHT)
    records, steps = comparison.records, comparison.plan.steps
    titles = [record.learner.title.replace(" ", "<br>") for record in records.values()]
    colours = [_style(name, palette.SERIES) for name in records]
    totals = np.array([record.mistakes.mean() for record in records.values()])
    ties = np.array([record.ties.mean() for record in records.values()])
    for kind, counts, opacity in (("wrong votes", totals - ties, 1), ("ties", ties, 0.3)):
        bars: dict[str, Any] = {"orientation": "h", "hovertemplate": f"%{{x:,.1f}} {kind}<extra></extra>", "width": 0.6}
        fills = [palette.faded(colour, opacity) for colour in colours]
        marker = {"color": fills, "line": {"color": colours, "width": 1.5}}
        chart.add_bar(x=counts, y=titles, marker=marker, showlegend=False, **bars)
        chart.add_bar(x=[None], y=[None], name=kind, marker_color=palette.faded(palette.GREY, opacity))
    labels = [f" {mean_count(total)}" for total in totals]
    chart.add_scatter(
        x=totals, y=titles, text=labels, mode="text", textposition="middle right", showlegend=False, hoverinfo="skip"
    )
    # A bound past the number of nodes says nothing, and would squash the bars.
    bounds = {
        title: record.bound[0]
        for title, record in zip(titles, records.values(), strict=True)
        if record.bound and record.bound[0] <= steps
    }
    if bounds:
        chart.add_scatter(
            x=list(bounds.values()),
            y=list(bounds),
            name="mistake bound",
            mode="markers",
            marker={"symbol": "line-ns", "size": 30, "line": {"color": palette.GREY, "width": 2}},
            hovertemplate="at most %{x:,.1f} in any order<extra></extra>",
        )
    chart.update_layout(barmode="stack", showlegend=True, legend=LEGEND | {"traceorder": "normal"})
    reach = max(1.2 * totals.max(), 1.05 * max(bounds.values(), default=1))
    charts.show(chart.update_xaxes(range=[0, reach]).update_yaxes(autorange="reversed", **ROOMY_AXIS), "kinds")


def explain_charts() -> None:
    markup.aside(
        "Lines and bars are means over the orders. Each band contains the middle 80% of the orders. A tie is a vote "
        "of 0, and counts as a mistake for every learner."
    )


def _style(name: str, styles: tuple[str, ...]) -> str:
    return styles[list(LEARNERS).index(name) % len(styles)]
