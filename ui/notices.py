"""Messages to the user. They quote users' text, so they never pass through Markdown."""

from dataclasses import dataclass, field
from html import escape
from typing import NoReturn

import streamlit as st

from ui.link import Link


@dataclass
class Notices:
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def show(self) -> None:
        boxes = [
            f'<div class="notice" role="{role}">{escape(" ".join(dict.fromkeys(messages)))}</div>'
            for role, messages in (("alert", self.problems), ("note", self.notes))
            if messages
        ]
        # The slot is always there: if the player moved down a place, Streamlit would build it anew.
        slot = st.empty()
        if boxes:
            slot.html("".join(boxes))


def stop_with(link: Link, notices: Notices) -> NoReturn:
    """End a page that has nothing to show but the reason."""
    link.publish(partial=True)
    notices.problems += link.problems
    notices.show()
    st.stop()
