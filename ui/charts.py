"""How every Plotly chart is dressed and shown."""

from html import escape
from typing import Any

import plotly.graph_objects as go
import streamlit as st

# These hold on the light and the dark background, since Python is not told when the theme changes.
GREY, FAINT, TEAL, RUST = "#8792a2", "rgba(135, 146, 162, 0.2)", "#17998d", "#d9691a"
_CONFIG = {"displaylogo": False, "modeBarButtons": [["zoom2d", "pan2d", "resetScale2d", "toImage"]]}


def inert(text: object) -> str:
    """Plotly reads tags such as <b> and <a> in any text."""
    return escape(str(text), quote=False)


def figure(title: str, x: str = "", y: str = "", height: int = 300) -> Any:
    return go.Figure(
        layout={
            "title": {"text": title, "font": {"size": 15}, "x": 0, "y": 1, "yanchor": "top", "pad": {"t": 6}},
            "height": height,
            "margin": {"l": 4, "r": 4, "t": 32 if title else 6, "b": 4, "pad": 0},
            "xaxis": {"title": {"text": x, "standoff": 6}},
            "yaxis": {"title": {"text": y, "standoff": 6}},
            "showlegend": False,
        }
    )


def show(chart: Any, key: str, **options: Any) -> None:
    st.plotly_chart(chart, key=key, config=_CONFIG, **options)
