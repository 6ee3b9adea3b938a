"""Long work on a page: a bar for work in the script, and a status line with Cancel for work in the background."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from graphtron.errors import InputError
from graphtron.jobs import Batch, Key, Progress, Result
from ui.link import Link
from ui.notices import Notices

_REDRAW_SECONDS = 0.15
_POLL_SECONDS = 0.7
_RESULTS_KEPT = 5_000


@contextmanager
def progress_bar(text: str) -> Iterator[Progress]:
    """Each redraw is also where Streamlit stops the work, if a setting has changed."""
    slot, drawn = st.empty(), -_REDRAW_SECONDS

    def report(done: float) -> None:
        nonlocal drawn
        if time.monotonic() - drawn >= _REDRAW_SECONDS:
            drawn = time.monotonic()
            slot.progress(min(done, 1.0), text)

    try:
        yield report
    finally:
        slot.empty()


def batch_of(name: str, jobs: Mapping[Key, Callable[[Progress], Result]]) -> Batch[Key, Result]:
    """This visitor's batch. Other jobs replace it, and no finished job is run twice."""
    state: dict[str, Any] = st.session_state.setdefault(f"batch.{name}", {"done": {}, "keys": None})
    if state["keys"] != set(jobs):
        if before := state.get("batch"):
            before.cancel()
            state["done"] = dict(list((state["done"] | before.results).items())[-_RESULTS_KEPT:])
        state.update(keys=set(jobs), batch=Batch(jobs, state["done"]))
    batch: Batch[Key, Result] = state["batch"]
    return batch


def while_running(batch: Batch[Key, Result], draw: Callable[[], None], key: str) -> None:
    """Draw now, and again as results come in."""
    st.fragment(draw, run_every=_POLL_SECONDS if batch.running else None, key=key)()


def batch_status(link: Link, name: str, batch: Batch[Key, Result], noun: str) -> None:
    was_running = batch.running

    def resume() -> None:
        st.session_state[f"batch.{name}"]["keys"] = None

    def draw() -> None:
        if batch.running != was_running or st.session_state[f"batch.{name}"]["keys"] is None:
            link.rerun()  # To start or stop the polling.
        done = len(batch.results)
        text = f"{done:,} of {batch.total:,} {noun} done"
        if done < batch.total:
            text = f"{text}{_time_left(batch.seconds_left)}" if was_running else f"Stopped, with {text}"
        with st.container(horizontal=True, vertical_alignment="center", height=44, border=False):
            st.progress(done / batch.total, text)
            if was_running:
                st.button("Cancel", on_click=batch.cancel)
            elif done < batch.total:
                st.button("Resume", on_click=resume)
        if batch.error is not None:
            failure = f"A worker failed with {type(batch.error).__name__}. What is done is kept; Resume tries again."
            Notices([str(batch.error) if isinstance(batch.error, InputError) else failure]).show()

    while_running(batch, draw, f"status_{name}")


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f", about {seconds / 60:.0f} min left" if seconds > 90 else f", about {max(seconds, 1):.0f} s left"
