"""Which predicted edges helped or hurt, in one trial."""

import numpy as np
import streamlit as st

from graphtron.files.saved_graph import Scene
from graphtron.files.spreadsheet import spreadsheet_csv
from graphtron.graphs.columns import shown_names
from graphtron.studies.pipeline.runs import PipelineRuns
from graphtron.views.focus import Focus
from ui.pipeline.drawings import Stroke, ends_of, node_key, show_drawing
from ui.widgets import markup, palette
from ui.widgets.markup import Cell

_HELPED, _HURT, _IDLE = Stroke(palette.TEAL, 2.5), Stroke(palette.RED, 6), Stroke(palette.faded(palette.GREY, 0.3), 1)
_MOST_LISTED = 3  # Of each kind.


def show_effects(scene: Scene, runs: PipelineRuns, focus: Focus) -> None:
    effects = runs.effects
    picture, tables = st.columns([5, 4])
    with picture:
        idle = np.vstack([ends_of(runs.traces["observed"]), runs.added[effects == 0]])
        layers = {_IDLE: idle, _HELPED: runs.added[effects < 0], _HURT: runs.added[effects > 0]}
        show_drawing(scene, runs.traces["completed"], layers, focus, "effects", 142)
        edge_key = [
            ("━━", _HELPED.colour, "helped"),
            ("▬", _HURT.colour, "hurt"),
            ("──", palette.GREY, "any other edge"),
        ]
        markup.key([*edge_key, *node_key(scene, focus)])
    with tables:
        _show_counts(runs)
        _show_extremes(scene, runs)
    markup.aside(
        "Each predicted edge is removed in turn, and Graphtron runs again in the same order. The edge helped if there "
        "are then more mistakes, and hurt if there are fewer. One edge can replace another, so the effects do not add "
        "up to the total change. A real edge is in the true graph. A cut edge joins nodes with different labels."
    )
    st.download_button(
        "Download the predicted edges as CSV",
        lambda: spreadsheet_csv(list(frame := runs.to_frame()), frame.itertuples(index=False)),
        "predicted-edges.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )


def _show_counts(runs: PipelineRuns) -> None:
    real, cut, direction = runs.real, runs.cut, np.sign(runs.effects)
    body = [
        [
            Cell(_kind(is_real, is_cut)),
            *(Cell(f"{np.sum((real == is_real) & (cut == is_cut) & (direction == way)):,}") for way in (-1, 0, 1)),
        ]
        for is_cut in (False, True)
        for is_real in (True, False)
    ]
    head = [Cell(text) for text in ("Predicted edges", "Helped", "No effect", "Hurt")]
    markup.table("Predicted edges by kind and effect", [head], body)


def _show_extremes(scene: Scene, runs: PipelineRuns) -> None:
    names, effects, real, cut = shown_names(scene.graph), runs.effects, runs.real, runs.cut
    ranked = np.argsort(effects, kind="stable")
    rows = [*ranked[effects[ranked] < 0][:_MOST_LISTED], *ranked[effects[ranked] > 0][-_MOST_LISTED:]]
    body = [
        [
            Cell(" – ".join(names[end] for end in runs.added[row]), style="words"),
            Cell(_kind(real[row], cut[row])),
            Cell(f"{effects[row]:+d}".replace("-", "−")),
        ]
        for row in rows
    ]
    if body:
        markup.table("The strongest effects", [[Cell("Strongest effects"), Cell("Kind"), Cell("Mistakes")]], body)


def _kind(real: bool, cut: bool) -> str:
    return f"{'Real' if real else 'False'}, {'cut' if cut else 'not cut'}"
