"""Messages to the user. They quote users' text, so they never pass through Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple, NoReturn

import streamlit as st

from graphtron.files.parsed_graph import CHOICES
from graphtron.settings import Choice, Setting
from ui.state.url_state import UrlState

# The library names the flags of the command line. In the app those are controls.
_FLAGS = {
    r"\(graphtron links, or predict_links in Python\)": "on the page “Find missing links”",
    r"\(--undirected, or directed=False in Python\)": "under “Each row is”",
    r"\(--category [^)]*\)": "under “Columns that are categories”",
    r"\(--ignore [^)]*\)": "under “Attributes to leave out”",
    r"\(--unlabelled [^)]*\)": "under “No label if”",
    r"\(--(?:missing|modes|table) ?\w*\)": "when you open the file",
}
_DISMISS = '<input type="checkbox" class="dismiss" aria-label="Dismiss this note" title="Dismiss">'


class Question(NamedTuple):
    """A guess that the page has made, and a button for the other answer."""

    text: str
    button: str
    url: UrlState
    keys: Mapping[str, str]

    def answer(self) -> None:
        self.url.touch()
        self.url.update(self.keys)


def in_the_app(message: str) -> str:
    for flag, control in _FLAGS.items():
        message = re.sub(flag, control, message)
    return message


def without_flags(message: str, settings: tuple[Setting, ...] = ()) -> str:
    """For the dialog that opens a file, where a reader's flags are the controls below the message."""
    options = {setting.key: setting.options for setting in settings if isinstance(setting, Choice)}

    def control(flag: re.Match[str]) -> str:
        key, value = flag.groups()
        return CHOICES[key][0] + (f": {options.get(key, {}).get(value, value)}" if value else "")

    flags = rf"--({'|'.join(CHOICES)})\b(?: (\w+)(?=[),.]))?"
    separated = re.sub(r"(--\w+ \w+) --", r"\1, --", message)
    return re.sub(flags, control, separated).replace("(--nodes)", "(under Node table)")


@dataclass
class Notices:
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    def show(self) -> None:
        boxes = [
            f'<div class="notice" role="{role}">{button}{escape(in_the_app(" ".join(dict.fromkeys(messages))))}</div>'
            for role, button, messages in (("alert", "", self.problems), ("note", _DISMISS, self.notes))
            if messages
        ]
        # The slot is always there: if the player moved down a place, Streamlit would build it anew.
        slot = st.empty()
        if self.questions:
            with slot.container(gap="xsmall"):
                self._ask()
                if boxes:
                    st.html("".join(boxes))
        elif boxes:
            slot.html("".join(boxes))

    def _ask(self) -> None:
        for question in self.questions:
            text, button = st.columns([7, 2], vertical_alignment="center", gap="xsmall")
            text.html(f'<div class="notice question" role="status">{escape(question.text)}</div>')
            button.button(question.button, on_click=question.answer, width="stretch")


def stop_with(url: UrlState, notices: Notices) -> NoReturn:
    """End a page that has nothing to show but the reason."""
    url.publish(partial=True)
    notices.problems += url.problems
    notices.show()
    st.stop()
