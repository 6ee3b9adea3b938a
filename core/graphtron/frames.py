"""Tables for pandas and for notebooks."""

from html import escape
from typing import Any


def notebook_html(caption: str, frame: Any) -> str:
    """A short table under a caption. Names stay text, whatever the notebook's own pandas options say."""
    # MathJax would read a name between two dollar signs as a formula.
    table = frame.to_html(max_rows=20, escape=True, na_rep="", border=0, float_format="{:.4g}".format)
    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(caption)}</p>{table}</div>'
