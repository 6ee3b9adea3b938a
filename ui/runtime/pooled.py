"""Heavy work that a page waits for. It runs in the pool, since in the page's thread it would slow every visitor."""

import threading
from collections.abc import Callable, Hashable, MutableMapping
from typing import Any

import streamlit as st
from cachetools import LRUCache

from graphtron.errors import InputError
from graphtron.jobs import Batch, Progress, Result, SchedulerError, unwatched
from ui.runtime.footprint import running_bytes
from ui.runtime.tasks import failure_of, place_in_queue
from ui.widgets.notices import Notices

_BYTES_KEPT = 256 * 2**20  # For all visitors together.
_OWN_KEPT = 2  # What is on a visitor's screen stays, whatever the others push out.
_REDRAW_SECONDS = 0.15

_shared: MutableMapping[Hashable, tuple[Any, int]] = LRUCache(_BYTES_KEPT, getsizeof=lambda entry: entry[1])
_lock = threading.Lock()


def pooled(key: Hashable, job: Callable[[Progress], Result], text: str, quick: bool = False) -> Result:
    """The job's result. Visitors share it, so `key` must hold all that it depends on. A `quick` job runs here."""
    own: dict[Hashable, Result] = st.session_state.setdefault("pooled", {})
    slot = st.empty()
    result: Result
    if key in own:
        result = own.pop(key)
    elif found := _look_up(key):
        result = found[0]
    else:
        result = job(unwatched) if quick else _awaited(key, job, text, slot)
        if (size := next(running_bytes([(key, result)]))) <= _BYTES_KEPT:
            with _lock:
                _shared[key] = result, size
    own[key] = result
    for stale in list(own)[:-_OWN_KEPT]:
        del own[stale]
    return result


def _look_up(key: Hashable) -> tuple[Any, int] | None:
    with _lock:
        return _shared.get(key)


def _awaited(key: Hashable, job: Callable[[Progress], Result], text: str, slot: Any) -> Result:
    batch = Batch({key: job}, {})
    try:
        batch.wait(_REDRAW_SECONDS)
        while batch.running:
            if found := _look_up(key):  # A class asks for the same thing at the same time.
                result: Result = found[0]
                return result
            # Each redraw is also where Streamlit stops the page, if a setting has changed or the tab is closed.
            place = place_in_queue(batch)
            slot.progress(batch.share_done, f"Waiting for a worker: {place}" if place else text)
            batch.wait(_REDRAW_SECONDS)
    finally:
        batch.cancel()
        slot.empty()
    if isinstance(batch.error, InputError) and not isinstance(batch.error, SchedulerError):
        raise batch.error
    if batch.error is not None:
        Notices([f"{failure_of(batch.error)} Reload the page to try again."]).show()
        st.stop()
    return batch.results[key]
