"""A file's name and bytes, whether it came from a disk or an upload."""

import unicodedata
from dataclasses import dataclass
from os import PathLike
from pathlib import Path, PurePath
from typing import IO

import charset_normalizer

from graphtron.errors import InputError
from graphtron.phrases import printable

MOST_MEGABYTES = 100
_MOST_BYTES = MOST_MEGABYTES * 2**20


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def text(self) -> str:
        match = charset_normalizer.from_bytes(self.data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if match is None:
            raise self.error("this is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8.")
        return unicodedata.normalize("NFC", str(match))  # macOS may write ñ as n and a tilde.

    def error(self, cause: str, row: int | None = None) -> InputError:
        return InputError(f"{printable(self.name)}{'' if row is None else f', row {row}'}: {cause}")


Source = str | PathLike[str] | File


def from_stream(name: str, stream: IO[bytes]) -> File:
    """Stops one byte past the limit, which `load` then refuses."""
    return File(name, stream.read(_MOST_BYTES + 1))


def load(source: Source) -> File:
    if not isinstance(source, File):
        try:
            with Path(source).open("rb") as stream:
                source = from_stream(Path(source).name, stream)
        except OSError as error:
            raise InputError(f"{printable(source)}: {error.strerror}.") from None
    if len(source.data) > _MOST_BYTES:
        raise source.error(f"the file is larger than the limit of {MOST_MEGABYTES} MB.")
    return source
