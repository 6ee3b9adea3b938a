"""The player as Streamlit's docs would have it: cached data, and a fragment with a button and a Plotly chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from graphtron import generate, run
from graphtron.graphs.layout import layout


@st.cache_resource
def prepared():
    graph = generate("planted-partition", nodes=3000)
    places, (sources, targets, _) = layout(graph), graph.edges()
    lines = np.stack([places[sources], places[targets], np.full((len(sources), 2), np.nan)], axis=1).reshape(-1, 2)
    return run(graph, order="random"), places.astype(np.float32), lines.astype(np.float32)


@st.fragment
def player():
    trace, places, lines = prepared()
    step = st.session_state["step"] = st.session_state.get("step", 1500) + st.button("Step")
    status = np.zeros(len(places), dtype=np.int8)
    status[trace.order[:step]] = 1 + trace.outcomes[:step]
    kind = go.Scatter if st.query_params.get("draw") == "svg" else go.Scattergl
    edges = kind(x=lines[:, 0], y=lines[:, 1], mode="lines", line_width=0.5, hoverinfo="skip")
    nodes = kind(x=places[:, 0], y=places[:, 1], mode="markers", marker_color=status)
    st.plotly_chart(go.Figure([edges, nodes], {"title": {"text": f"Step {step}"}, "showlegend": False}), key="graph")


player()
