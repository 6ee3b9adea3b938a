"""The page's settings, kept in step with its URL.

A link spells out every setting in use, defaults included, so that it still opens the same picture if a default
changes. The player writes `step` itself, so stepping costs no rerun and adds nothing to the browser's history.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import streamlit as st

from graphtron.errors import InputError
from graphtron.files.links import LONGEST_VALUE
from graphtron.phrases import listed, quoted
from graphtron.settings import Number, Setting
from graphtron.views.url_keys import END, STEP

PRESENT = "present"
_SHARED = {"results": "completion"}  # Pages that keep the same settings as another.


class UrlState:
    """One visitor's settings, as the text that a link holds. A run of a page goes `begin`, `get` …, `publish`."""

    def __init__(self) -> None:
        self.page = ""
        self.times_opened = 0
        self.just_opened = False
        self.graph_keys: Mapping[str, str] | None = None  # See ui.state.current_graph.
        self.gap = ""  # Why these keys would not open what is on screen, if they would not.
        self._handed_over: dict[str, str] | None = None
        self.problems: list[str] = []
        self._texts: dict[str, str] = {}
        self._in_use: dict[str, str] = {}
        self._published: dict[str, str] | None = None
        self._found: dict[str, str] = {}  # The address as the last run found it.
        self._edited = False
        self._unread: set[str] = set()

    @classmethod
    def of(cls, page: str) -> "UrlState":
        url: UrlState = st.session_state.setdefault(f"link.{_SHARED.get(page, page)}", cls())
        return url

    @classmethod
    def begin(cls, page: str) -> "UrlState":
        """The shell calls this before each run of a page."""
        url = cls.of(page)
        address = st.query_params.to_dict()
        if st.session_state.get("page") != page and not address and url._published is not None:
            url.touch()  # The navigation bar clears the address, but the visitor expects their settings.
        st.session_state["page"] = url.page = page
        url._found = _without_step(address)
        # With no edit to explain it, a changed address is a first visit or the browser's Back button.
        url.just_opened = not url._edited and _without_step(address) != url._published
        if url._handed_over is not None:
            address, url._handed_over, url.just_opened = url._handed_over, None, True
        elif url.just_opened and address:
            st.session_state[PRESENT] = address.get(PRESENT) == "1"
        address.pop(PRESENT, None)
        if url.just_opened:
            url._texts, url._unread, url.problems = address, set(address), []
            url.times_opened += 1
        url._edited, url._in_use, url.gap = False, {PRESENT: "1" if is_presenting() else ""}, ""
        return url

    def get(self, setting: Setting) -> Any:
        value = setting.default
        if setting.key in self._texts:
            try:
                value = setting.check(self._texts[setting.key])
            except InputError as error:
                if setting.key in self._unread:
                    default = quoted(setting.format(value)) if setting.format(value) else "none"
                    self.problems.append(f"In this link, {error} Using the default, {default}.")
                del self._texts[setting.key]
        self._unread.discard(setting.key)
        self._in_use[setting.key] = setting.format(value)
        return value

    def get_text(self, key: str) -> str:
        """Like `get`, for a key that may hold any text."""
        self._unread.discard(key)
        self._in_use[key] = self._texts.get(key, "")
        return self._in_use[key]

    def peek(self, key: str) -> str | None:
        return self._texts.get(key)

    def set(self, setting: Setting, value: Any) -> None:
        self.touch()
        self._texts[setting.key] = setting.format(value)

    def update(self, texts: Mapping[str, str]) -> None:
        self._texts |= texts

    def open(self, texts: Mapping[str, str]) -> None:
        """At its page's next run, it is as if the visitor had opened a link with these keys, of any length."""
        self._handed_over = dict(texts)

    def touch(self) -> None:
        """Every callback calls this or `set`: the visitor has moved on from the link that they opened."""
        self._edited, self._unread, self.problems = True, set(), []

    def rerun(self) -> None:
        """The browser's address may lag behind ours, and that must not be taken for the Back button."""
        self._edited |= _without_step(st.query_params.to_dict()) in (self._published, self._found)
        st.rerun()

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._texts.pop(key, None)
            self._unread.discard(key)

    def publish(self, partial: bool = False) -> list[str]:
        """Write the settings read in this run to the URL. Returns notes on any that it cannot hold.

        `partial` is for a page that stopped early, and so cannot tell which keys are unknown.
        """
        if self._unread and not partial:
            unread = listed(map(quoted, sorted(self._unread)), len(self._unread))
            self.problems.append(f"This link has keys that mean nothing here, and are ignored: {unread}.")
            self.forget(list(self._unread))
        too_long = [key for key, text in self._in_use.items() if len(text) > LONGEST_VALUE]
        self._published = {key: text for key, text in self._in_use.items() if text and key not in (STEP, *too_long)}
        if _without_step(st.query_params.to_dict()) != self._published:
            st.query_params.from_dict(self._published)
        return [
            f"The value of {quoted(key)} is too long for a link, so the link will open without it." for key in too_long
        ]

    def opening_step(self, last: int) -> int:
        if self.peek(STEP) == END:
            self.update({STEP: str(last)})
        step: int = self.get(Number(STEP, "Step", 0, "", 0, last))
        return step

    @property
    def is_blank(self) -> bool:
        return not self._texts

    @property
    def in_use(self) -> dict[str, str]:
        """Every setting read in this run, even those too long for the address."""
        return {key: text for key, text in self._in_use.items() if text and key != STEP}

    @property
    def published(self) -> Mapping[str, str]:
        return self._published or {}


def is_presenting() -> bool:
    return bool(st.session_state.get(PRESENT))


def _without_step(address: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in address.items() if key != STEP}
