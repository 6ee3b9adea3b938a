"""Tables for pandas and for notebooks."""

from abc import ABC, abstractmethod
from html import escape
from typing import Any


def notebook_html(caption: str, frame: Any) -> str:
    """A short table under a caption. Names stay text, whatever the notebook's own pandas options say."""
    # MathJax would read a name between two dollar signs as a formula.
    table = frame.to_html(max_rows=20, escape=True, na_rep="", border=0, float_format="{:.4g}".format)
    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(caption)}</p>{table}</div>'


class Tabular(ABC):
    @abstractmethod
    def to_frame(self) -> Any:
        """A pandas DataFrame."""

    def _repr_html_(self) -> str:
        return str(self.to_frame()._repr_html_())


def means_and_deviations(trials: Any, by: str) -> Any:
    """From a DataFrame with a row a trial, one with the columns NAME_mean and NAME_std."""
    table = trials.groupby(by, sort=False).agg(["mean", "std"])
    table.columns = table.columns.map("_".join)
    return table
