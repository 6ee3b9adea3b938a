"""The page's settings, kept in step with its URL.

The address alone decides what a page shows, and this object is a cache of it. A link spells out every setting in use,
defaults included, so that it still opens the same picture if a default changes. The browser writes `step` and `speed`
itself, so stepping costs no rerun and adds nothing to its history.
"""

import secrets
from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple
from urllib.parse import urlencode

import streamlit as st

from graphtron.errors import InputError
from graphtron.files.links import LONGEST_VALUE
from graphtron.phrases import listed, quoted
from graphtron.settings import Number, Setting
from graphtron.views.url_keys import BROWSER_KEYS, END, STEP, GraphKeys
from ui.server.sessions import current_session, is_history_navigation
from ui.state import storage

PRESENT = "present"
STOPPED = "stopped"  # Tags of the work that the visitor cancelled.
LONG = "long"  # The store's key for the values that are too long for an address.
_MOST_STOPPED = 4
_SHARED = {"results": "completion"}  # Pages that keep the same settings as another.
_PREFIX = "link."
# Streamlit adds an entry to the history for each address, and on the first run assets/js/history is not there yet.
_REPLACE_ADDRESS = """<script>(() => {{
const own = [...new URLSearchParams(location.search)].filter(([key]) => /^(step|speed|embed(_options)?)$/.test(key));
history.replaceState(history.state, "", "?" + new URLSearchParams([...new URLSearchParams("{query}"), ...own]));
}})()</script>"""


class Opening(NamedTuple):
    """When `number` changes, a component starts from what Python sends and not from its own position."""

    number: str = ""
    # By a link, Back or a change of graph; by the navigation bar; or in a new session, which an open tab may also get.
    how: Literal["link", "return", "new"] = "link"


class UrlState:
    """One page's settings, as the text that a link holds. A run of a page goes `begin`, `get` …, `publish`."""

    def __init__(self) -> None:
        self.page = ""
        self.opening = Opening()
        self.just_opened = False
        self.resuming = False  # Until a new session's first page is drawn, its widgets may be ahead of the address.
        self.graph_keys: GraphKeys | None = None  # See ui.state.current_graph, also for `next_graph`.
        self.next_graph: GraphKeys | None = None
        self.first_class: str | None = None  # Of the graph on screen, if it has more than two.
        self.gap = ""  # Why a copied link would not open what is on screen, if it would not.
        self.problems: list[str] = []
        self.script_slot: Any = None
        self.graph_actions: Any = None  # The row of buttons under the choice of graph.
        self._handed_over: dict[str, str] | None = None
        self._texts: dict[str, str] = {}
        self._in_use: dict[str, str] = {}
        self._published: dict[str, str] = {}
        self._must_publish = False
        self._seen = deque[dict[str, str]](maxlen=50)  # Addresses since the opening. The browser's may lag behind.
        self._unread: set[str] = set()

    @classmethod
    def of(cls, page: str) -> "UrlState":
        url: UrlState = st.session_state.setdefault(_PREFIX + _SHARED.get(page, page), cls())
        return url

    @classmethod
    def current(cls) -> "UrlState":
        return cls.of(st.session_state.get("page", ""))

    @classmethod
    def visited(cls) -> dict[str, "UrlState"]:
        keys = [key for key in map(str, st.session_state) if key.startswith(_PREFIX)]
        return {key.removeprefix(_PREFIX): st.session_state[key] for key in keys}

    @classmethod
    def begin(cls, page: str) -> "UrlState":
        """The shell calls this before each run of a page."""
        url, address, last_page = cls.of(page), st.query_params.to_dict(), st.session_state.get("page")
        settings, url.just_opened = _settings(address), False
        if url._handed_over is not None:
            url._read(url._handed_over, "link")
        elif (
            is_history_navigation()
            or last_page is None
            or (address and (last_page != page or settings not in url._seen))
        ):
            url._seen.clear()
            url._read(address, "link" if is_history_navigation() or last_page else "new")
            if address:
                st.session_state[PRESENT] = address.get(PRESENT) == "1"
        elif last_page != page:  # The navigation bar clears the address, but the visitor expects their settings.
            url.touch()
            url.reopen("return")
            url.next_graph = st.session_state.get("current_graph")
        url._seen.append(settings)
        st.session_state["page"] = url.page = page
        url._in_use, url.gap = {PRESENT: "1" if is_presenting() else ""}, ""
        return url

    def _read(self, address: Mapping[str, str], how: Literal["link", "new"]) -> None:
        self.restore(address)
        self._unread = set(self._texts) - {STOPPED, *BROWSER_KEYS}
        self._handed_over = self.next_graph = None
        self.just_opened, self.resuming = True, how == "new"
        self._must_publish = how == "link"  # A run that began before Back may have written over the address.
        self.reopen(how)

    def restore(self, address: Mapping[str, str]) -> None:
        self._texts, self.problems = {key: text for key, text in address.items() if key != PRESENT}, []
        if key := self._texts.pop(LONG, None):
            if (texts := storage.stored_texts(key)) is None:
                self.problems.append(
                    "Some of this link's settings were too long for it, and this server does not have them."
                )
            self._texts |= texts or {}

    def reopen(self, how: Literal["link", "return", "new"] = "link") -> None:
        self.opening = Opening(secrets.token_hex(4), how)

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

    def set_aside(self, key: str, text: str) -> None:
        """It enters the address only in a run that gets it."""
        self._texts[key] = text
        self._unread.discard(key)

    def open(self, texts: Mapping[str, str]) -> None:
        """At its page's next run, it is as if the visitor had opened a link with these keys, of any length."""
        self._handed_over = dict(texts)

    def touch(self) -> None:
        """The visitor has moved on from the link that they opened, so its faults no longer matter."""
        self._unread, self.problems = set(), []

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._texts.pop(key, None)
            self._unread.discard(key)

    def publish(self, partial: bool = False) -> list[str]:
        """Write the settings read in this run to the URL. Returns notes on any that it cannot hold.

        `partial` is for a page that has stopped early or must wait. The settings that it has not read yet stay.
        """
        texts = self._in_use | {STOPPED: self._texts.get(STOPPED, "")}
        if partial:
            later = {*self._published, *self._unread, *(BROWSER_KEYS if self.just_opened else ())} - {*texts}
            texts |= {key: text for key, text in self._texts.items() if key in later}
        else:
            texts = _settings(texts)
            self._ignore_unread()
        address = {key: text for key, text in texts.items() if text and len(text) <= LONGEST_VALUE}
        notes = []
        if long := {key: text for key, text in texts.items() if len(text) > LONGEST_VALUE}:
            try:
                address[LONG] = storage.put_texts(long)
            except InputError as error:
                notes.append(f"{error} This address will open without {listed(map(quoted, long), len(long))}.")
        self._published = _settings(address)
        self._seen.append(self._published)
        if self._must_publish or _settings(st.query_params.to_dict()) != self._published:
            self._write(address)
        self._must_publish = self.resuming = False
        return notes

    def _ignore_unread(self) -> None:
        if self._unread:
            unread = listed(map(quoted, sorted(self._unread)), len(self._unread))
            self.problems.append(f"This link has keys that mean nothing here, and are ignored: {unread}.")
            self.forget(list(self._unread))

    def _write(self, address: Mapping[str, str]) -> None:
        if self.just_opened and self.resuming and self.script_slot is not None and current_session():
            script = _REPLACE_ADDRESS.format(
                query=urlencode(_settings(address))
            )  # Encoded, it has no quote or bracket.
            self.script_slot.html(script, unsafe_allow_javascript=True)
        else:
            st.query_params.from_dict(address)

    def opening_step(self, last: int) -> int:
        if self.peek(STEP) == END:
            self.update({STEP: str(last)})
        if self.just_opened and STEP in self._texts:
            self._unread.add(STEP)  # So that a faulty one is reported.
        step: int = self.get(Number(STEP, "Step", 0, "", 0, last))
        return step

    def is_stopped(self, tag: str) -> bool:
        return tag in self._texts.get(STOPPED, "").split(",")

    def set_stopped(self, tag: str, stopped: bool) -> None:
        others = [each for each in self._texts.get(STOPPED, "").split(",") if each and each != tag]
        self._texts[STOPPED] = ",".join([*others, tag][-_MOST_STOPPED:] if stopped else others)

    @property
    def in_use(self) -> dict[str, str]:
        """Every setting read in this run, even those too long for the address."""
        return {key: text for key, text in _settings(self._in_use).items() if text}

    @property
    def published(self) -> Mapping[str, str]:
        return self._published

    @property
    def remembered(self) -> dict[str, str]:
        """What the navigation bar would bring back."""
        return dict(self._published or self._texts)


def is_presenting() -> bool:
    return bool(st.session_state.get(PRESENT))


def _settings(address: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in address.items() if key not in BROWSER_KEYS}
