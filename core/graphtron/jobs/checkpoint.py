"""A file of finished jobs, from which an interrupted run resumes.

It is JSON, a line each: first the run's inputs, then each job's name and result. Nothing in it is ever unpickled.
"""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO, Generic

import msgspec
import numpy as np

from graphtron.errors import InputError
from graphtron.jobs.executor import Key, Progress, Result
from graphtron.phrases import listed, printable

RecordPath = str | os.PathLike[str]
_OPENING = b'{"graphtron_record": '
_ADVICE = "Delete it to start afresh, or name another."


class Checkpoint(Generic[Key, Result]):
    """`inputs` is all that the results depend on, `names` tells the jobs apart, and `kind` is the type of a result."""

    def __init__(self, path: RecordPath, inputs: Mapping[str, Any], names: Mapping[Key, str], kind: Any) -> None:
        self._path, self._names, self._kind = Path(path), names, kind
        self._heading = _line({"graphtron_record": {"version": version("graphtron"), **inputs}})

    @contextmanager
    def opened(self) -> Iterator[tuple[dict[Key, Result], Callable[[Key, Result], None]]]:
        """The results so far, and a function that adds one and returns when it is on the disk."""
        with self._explained():
            file = self._path.open("a+b", buffering=0)

        def add(key: Key, result: Result) -> None:
            with self._explained():
                _append(file, _line({"job": self._names[key], "result": result}))

        with file:
            with self._explained():
                self._lock(file)
                done = self._read(file)
            try:
                yield done, add
            finally:
                if not done and recorded_count(self._path) == 0:  # It would only stand in the way of other inputs.
                    with suppress(OSError):
                        file.truncate(0)

    def _lock(self, file: BinaryIO) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise self._refusal("is in use by another run.") from None

    def _read(self, file: BinaryIO) -> dict[Key, Result]:
        file.seek(0)
        if not _OPENING.startswith(file.read(len(_OPENING))):
            raise self._refusal("is no record of a run, and is left as it is. Name another file.")
        file.seek(0)
        *lines, unfinished = file.read().split(b"\n")  # A kill can cut the last line short.
        keys, done = {name: key for key, name in self._names.items()}, {}
        for number, line in enumerate(lines, start=1):
            try:
                entry = json.loads(line)
                if number == 1:
                    self._check_inputs(entry["graphtron_record"])
                else:
                    done[keys[entry["job"]]] = msgspec.convert(entry["result"], self._kind, dec_hook=_array)
            except InputError:
                raise
            except (ValueError, LookupError, TypeError, RecursionError):
                raise self._refusal(f"is damaged at line {number}. {_ADVICE}") from None
        file.truncate(file.tell() - len(unfinished))
        if not lines:
            _append(file, self._heading)
        return done

    def _check_inputs(self, theirs: dict[str, Any]) -> None:
        ours = json.loads(self._heading)["graphtron_record"]
        if changed := [printable(key) for key in ours | theirs if ours.get(key) != theirs.get(key)]:
            raise self._refusal(f"is the record of a run with other inputs: {listed(changed, len(changed))}. {_ADVICE}")

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"{printable(self._path)} {reason}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"{printable(self._path)}: {error.strerror or error}.") from None


def finish(
    jobs: Mapping[Key, Callable[[Progress], Result]],
    run: Callable[[Mapping[Key, Callable[[Progress], Result]]], Iterable[tuple[Key, Result]]],
    progress: Progress,
    record: Checkpoint[Key, Result] | None = None,
) -> dict[Key, Result]:
    """Every job's result: from the record if it is there, and if not from `run`, to be recorded as it comes."""
    with ExitStack() as stack:
        results, add = stack.enter_context(record.opened()) if record else (dict[Key, Result](), None)
        if results:
            progress(len(results) / len(jobs))
        for key, result in run({key: job for key, job in jobs.items() if key not in results}):
            if add:
                add(key, result)
            results[key] = result
            progress(len(results) / len(jobs))
    return results


def recorded_count(path: Path) -> int:
    """How many results it holds; 0 if it is no record."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return max(0, file.read().count(b"\n") - 1) if file.read(len(_OPENING)) == _OPENING else 0
    return 0


def _line(entry: Mapping[str, Any]) -> bytes:
    # The standard encoder, since it keeps NaN and infinity.
    return json.dumps(entry, default=lambda numbers: numbers.tolist()).encode() + b"\n"


def _array(kind: Any, numbers: Any) -> Any:
    return np.array(numbers)


def _append(file: BinaryIO, line: bytes) -> None:
    while line:
        line = line[file.write(line) :]
    os.fsync(file.fileno())
