"""Long work on a page: jobs in the background, and a status line with their place in the queue and Cancel."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from itertools import takewhile
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from graphtron.errors import InputError
from graphtron.jobs import Batch, Key, Progress, Result, SchedulerError
from ui.runtime.footprint import running_bytes
from ui.server.sessions import current_session, is_open
from ui.state.url_state import UrlState
from ui.widgets.notices import Notices

_POLL_SECONDS, _SLOWEST_POLL_SECONDS = 0.7, 4
_RESULTS_KEPT, _BYTES_KEPT = 5_000, 32 * 2**20  # Of earlier batches, for each visitor and page.

_owners = WeakKeyDictionary[Batch[Any, Any], str]()  # The session of each batch.
_lock = threading.Lock()


def batch_of(name: str, jobs: Mapping[Key, Callable[[Progress], Result]]) -> Batch[Key, Result]:
    """This visitor's batch. Other jobs replace it, and a job that finished lately is not run again."""
    state: dict[str, Any] = st.session_state.setdefault(f"batch.{name}", {"done": {}, "keys": None})
    before = state.get("batch")
    if state["keys"] != set(jobs) or (before and before.abandoned):
        done = state["done"]
        if before:
            before.cancel()
            done = done | before.results
        state.update(keys=set(jobs), batch=_started(jobs, done), done=_newest(done))
    batch: Batch[Key, Result] = state["batch"]
    return batch


def _started(jobs: Mapping[Key, Callable[[Progress], Result]], done: Mapping[Key, Result]) -> Batch[Key, Result]:
    """It ends if this visitor's tab is closed."""
    if (session := current_session()) is None:
        return Batch(jobs, done)
    batch = Batch(jobs, done, partial(is_open, session))
    with _lock:
        _owners[batch] = session
    return batch


def _newest(done: Mapping[Key, Result]) -> dict[Key, Result]:
    newest = list(done.items())[: -_RESULTS_KEPT - 1 : -1]
    fitting = sum(1 for _ in takewhile(lambda size: size <= _BYTES_KEPT, running_bytes(newest)))
    return dict(reversed(newest[:fitting]))


def while_running(batch: Batch[Key, Result], draw: Callable[[], None], key: str) -> None:
    """Draw now, and again as results come in."""
    # If a poll arrives during a run of the page, Streamlit may drop what that run drew here, and draw it again later.
    # The container holds its place meanwhile. Without one, what follows would move up and be drawn over.
    with st.container():
        st.fragment(draw, run_every=poll_seconds() if batch.running else None, key=key)()


def poll_seconds() -> float:
    """Visitors share the workers, so each one's results come more slowly. At full rate a class fills the server."""
    with _lock:
        waiting = {session for batch, session in _owners.items() if batch.running}
    return min(_SLOWEST_POLL_SECONDS, _POLL_SECONDS * max(1, len(waiting)))


def batch_status(url: UrlState, name: str, batch: Batch[Key, Result], noun: str) -> None:
    was_running = batch.running

    def resume() -> None:
        st.session_state[f"batch.{name}"]["keys"] = None

    def draw() -> None:
        if batch.running != was_running or st.session_state[f"batch.{name}"]["keys"] is None:
            url.rerun()  # To start or stop the polling.
        done = len(batch.results)
        text = f"{done:,} of {batch.total:,} {noun} done"
        if was_running and (place := place_in_queue(batch)):
            text = f"{text}, {place}"
        elif done < batch.total:
            text = f"{text}{_time_left(batch.seconds_left)}" if was_running else f"Stopped, with {text}"
        with st.container(horizontal=True, vertical_alignment="center", height=44, border=False):
            st.progress(done / batch.total, text)
            if was_running:
                st.button("Cancel", on_click=batch.cancel)
            elif done < batch.total:
                st.button("Resume", on_click=resume)
        if batch.error is not None:
            bad_input = isinstance(batch.error, InputError) and not isinstance(batch.error, SchedulerError)
            Notices([failure_of(batch.error) + " What is done is kept; Resume tries again." * (not bad_input)]).show()

    while_running(batch, draw, f"status_{name}")


def place_in_queue(batch: Batch[Key, Result]) -> str:
    """Empty unless it is waiting for a worker."""
    place = batch.place
    return f"number {place:,} in the queue" if place else ""


def failure_of(error: Exception) -> str:
    return str(error) if isinstance(error, InputError) else f"A worker failed with {type(error).__name__}."


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f", about {seconds / 60:.0f} min left" if seconds > 90 else f", about {max(seconds, 1):.0f} s left"
