"""The widget for a setting. The link holds the value; the widget only shows and changes it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from graphtron.errors import InputError
from graphtron.settings import Choice, Choices, Number, Setting
from ui.state.url_state import UrlState

_MOST_SLIDER_STOPS = 200
_MOST_EVEN_SIZES = 30
_LARGEST_SIZE = 20_000
_ROUND_SIZES = (*range(21), 24, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000)


@dataclass(frozen=True)
class Text(Setting):
    """Free text, on one line."""

    expected = "text"

    def convert(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Lines(Text):
    """Free text, in a box of several lines."""


@dataclass(frozen=True)
class Tabs(Choice):
    """A choice with every option in sight."""


def widget(url: UrlState, setting: Setting, scope: str = "", resets: Iterable[str] = (), disabled: bool = False) -> Any:
    """Show the widget and return the value. A change sends the keys in `resets` back to their defaults."""

    def changed(entered: Any) -> None:
        try:
            url.set(setting, setting.check(entered))
            url.forget(resets)
        except InputError as error:
            url.touch()
            url.problems.append(f"{setting.label}: {error}")

    value = url.get(setting)
    # With another page's key, a widget would keep that page's value in the state, and show its first option.
    key = f"setting.{url.page}.{scope}.{setting.key}"
    # A new session calls no callback. So a change that a dead connection lost shows only as the browser's value.
    takes_browsers = url.resuming and key not in (taken := st.session_state.setdefault("resumed_widgets", set()))
    if control(setting, value, key, changed, disabled, overwrite=not takes_browsers):
        taken.add(key)
        changed(st.session_state[key])
        st.rerun()
    return value


def control(
    setting: Setting,
    value: Any,
    key: str,
    changed: Callable[[Any], None],
    disabled: bool = False,
    overwrite: bool = True,
) -> bool:
    """The widget alone, for a value that no link holds. `changed` hears what the visitor entered, unchecked.

    Unless it may `overwrite` the browser's value, it returns whether that differs from `value`.
    """
    shown = value if isinstance(setting, Number | Choice) else setting.format(value)
    if isinstance(setting, Choices):
        shown = list(value)
    if overwrite and st.session_state.get(key) != shown:  # At every run, it would fight a slider being dragged.
        st.session_state[key] = shown

    common: dict[str, Any] = {"label": setting.label, "key": key, "help": setting.help, "disabled": disabled}
    common["on_change"] = lambda: changed(st.session_state[key])
    if isinstance(setting, Choice | Choices):
        common |= {"options": list(setting.options), "format_func": setting.options.__getitem__}
    # The value is also the widget's default. The browser falls back on that if it builds the widget anew, and would
    # then send it back as the visitor's choice.
    if isinstance(setting, Tabs):
        st.segmented_control(default=shown, required=True, wrap=True, label_visibility="collapsed", **common)
    elif isinstance(setting, Choice):
        st.selectbox(index=list(setting.options).index(shown), **common)
    elif isinstance(setting, Choices):
        st.multiselect(default=shown, **common)
    elif isinstance(setting, Number):
        _number_widget(setting, value, common | {"value": shown})
    elif isinstance(setting, Lines):
        st.text_area(value=shown, **common)
    else:
        st.text_input(value=shown, **common)
    return not overwrite and st.session_state[key] != shown


def _number_widget(setting: Number, value: float, common: dict[str, Any]) -> None:
    low, high, step = map(int if setting.whole else float, (setting.low, setting.high, setting.step))
    if (high - low) / step <= (_MOST_EVEN_SIZES if setting.whole else _MOST_SLIDER_STOPS):
        st.slider(min_value=low, max_value=high, step=step, format="%g", **common)
    elif setting.whole and high <= _LARGEST_SIZE:
        # A size. On an even scale, every classroom size would share the first pixels.
        stops = sorted({size for size in _ROUND_SIZES if low <= size <= high} | {value, high})
        st.select_slider(options=stops, format_func="{:,}".format, **common)
    else:
        st.number_input(min_value=low, max_value=high, step=step, format="%d" if setting.whole else "%g", **common)
