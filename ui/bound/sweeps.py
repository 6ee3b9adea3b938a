"""A sweep as lines with bands, or as a heat map. A click opens the run."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from graphtron.files.saved_graph import Scene
from graphtron.studies.bound.sweep_plan import Draw, Run, plan
from graphtron.studies.bound.sweeps import FIGURES, Sweep
from graphtron.views import scenes
from graphtron.workspace import scripts
from ui.bound import style
from ui.bound.searches import TASK, Section
from ui.bound.sweep_choice import SweepSettings, choose_sweep
from ui.runtime import tasks
from ui.sidebar.graph_choice import OPENING
from ui.state.navigation import open_in_player
from ui.state.url_state import UrlState
from ui.widgets import charts, markup, palette
from ui.widgets.notices import Notices

_PANELS = (("mistakes", "count_bound"), ("degree_sum", "bound"), ("tightness", None))

Numbers = Mapping[Draw, int]  # A point names its run by the graph's place in the plan and the order's seed.


def sweep_section(url: UrlState, scene: Scene) -> Section:
    generator, settings = scene.source, scene.settings
    if settings is None:
        generator = OPENING["graph"]
        settings = scenes.settings_from(generator, {})
        markup.aside(f"Your own graph has no settings to vary, so the sweep uses {scenes.title_of(generator)}.")
    design = choose_sweep(url, generator, settings)
    draws = plan(generator, design.vary, settings, design.order, design.graphs, design.orders, design.seconds)
    options = {name: getattr(design, name) for name in ("order", "graphs", "orders", "seconds")}

    def draw(status: Any) -> None:
        # One seed at every point first, so that the picture fills at once and then settles.
        task = tasks.start(TASK, {each: each for each in sorted(draws, key=lambda each: each.order_seeds.start)})

        def so_far() -> Sweep:
            return Sweep.of(design.vary, draws, task.results)

        numbers = {each: number for number, each in enumerate(draws)}
        task.show(lambda: _show(url, so_far(), design, numbers), "sweep")
        with status:
            task.show_status(url, "graphs")
        st.download_button("Runs as CSV", lambda: so_far().to_csv(), "sweep.csv", "text/csv", on_click="ignore")

    return Section(draw, scripts.sweep(generator, design.vary, dict(settings), **options))


def _show(url: UrlState, sweep: Sweep, design: SweepSettings, numbers: Numbers) -> None:
    if len(design.vary) == 2:
        clicks = [style.clicked(_heat_map(sweep, design, numbers), "heat_map")]
        about = "Each cell is the mean over seeds and orders. Click it to play the run that is closest to the mean."
    else:
        clicks = []
        for column, (figure, bound) in zip(st.columns(3), _PANELS, strict=True):
            with column:
                clicks.append(style.clicked(_lines(sweep, design, numbers, figure, bound), f"sweep_{figure}"))
        about = (
            "Each line is the mean over seeds and orders, and its band goes from the minimum to the maximum. Click a "
            "dot to play that run."
        )
    markup.aside(f"{about} Tightness is the degree sum divided by 4·cut. It is not shown where the cut is 0.")
    Notices(notes=list(sweep.notes)).show()
    for click in filter(None, clicks):
        runs = (pair for runs in sweep.runs.values() for pair in runs)
        for draw, run in (pair for pair in runs if [numbers[pair[0]], pair[1].order_seed] == list(click[:2])):
            order = draw.order if run.positions is None else run.positions.tolist()
            generated = draw.generator, dict(draw.settings)
            open_in_player(url, generated=generated, order=order, seed=run.order_seed, at_end=True)


def _lines(sweep: Sweep, design: SweepSettings, numbers: Numbers, figure: str, bound: str | None) -> Any:
    under = f' <span style="color:{palette.CUT}">and {FIGURES[bound].lower()}</span>' if bound else ""
    chart = style.large_figure(FIGURES[figure] + under, design.axes[0], height=350).update_layout(title_font_size=17)
    for name, colour, opacity in ((bound, palette.CUT, 0.12), (figure, palette.TEAL, 0.18)):
        if name and (bands := sweep.bands(name)):
            x = [point[0] for point in bands]
            means, lows, highs = zip(*bands.values(), strict=True)
            charts.add_band(chart, x, lows, highs, palette.faded(colour, opacity))
            chart.add_scatter(x=x, y=means, name=name, mode="lines", line_color=colour, line_width=3, hoverinfo="skip")
    # Runs that would hide each other share a dot, which stands for the first.
    dots: dict[tuple[float, float], list[Any]] = {}
    for point, runs in sweep.runs.items():
        for draw, run in runs:
            if (value := getattr(run, figure)) is not None:
                dots.setdefault((point[0], value), [numbers[draw], run.order_seed, _named(draw, run)])
    chart.add_scatter(
        x=[x for x, _ in dots],
        y=[y for _, y in dots],
        name="runs",
        mode="markers",
        marker={"color": palette.TEAL, "size": 7, "opacity": 0.55},
        customdata=list(dots.values()),
        hovertemplate=f"{FIGURES[figure]}: %{{y:.4~g}} at %{{x}}<br>%{{customdata[2]}}<extra></extra>",
        cliponaxis=False,
    )
    share = {"range": (0, 1.03), "tickformat": ".0%"} if bound is None else {}
    return chart.update_yaxes(rangemode="tozero", **share)


def _heat_map(sweep: Sweep, design: SweepSettings, numbers: Numbers) -> Any:
    figure, (columns, rows) = design.figure, design.vary.values()
    bands, written = sweep.bands(figure), ".0%" if figure == "tightness" else ",.3~r"
    chart = style.large_figure("", design.axes[0], design.axes[1], height=350)
    chart.add_heatmap(
        z=[[bands[x, y].mean if (x, y) in bands else None for x in columns] for y in rows],
        colorscale=palette.SCALE,
        colorbar={"title": {"text": FIGURES[figure], "side": "right"}, "tickformat": written, "thickness": 14},
        texttemplate=f"%{{z:{written}}}",
        textfont={"color": palette.INK_ON_SCALE, "size": 15 if max(len(rows), len(columns)) <= 12 else 10},
        xgap=2,
        ygap=2,
        hoverinfo="skip",
    )
    # Plotly cannot select a cell of a heat map, so each has an unseen point.
    cells = []
    for point, band in bands.items():
        defined = [pair for pair in sweep.runs[point] if getattr(pair[1], figure) is not None]
        draw, run = min(defined, key=lambda pair: abs(getattr(pair[1], figure) - band.mean))
        cells.append([numbers[draw], run.order_seed, _named(draw, run), *band])
    mean, low, high = (f"%{{customdata[{place}]:{written}}}" for place in (3, 4, 5))
    chart.add_scatter(
        x=[columns.index(x) for x, _ in bands],
        y=[rows.index(y) for _, y in bands],
        name="runs",
        mode="markers",
        marker={"color": "rgba(0,0,0,0)", "size": 1},
        customdata=cells,
        hovertemplate=f"Mean {mean}, from {low} to {high}<br>%{{customdata[2]}}<extra></extra>",
    )
    for axis, values in ((chart.layout.xaxis, columns), (chart.layout.yaxis, rows)):
        ticks = {"tickvals": list(range(len(values))), "ticktext": list(map(style.rounded, values))}
        axis.update(range=(-0.5, len(values) - 0.5), showgrid=False, zeroline=False, **ticks)
        axis.tickfont.size = 15 if len(values) <= 12 else 11
    return chart.update_layout(hoverdistance=100)


def _named(draw: Draw, run: Run) -> str:
    text = f"Click to play graph seed {dict(draw.settings)['seed']}"
    if draw.order == "random":
        return f"{text}, order seed {run.order_seed}"
    return f"{text}, not proved" if run.optimal is False else text
