"""Flags for commands that run many jobs: a cluster to run them on, and a record to resume from."""

import signal
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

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
        with _terminated_as_interrupted():
            yield record
    except (KeyboardInterrupt, SchedulerError):
        stop_workers()
        if record is None:
            print_notes(["Stopped. A run with --record FILE or --out FILE can be resumed."])
        elif count := recorded_count(record):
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
def _terminated_as_interrupted() -> Iterator[None]:
    """A batch system ends a run by SIGTERM."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
