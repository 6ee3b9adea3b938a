"""The least that a Streamlit app can be: one slider and one line of text."""

import streamlit as st

size = st.slider("Clique size", 1, 30, 5)
st.text(f"{size} nodes")
