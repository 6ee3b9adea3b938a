"""The three graphs over all trials: mistake curves, and every figure with its spread."""

from dataclasses import asdict

import numpy as np

from graphtron.files.spreadsheet import status, with_constants
from graphtron.metrics import Summary
from graphtron.phrases import counted
from graphtron.studies.pipeline import Pipeline
from graphtron.studies.pipeline.runs import GRAPHS, MEASURES
from ui.widgets import charts, markup, palette
from ui.widgets.markup import Cell
from ui.widgets.mistake_curves import add_curve, curves_figure

_LINES = {"observed": (palette.GREY, "dot"), "completed": (palette.TEAL, "solid"), "true": (palette.GOLD, "dash")}


def show_averages(result: Pipeline) -> None:
    markup.sentence(f"Over {counted(len(result.trials), 'trial')}")
    chart = curves_figure("mistakes", 300)
    for name, (colour, dash) in _LINES.items():
        counts = result.curves(name)
        add_curve(chart, name, np.arange(counts.shape[1]), counts, colour, dash)
    charts.show(chart, "curves")
    markup.aside("Lines are means over the trials. Each band contains the middle 80% of the trials.")
    head = [
        Cell("Mean ± standard deviation"),
        *(Cell(name.capitalize()) for name in GRAPHS),
        Cell("Change", "95% interval"),
    ]
    body = [
        [
            Cell(measure.title, meaning=measure.meaning, style="best" if key == "mistakes" else ""),
            *(_spread(result.summary(name, key)) for name in GRAPHS),
            _change(result.change(key)),
        ]
        for key, measure in MEASURES.items()
    ]
    markup.table("The three graphs over the trials", [head], body)
    markup.aside(
        "The change is computed for each trial: the value on the completed graph minus the value on the observed "
        "graph. Completion only adds edges, so it never lowers the cut or the bound. It helps by breaking ties."
    )
    markup.aside(" ".join(f"{each.title}: {each.meaning}" for key, each in MEASURES.items() if key != "edges"))


def _change(change: Summary) -> Cell:
    interval = " to ".join(map(signed, change.interval or ()))
    return Cell(signed(change.mean or 0), interval and f"({interval})", "apart")


def signed(value: float) -> str:
    return f"{value:+,.1f}".replace("-", "−") if round(value, 1) else "0.0"


def trials_csv(result: Pipeline, graph: str, planned: int) -> bytes:
    frame = result.to_frame(by_trial=True).reset_index()
    constants = {"status": status(len(result.trials), planned, "trials"), "subject": graph, **asdict(result.design)}
    return with_constants(list(frame), frame.itertuples(index=False), constants)


def _spread(summary: Summary) -> Cell:
    return Cell(f"{summary.mean:,.1f}", "" if summary.std is None else f"± {summary.std:,.1f}")
