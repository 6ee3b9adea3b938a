"""A record: a file of finished jobs, from which an interrupted run resumes.

Each line is a JSON object: first the run's inputs, then each job's name and result. Nothing is ever unpickled.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, is_dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO, Generic

import msgspec
import numpy as np

from graphtron.errors import InputError
from graphtron.jobs.executor import Key, Result
from graphtron.phrases import listed, printable

RecordPath = str | os.PathLike[str]
_OPENING = b'{"graphtron_record": '
_ADVICE = "Delete it to start again, or name another file."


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
                if not done and recorded_count(self._path) == 0:  # An empty record must not block other inputs.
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
            raise self._refusal("is not a record of a run, so it was not changed. Name another file.")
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
            except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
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


def recorded_count(path: Path) -> int:
    """How many results it holds; 0 if it is no record."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return max(0, file.read().count(b"\n") - 1) if file.read(len(_OPENING)) == _OPENING else 0
    return 0


def _line(entry: Mapping[str, Any]) -> bytes:
    # The standard encoder, since it keeps NaN and infinity.
    return json.dumps(entry, default=_as_json).encode() + b"\n"


def _as_json(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return {"dtype": value.dtype.name, "shape": value.shape, "values": value.ravel().tolist()}
    return asdict(value) if is_dataclass(type(value)) else value.tolist()


def _array(kind: Any, saved: Any) -> Any:
    if isinstance(saved, list):  # As the first release wrote it.
        return np.array(saved)
    return np.array(saved["values"], saved["dtype"]).reshape(saved["shape"])


def _append(file: BinaryIO, line: bytes) -> None:
    while line:
        line = line[file.write(line) :]
    os.fsync(file.fileno())
