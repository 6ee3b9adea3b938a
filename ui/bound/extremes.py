"""The two main pictures: the best order, random orders and the worst order under each bound."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from graphtron.arrays import Floats
from graphtron.online.bounds import CountBound
from graphtron.online.search import GOALS, MEASURES, Found, Goal
from graphtron.phrases import counted
from graphtron.studies.extremes import Extremes
from ui import markup
from ui.bound import style
from ui.bound.searches import TIME_LIMIT, with_extremes
from ui.bound.style import ALPHA, rounded
from ui.bound.work import Work
from ui.handover import open_in_player
from ui.link import Link
from ui.scene import Scene
from ui.widgets import widget

_ROWS = 30  # Of the histogram, from 0 to the bound.


def extremes_section(work: Work, scene: Scene) -> Callable[[], None]:
    with st.sidebar:
        seconds = widget(work.link, TIME_LIMIT)
    return partial(with_extremes, work, scene, seconds, partial(_show, work.link), GOALS.values())


def _show(link: Link, extremes: Extremes) -> None:
    for column, measure in zip(st.columns(2, gap="large"), ("degree-sum", "mistakes"), strict=True):
        best, worst = (extremes.found[Goal(measure, worst)] for worst in (False, True))
        with column, st.container(gap="xsmall"):
            click = style.clicked(_picture(extremes, best, worst), f"extremes_{measure}")
            with st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
                for found in (best, worst):
                    key = f"play_{measure}_{found.goal.worst}"
                    pressed = st.button(f"Play the {_name(found).lower()}", key, icon=":material/play_arrow:")
                    if pressed or (click and click[0] == _name(found)):
                        open_in_player(link, order=found.trace.order.tolist(), at_end=True)
            if click:
                open_in_player(link, order="random", seed=int(click[1]), at_end=True)
            markup.aside(_about_count(extremes.count_bound) if best.goal.counts else _about_lemma(worst))
    if not all(found.optimal for found in extremes.found.values()):
        markup.aside(
            "Stripes cover values that are neither reached nor ruled out. A longer time limit may narrow them."
        )


def _picture(extremes: Extremes, best: Found, worst: Found) -> Any:
    count, spread = extremes.count_bound, extremes.spread[best.goal.measure]
    lines: list[tuple[float, str, str]]
    if best.goal.counts:
        lines = [(count.value, f"Count bound: {count.value:,} (ours)", "left")]
        if count.clique is not None:
            lines.append((count.clique, f"m(m − 1) ≤ 4·cut: {count.clique:,} (paper)", "right"))
    else:
        lines = [(worst.trace.bound, f"4·cut = {rounded(worst.trace.bound)} (the paper's bound)", "left")]
    top = max(height for height, _, _ in lines) or 1
    chart = style.large_figure(MEASURES[best.goal.measure], height=400)
    _add_order(chart, best, 0, style.BEST, top)
    _add_spread(chart, spread, top)
    _add_order(chart, worst, 2, style.WORST, top)
    for height, text, side in lines:
        font = {"size": 17 if len(lines) == 1 else 15, "color": style.CUT}
        note = {"text": f"<b>{text}</b>", "font": font, "yshift": 7}
        line = {"color": style.CUT, "width": 3, "dash": "solid" if side == "left" else "dot"}
        chart.add_hline(height, line=line, opacity=1, layer="below", annotation=note, annotation_position=f"top {side}")

    least, most = rounded(spread.min()), rounded(spread.max())
    middle = least if least == most else f"{least}–{most}"
    captions = [
        (rounded(best.value), _name(best), _proof(best), style.BEST),
        (middle, f"{len(spread)} random orders", f"mean {rounded(spread.mean(), 3)}", None),
        (rounded(worst.value), _name(worst), _proof(worst), style.WORST),
    ]
    size = 30 if len(middle) <= 7 else 22
    for place, (number, name, detail, colour) in enumerate(captions):
        for text, font_size, shift in ((f"<b>{number}</b>", size, -22), (name, 16, -52), (detail, 14, -72)):
            position = {"x": place, "y": 0, "yref": "paper", "yanchor": "middle", "yshift": shift}
            chart.add_annotation(
                text=text,
                font={"size": font_size, "color": colour if shift == -22 else None},
                showarrow=False,
                **position,
            )
    chart.update_layout(barmode="overlay", margin_b=84).update_xaxes(visible=False, range=(-0.5, 2.5))
    whole = {"dtick": 1} if best.goal.counts and top <= 8 else {}
    return chart.update_yaxes(range=(-0.04 * top, 1.15 * top), **whole)


def _add_order(chart: Any, found: Found, place: int, colour: str, top: float) -> None:
    """A bar, and stripes over the values that are neither reached nor ruled out."""
    hover = f"{found.goal.title}: {rounded(found.value)}, {found.verdict}<br>Click to play it<extra></extra>"
    common = {"x": [place], "width": 0.55, "customdata": [[_name(found)]], "hovertemplate": hover}
    height = max(found.value, 0.012 * top)  # An order at 0 can still be seen and clicked.
    solid = height if found.optimal else found.lower_bound
    chart.add_bar(y=[solid], marker_color=colour, **common, **style.KEEP_WHEN_CLICKED)
    if not found.optimal:
        stripes = {"shape": "/", "fgcolor": colour, "bgcolor": "rgba(0,0,0,0)", "solidity": 0.25, "fgopacity": 0.8}
        marker = {"pattern": stripes, "line": {"color": colour, "width": 1}}
        chart.add_bar(y=[found.upper_bound - solid], base=solid, marker=marker, **common)


def _add_spread(chart: Any, values: Floats, top: float) -> None:
    """A histogram on its side: the wider a row, the more orders end there."""
    heights, row = values, top / _ROWS
    if np.diff(np.unique(values)).min(initial=top) < 0.85 * row:  # Values too close for a row each.
        heights = values.min() + (values - values.min()) // row * row
    levels = np.unique(heights)
    groups = [np.flatnonzero(heights == level) for level in levels]
    seeds = [int(group[np.argsort(values[group], kind="stable")[len(group) // 2]]) for group in groups]
    shares = np.array([len(group) for group in groups]) / len(values)
    widths = 0.06 + 0.8 * shares / shares.max()
    roomy = len(levels) > 1 and np.diff(levels).min() >= 2.4 * row
    texts = [f"{share:.0%}" if roomy and width > 0.3 else "" for share, width in zip(shares, widths, strict=True)]
    chart.add_bar(
        text=texts,
        textposition="inside",
        insidetextanchor="middle",
        constraintext="none",
        textfont={"size": 14, "color": "white"},
        orientation="h",
        x=widths,
        base=1 - widths / 2,
        y=levels,
        width=row * (2.2 if roomy else 0.85),
        marker_color=style.RANDOM,
        customdata=[["random", seed, len(group), values[seed]] for seed, group in zip(seeds, groups, strict=True)],
        hovertemplate="%{customdata[2]} orders<br>Click to play one that ends at %{customdata[3]:.6~g}<extra></extra>",
        **style.KEEP_WHEN_CLICKED,
    )


def _name(found: Found) -> str:
    return f"{'Worst' if found.goal.worst else 'Best'} {'order' if found.optimal else 'found'}"


def _proof(found: Found) -> str:
    if found.optimal:
        return "proved"
    return f"none {'above' if found.goal.worst else 'below'} {rounded(found.limit)}"


def _about_lemma(worst: Found) -> str:
    if worst.trace.slack == 0:
        here = "Here the bound is tight."
    elif worst.upper_bound < worst.trace.bound:
        here = f"Here no order comes closer than {rounded(worst.trace.bound - worst.upper_bound)}."
    else:
        here = "Whether it is tight here is not settled."
    return (
        f"The paper bounds only the degree sum: twice the weight of the edges between mistakes. {here} "
        "The wider a grey row, the more random orders end there."
    )


def _about_count(bound: CountBound) -> str:
    alpha = f"{ALPHA} {'=' if bound.alpha_exact else '≤'} {bound.alpha:,}"
    return (
        f"The count bound is the least of {counted(bound.nodes, 'labelled node')}, {ALPHA} + cut edges = "
        f"{bound.by_cut_edges:,}, and {rounded(bound.by_turan)} from Turán's theorem. {alpha} is the most nodes with "
        "no edge among them."
    )
