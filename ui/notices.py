"""Messages to the user. They quote users' text, so they never pass through Markdown."""

from dataclasses import dataclass, field
from html import escape

import streamlit as st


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
