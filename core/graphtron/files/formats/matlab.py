"""MATLAB's .mat, up to version 7. Its rows count from 1."""

import struct
import zlib

from graphtron.files.formats.numpy_arrays import read_npz
from graphtron.files.formats.parser_process import parse_in_process
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.source import MOST_BYTES, File, check_size

_HEADER, _COMPRESSED = 128, 15


def read_matlab(file: File, choices: ReaderChoices) -> ParsedGraph:
    with file.parsing("a MATLAB file"):
        check_size(file, _unzipped_size(file.data), "unzipped, the file")
        arrays = parse_in_process("matlab", file.data)
    return read_npz(File(file.name, arrays), choices, "MATLAB", first=1)


def _unzipped_size(data: bytes) -> int:
    """Each variable is zipped by itself, and SciPy would unzip it whole."""
    tag, at, total = struct.Struct("<II" if data[126:128] == b"IM" else ">II"), _HEADER, 0
    while at + tag.size <= len(data) and total <= MOST_BYTES:
        kind, size = tag.unpack_from(data, at)
        body, at = data[at + tag.size : at + tag.size + size], at + tag.size + size
        total += len(zlib.decompressobj().decompress(body, MOST_BYTES + 1)) if kind == _COMPRESSED else size
    return total
