"""For commands that run long: a cluster to run on, a record to resume from, and Ctrl-C."""

import signal
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from graphtron.cli.output import print_notes
from graphtron.errors import InputError
from graphtron.jobs import SchedulerError, cluster_size, stop_workers
from graphtron.phrases import counted


def declare_scheduler(parser: ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run the jobs on this Dask scheduler: tcp://HOST:PORT")


def declare_record(parser: ArgumentParser) -> None:
    explained = "save each finished job here, so that a stopped run can resume (default with --out FILE: FILE.record)"
    parser.add_argument("--record", metavar="FILE", help=explained)


def check_scheduler(address: str | None) -> None:
    if address is not None and not cluster_size(address):
        print_notes(["The scheduler has no workers yet. Jobs will wait for one."])


@contextmanager
def resumable(arguments: Namespace, inputs: Iterable[str | None] = ()) -> Iterator[Path | None]:
    """The record's path. One that the user did not name is removed at the end, so write --out inside this block."""
    from graphtron.jobs.checkpoint import recorded_count

    record = _record_path(arguments, inputs)
    check_scheduler(arguments.scheduler)
    if record and (count := recorded_count(record)):
        print_notes([f"Found {counted(count, 'finished job')} in {record}."])
    try:
        with _handling([signal.SIGTERM], signal.default_int_handler):  # A batch system ends a run by SIGTERM.
            yield record
    except (KeyboardInterrupt, SchedulerError):
        stop_workers()
        if record is None:
            print_notes(["Stopped. A run with --record FILE or --out FILE can be resumed."])
        else:
            count = recorded_count(record)
            print_notes([f"Stopped, with {counted(count, 'finished job')} in {record}. The same command resumes."])
        raise
    else:
        if record and not arguments.record:
            record.unlink(missing_ok=True)
    finally:
        if record and record.is_file() and not record.stat().st_size and not arguments.record:
            record.unlink()


def _record_path(arguments: Namespace, inputs: Iterable[str | None]) -> Path | None:
    if arguments.record:
        record = Path(arguments.record)
        if any(record.resolve() == Path(other).resolve() for other in filter(None, (arguments.out, *inputs))):
            raise InputError("--record needs a file of its own, which is neither an input nor --out.")
        return record
    if not arguments.out:
        return None
    out = Path(arguments.out)
    is_stream = out.is_symlink() or (out.exists() and not out.is_file())  # Such as /dev/stdout.
    return None if is_stream else Path(f"{out}.record")


@contextmanager
def noting_interrupts() -> Iterator[threading.Event]:
    """The first Ctrl-C or SIGTERM only sets the event, so that the work can end well. A second one interrupts."""
    interrupted = threading.Event()

    def note(*_: object) -> None:
        if interrupted.is_set():
            raise KeyboardInterrupt
        interrupted.set()

    with _handling([signal.SIGINT, signal.SIGTERM], note):
        yield interrupted


@contextmanager
def _handling(signals: Iterable[signal.Signals], handler: Callable[[int, Any], Any]) -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for each in signals:
                stack.callback(signal.signal, each, signal.signal(each, handler))
        yield
