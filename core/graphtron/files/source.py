"""A file's name and bytes, whether it came from a disk or an upload."""

import bz2
import gzip
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from os import PathLike
from pathlib import Path, PurePath
from typing import IO, Any

import charset_normalizer

from graphtron.errors import InputError
from graphtron.files.limits import MOST_MEGABYTES, check_count
from graphtron.phrases import printable

_MOST_BYTES = MOST_MEGABYTES * 2**20
_PACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {rb"\x1f\x8b": gzip.open, rb"BZh[1-9]1AY": bz2.open}


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz").removesuffix(".bz2")).suffix

    @cached_property
    def exact_text(self) -> str:
        match = charset_normalizer.from_bytes(self.data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if match is None or "\0" in str(match):
            raise self.error("this is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8.")
        text = str(match)
        fenced = re.fullmatch(r"(?s)\s*+```\w*+([\r\n].*)```\s*+", text)  # Pasted from a chat or a README.
        return fenced[1] if fenced else text

    def text(self) -> str:
        return unicodedata.normalize("NFC", self.exact_text)  # macOS may write ñ as n and a tilde.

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


Source = str | PathLike[str] | File


def from_stream(name: str, stream: IO[bytes]) -> File:
    """Stops just past the limit, which `load` then refuses. One large read would set all that room aside."""
    megabytes = iter(partial(stream.read, 2**20), b"")
    return File(name, b"".join(islice(megabytes, MOST_MEGABYTES + 1)))


def load(source: Source) -> File:
    """Unzipped, if it came through gzip or bzip2."""
    if not isinstance(source, File):
        try:
            with Path(source).open("rb") as stream:
                source = from_stream(Path(source).name, stream)
        except OSError as error:
            raise InputError(f"{printable(source)}: {error.strerror}.") from None
    _check_size(source, len(source.data), "the file")
    for magic, unpack in _PACKERS.items():
        if re.match(magic, source.data):
            try:
                source = from_stream(source.name, unpack(io.BytesIO(source.data)))
            except (OSError, EOFError, zlib.error):
                raise source.error("it is damaged or cut short, and cannot be unzipped.") from None
            _check_size(source, len(source.data), "unzipped, the file")
    return source


def open_archive(file: File) -> zipfile.ZipFile:
    """`zipfile` reads no more of a member than the size that it declares."""
    with file.parsing("a zip archive"):
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    _check_size(file, sum(member.file_size for member in archive.infolist()), "unzipped, the file")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise file.error("it is a zip archive with an unusual compression. Unzip it first.")
    return archive


def _check_size(file: File, size: int, subject: str) -> None:
    if size > _MOST_BYTES:
        raise file.error(f"{subject} is larger than the limit of {MOST_MEGABYTES} MB.")
