"""A file's name and bytes, whether it came from a disk or an upload, and the limits on what it may hold."""

import bz2
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, repeat, takewhile
from os import PathLike
from pathlib import Path, PurePath
from typing import IO, Any

from graphtron.errors import InputError
from graphtron.phrases import kind_of, normalised, printable, quoted

_OPENING = 100_000
# A declaration that can be read as ASCII is not in UTF-16, whatever it says.
_XML_ENCODING = re.compile(
    rb"""\s*+<\?xml[^>]{0,100}?encoding\s*=\s*["'](?!utf-?(?:16|32)|ucs|unicode)([\w.-]+)""", re.I
)
_PACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {rb"\x1f\x8b": gzip.open, rb"BZh[1-9]1AY": bz2.open}
MOST_MEGABYTES = 100
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST = {  # Each limit is checked before memory is spent on what it counts.
    "nodes": 2_000_000,
    "edges": 5_000_000,
    "rows": 5_000_000,
    "columns": 20_000,
    "different values": 5_000_000,
    "cells": 30_000_000,
    "lists and objects": 3_000_000,
    "levels of nesting": 100,
    "files in an archive": 1_000,
}


@dataclass(frozen=True)
class File:
    """A file's name and bytes. Readers take one wherever they take a path."""

    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz").removesuffix(".bz2")).suffix

    @cached_property
    def _decoded(self) -> tuple[str, str]:
        """The text and its encoding. A byte-order mark comes first, then what XML declares."""
        from bs4 import UnicodeDammit

        if not self.data:
            return "", "utf-8"
        declared = _XML_ENCODING.match(self.data)
        encodings = [*([declared[1].decode().lower()] if declared else []), "utf-8", "windows-1252"]
        decoded = UnicodeDammit(self.data, user_encodings=encodings)
        text, encoding = decoded.unicode_markup or "", decoded.original_encoding or ""
        if "\0" in text or decoded.contains_replacement_characters or not (encoding in encodings or "utf" in encoding):
            raise self.error("this is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8.")
        return text, encoding

    @cached_property
    def exact_text(self) -> str:
        text = self._decoded[0]
        fenced = re.fullmatch(r"(?s)\s*+```\w*+([\r\n].*)```\s*+", text)  # Pasted from a chat or a README.
        return fenced[1] if fenced else text

    @cached_property
    def opening(self) -> str:
        """Enough of the text to tell its format."""
        return self.exact_text[: 2 * _OPENING].lstrip()[:_OPENING].replace("\r\n", "\n").replace("\r", "\n")

    @property
    def encoding_notes(self) -> list[str]:
        """Any bytes are Windows-1252, so text in another old encoding passes for it. Empty unless read as text."""
        if "_decoded" not in vars(self) or self._decoded[1] != "windows-1252":
            return []
        word = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", self.exact_text)
        example = f", as in {quoted(word[0])}" if word else ""
        return [f"{self.name} is read as Windows-1252{example}. If that looks wrong, save it as UTF-8."]

    def text(self) -> str:
        return normalised(self.exact_text)

    def lines(self) -> str:
        """The text, with every line ended by a line feed alone."""
        return self.text().replace("\r\n", "\n").replace("\r", "\n")

    def error(self, cause: str, row: int | None = None, unit: str = "row") -> InputError:
        return InputError(f"{printable(self.name)}{'' if row is None else f', {unit} {row}'}: {cause}")

    def check(self, count: int, what: str) -> None:
        check_count(self.name, count, what)

    @contextmanager
    def parsing(self, kind: str) -> Iterator[None]:
        """Around a library's parser for a binary format, which may raise nearly anything on a damaged file."""
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            cause = printable(str(error.__cause__ or error)[:200]).rstrip(".")
            raise self.error(f"it cannot be read as {kind} ({cause}).") from None


Source = str | PathLike[str] | File | IO[Any]


def from_stream(name: str, stream: IO[Any]) -> File:
    """Stops just past the limit, which `load` then refuses. One large read would set all that room aside."""
    megabytes = list(islice(takewhile(len, map(stream.read, repeat(2**20))), MOST_MEGABYTES + 1))
    is_text = bool(megabytes) and isinstance(megabytes[0], str)
    return File(name, "".join(megabytes).encode("utf-8-sig") if is_text else b"".join(megabytes))


def load(source: Source) -> File:
    """Unzipped, if it came through gzip or bzip2."""
    if isinstance(source, str | PathLike):
        try:
            with Path(source).open("rb") as stream:
                source = from_stream(Path(source).name, stream)
        except (OSError, ValueError) as error:
            raise InputError(f"{printable(source)[:300]}: {getattr(error, 'strerror', error)}.") from None
    elif not isinstance(source, File):
        if not hasattr(source, "read"):
            raise InputError(f"A file is given by its path or as an open file, but this is {kind_of(source)}.")
        source = from_stream(Path(str(getattr(source, "name", "The open file"))).name, source)
    check_size(source, len(source.data), "the file")
    for magic, unpack in _PACKERS.items():
        if re.match(magic, source.data):
            try:
                source = from_stream(source.name, unpack(io.BytesIO(source.data)))
            except (OSError, EOFError, zlib.error):
                raise source.error("it is damaged or cut short, and cannot be unzipped.") from None
            check_size(source, len(source.data), "unzipped, the file")
    return source


def open_archive(file: File) -> zipfile.ZipFile:
    """`zipfile` reads no more of a member than the size that it declares."""
    with file.parsing("a zip archive"):
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    check_size(file, sum(member.file_size for member in archive.infolist()), "unzipped, the file")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise file.error("it is a zip archive with an unusual compression. Unzip it first.")
    return archive


def check_size(file: File, size: int, subject: str) -> None:
    if size > MOST_BYTES:
        raise file.error(f"{subject} is larger than the limit of {MOST_MEGABYTES} MB.")


def check_count(name: str, count: int, what: str) -> None:
    if count > MOST[what]:
        raise InputError(f"{printable(name)}: it has more than the limit of {MOST[what]:,} {what}.")
