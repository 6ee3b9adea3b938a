"""The page's background work. The sections share one batch, so that leaving a section stops its jobs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from graphtron.jobs import Batch, Key, Progress, Result
from ui.runtime.tasks import batch_of, batch_status
from ui.state.url_state import UrlState

_BATCH = "bound"


@dataclass(frozen=True)
class Work:
    url: UrlState
    status: Any  # The place, beside the tabs, for progress and Cancel.
    script: list[str] = field(default_factory=list)  # The section's calls, for the script that Save offers.

    def start(self, jobs: Mapping[Key, Callable[[Progress], Result]], name: str = _BATCH) -> Batch[Key, Result]:
        return batch_of(name, jobs)

    def stop(self) -> None:
        self.start(dict[Any, Any]())

    def report(self, batch: Batch[Key, Result], noun: str, name: str = _BATCH) -> None:
        with self.status:
            batch_status(self.url, name, batch, noun)
