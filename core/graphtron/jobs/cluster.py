"""The workers of a Dask scheduler."""

import pickle
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any

import cloudpickle

from graphtron.jobs.executor import POLL_SECONDS, Progress, Result, SchedulerError, workers_died
from graphtron.phrases import quoted

CONNECT_SECONDS = 3
_ANSWER_SECONDS = 30
_COUNT_SECONDS = 1  # Workers come and go, so they are counted again this often.


class ClusterPool:
    def __init__(self, address: str) -> None:
        self._address = address
        self._topic = f"graphtron-{uuid.uuid4().hex}"
        self._done: dict[str, float] = {}
        self._threads, self._counted = 0, -float("inf")
        self._lock = threading.Lock()
        self._client: Any = None
        self._connected()

    def size(self) -> int:
        if time.monotonic() - self._counted > _COUNT_SECONDS:
            client = self._connected()
            with self._in_touch(client):
                self._threads = sum(client.nthreads(callback_timeout=_ANSWER_SECONDS).values())
            self._counted = time.monotonic()
        return self._threads

    def run(self, job: Callable[[Progress], Result], progress: Progress) -> Result:
        client, key, finished = self._connected(), f"graphtron-{uuid.uuid4().hex}", threading.Event()
        # As bytes both ways, or Dask would look inside for its own collections and rebuild what it finds.
        try:
            sent = cloudpickle.dumps(job)
        except TypeError as error:
            raise pickle.PicklingError(error) from error  # As the local pool does.
        with self._in_touch(client):
            future = client.submit(_remote(), sent, version("graphtron"), key, self._topic, key=key)
        self._done[key] = 0.0
        try:
            future.add_done_callback(lambda _: finished.set())
            while not finished.wait(POLL_SECONDS):
                progress(self._done[key])
            if future.status == "error":
                from distributed import KilledWorker

                cause = future.exception()  # Dask has already run the job again, up to its `allowed-failures`.
                raise workers_died() if isinstance(cause, KilledWorker) else cause
            with self._in_touch(client):
                answer = future.result()
        finally:
            del self._done[key]
            future.release()
        if isinstance(answer, str):
            raise SchedulerError(answer)
        result: Result = pickle.loads(answer)
        return result

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)

    def _connected(self) -> Any:
        with self._lock:
            if self._client is None or self._client.status != "running":
                if self._client is not None:
                    self.close()
                self._client = _connect(self._address)
                self._client.subscribe_topic(self._topic, self._hear)
            return self._client

    def _hear(self, event: tuple[float, tuple[str, float]]) -> None:
        _, (key, done) = event
        if key in self._done:
            self._done[key] = done

    @contextmanager
    def _in_touch(self, client: Any) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise SchedulerError(f"The Dask scheduler at {quoted(self._address)} no longer answers.") from error


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError:
        raise SchedulerError("A scheduler needs Dask. Install it with: pip install 'graphtron[dask]'") from None
    try:
        host, port = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        raise SchedulerError(f"{quoted(address)} is not a scheduler's address. Write it as tcp://HOST:PORT.")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False, name="graphtron")
    except (OSError, RuntimeError, TypeError) as error:  # The last is for TLS without certificates.
        cause = "Check the address, and that `dask scheduler` runs there." if isinstance(error, OSError) else error
        raise SchedulerError(f"No Dask scheduler answers at {quoted(address)}. {cause}") from error


def _remote() -> Callable[[bytes, str, str, str], bytes | str]:
    """A nested function travels whole, so it runs even on a worker that lacks this package, and can say so."""

    def work(job: bytes, wanted: str, key: str, topic: str) -> bytes | str:
        from importlib.metadata import distributions

        from distributed import get_worker

        worker, reported = get_worker(), time.monotonic()
        found = next((each.version for each in distributions(name="graphtron")), "none")
        if found != wanted:
            return f"The Dask worker at {worker.address} needs graphtron {wanted}, and has {found}."
        from threadpoolctl import threadpool_limits

        def progress(done: float) -> None:
            nonlocal reported
            if time.monotonic() - reported >= 2 * POLL_SECONDS:
                reported = time.monotonic()
                # Dask cannot stop a running task. It only marks it, once its client lets go of it or dies.
                if getattr(worker.state.tasks.get(key), "state", "cancelled") == "cancelled":
                    raise CancelledError
                worker.log_event(topic, (key, float(done)))

        loaded = pickle.loads(job)
        with threadpool_limits(1):
            try:
                return bytes(cloudpickle.dumps(loaded(progress)))
            except CancelledError:
                return "The job was cancelled."  # An error would fill the worker's log.

    return work
