"""Headings, figures, keys and tables as HTML. Every piece of text is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

import streamlit as st


class Cell(NamedTuple):
    text: str
    small: str = ""
    style: str = ""  # Classes in assets/css/app.css: best, apart, words.
    meaning: str = ""
    span: int = 1


def heading(title: str, facts: str, about: str) -> None:
    st.html(
        f'<div class="page-heading"><h1>{escape(title)}</h1><span>{escape(facts)}</span><p>{escape(about)}</p></div>'
    )


def sentence(text: str) -> None:
    st.html(f'<p class="sentence">{escape(text)}</p>')


def aside(text: str) -> None:
    st.html(f'<p class="aside">{escape(text)}</p>')


def bullets(texts: Iterable[str]) -> None:
    st.html(f'<ul class="bullets" tabindex="0">{"".join(f"<li>{escape(text)}</li>" for text in texts)}</ul>')


def figures(items: Iterable[tuple[str, Cell]]) -> None:
    boxes = (
        f'<div title="{escape(cell.meaning)}"><dt>{escape(name)}</dt>'
        f"<dd>{escape(cell.text)}<small>{escape(cell.small)}</small></dd></div>"
        for name, cell in items
    )
    st.html(f'<dl class="figures">{"".join(boxes)}</dl>')


def key(entries: Iterable[tuple[str, str, str]]) -> None:
    """Each entry is a symbol, its colour and what it stands for."""
    items = (f'<span><b style="color:{colour}">{symbol}</b>{escape(text)}</span>' for symbol, colour, text in entries)
    st.html(f'<div class="key">{"".join(items)}</div>')


def table(name: str, head: Sequence[Sequence[Cell]], body: Sequence[Sequence[Cell]]) -> None:
    def rows(cells: Sequence[Sequence[Cell]], tag: str) -> str:
        return "".join(f"<tr>{''.join(_cell(cell, tag) for cell in row)}</tr>" for row in cells)

    parts = f"<thead>{rows(head, 'th')}</thead><tbody>{rows(body, 'td')}</tbody>"
    st.html(f'<div class="table-frame" tabindex="0"><table aria-label="{escape(name)}">{parts}</table></div>')


def _cell(cell: Cell, tag: str) -> str:
    span = f' colspan="{cell.span}"' if cell.span > 1 else ""
    small = f" <small>{escape(cell.small)}</small>" if cell.small else ""
    return f'<{tag} class="{cell.style}" title="{escape(cell.meaning)}"{span}>{escape(cell.text)}{small}</{tag}>'
