"""The three graphs over all trials: mistake curves, and every figure with its spread."""

import numpy as np
import streamlit as st

from graphtron.completion.trials import Summary
from graphtron.files.spreadsheet import spreadsheet_csv
from graphtron.studies.pipeline import Pipeline
from graphtron.studies.pipeline_runs import GRAPHS, MEASURES
from ui import charts, markup
from ui.markup import Cell

_LINES = {"observed": (charts.GREY, "dot"), "completed": (charts.TEAL, "solid"), "true": ("#b08a00", "dash")}


def show_curves(result: Pipeline, height: int) -> None:
    """The mean, inside the middle 80% of the trials."""
    chart = charts.figure("", "nodes asked", "mistakes so far", height)
    for name, (colour, dash) in _LINES.items():
        counts = result.curves(name)
        steps, (low, high) = np.arange(counts.shape[1]), np.percentile(counts, [10, 90], axis=0)
        band = {"fill": "toself", "fillcolor": colour, "opacity": 0.17, "hoverinfo": "skip", "showlegend": False}
        chart.add_scatter(x=np.r_[steps, steps[::-1]], y=np.r_[low, high[::-1]], mode="none", **band)
        line = {"color": colour, "dash": dash, "width": 2.5}
        chart.add_scatter(x=steps, y=counts.mean(axis=0), name=name, mode="lines", line=line, hovertemplate="%{y:,.1f}")
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemclick": False, "itemdoubleclick": False}
    chart.update_layout(showlegend=True, legend=legend, hovermode="x unified")
    charts.show(chart.update_yaxes(rangemode="nonnegative", ticklabelstandoff=5, title_standoff=12), "curves")


def show_averages(result: Pipeline) -> None:
    curves, table = st.columns([1, 2])
    with curves:
        show_curves(result, 270)
    with table:
        head = [Cell("Mean ± deviation"), *(Cell(name.capitalize()) for name in GRAPHS), Cell("Change", "95% interval")]
        body = [
            [
                Cell(measure.title, meaning=measure.meaning, style="best" * (key == "mistakes")),
                *(_spread(result.summary(name, key)) for name in GRAPHS),
                _change(result.change(key)),
            ]
            for key, measure in MEASURES.items()
        ]
        markup.table("The three graphs over the trials", [head], body)
    markup.aside(
        "Lines are means over the trials, and a band holds the middle 80%. Change is completed less observed, trial by "
        "trial. Completion only adds edges, so it never lowers the cut or the bound; it helps by ending ties."
    )
    markup.aside(" ".join(f"{each.title}: {each.meaning}" for key, each in MEASURES.items() if key != "edges"))


def _change(change: Summary) -> Cell:
    interval = " to ".join(map(signed, change.interval or ()))
    return Cell(signed(change.mean or 0), interval and f"({interval})", "apart")


def signed(value: float) -> str:
    return f"{value:+,.1f}".replace("-", "−") if round(value, 1) else "0.0"


def trials_csv(result: Pipeline) -> bytes:
    frame = result.to_frame(by_trial=True).reset_index()
    return spreadsheet_csv(list(frame), frame.itertuples(index=False))


def _spread(summary: Summary) -> Cell:
    return Cell(f"{summary.mean:,.1f}", "" if summary.std is None else f"± {summary.std:,.1f}")
