"""MATLAB's .mat, up to version 7. Its rows count from 1."""

import io
import struct
import warnings
import zlib
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from graphtron.files.reading import Choices, Reading
from graphtron.files.saved_arrays import read_arrays
from graphtron.files.source import MOST_BYTES, File, check_size

_HEADER, _COMPRESSED = 128, 15


def read_matlab(file: File, choices: Choices) -> Reading:
    from scipy.io import loadmat, whosmat

    with file.parsing("a MATLAB file"), warnings.catch_warnings(action="ignore"):
        check_size(file, _unzipped_size(file.data), "unzipped, the file")
        for _, shape, kind in whosmat(io.BytesIO(file.data)):
            if kind == "sparse":
                file.check(max(shape), "nodes")
            else:
                file.check(int(np.prod(shape, dtype=float)), "cells")
        arrays = dict(_arrays(loadmat(io.BytesIO(file.data), simplify_cells=True)))
        for matrix in filter(sparse.issparse, arrays.values()):
            matrix.tocsc().check_format(full_check=True)  # SciPy's compiled code trusts the indices.
    if not arrays:
        raise file.error("it holds no array.")
    return read_arrays(file, {name: partial(arrays.__getitem__, name) for name in arrays}, choices, "MATLAB", first=1)


def _unzipped_size(data: bytes) -> int:
    """Each variable is zipped by itself, and SciPy would unzip it whole."""
    tag, at, total = struct.Struct("<II" if data[126:128] == b"IM" else ">II"), _HEADER, 0
    while at + tag.size <= len(data) and total <= MOST_BYTES:
        kind, size = tag.unpack_from(data, at)
        body, at = data[at + tag.size : at + tag.size + size], at + tag.size + size
        total += len(zlib.decompressobj().decompress(body, MOST_BYTES + 1)) if kind == _COMPRESSED else size
    return total


def _arrays(variables: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A struct gives its fields: the SuiteSparse collection keeps its matrix in Problem.A."""
    for name, value in variables.items():
        if isinstance(value, dict):
            yield from _arrays(value, f"{prefix}{name}.")
        elif sparse.issparse(value):
            yield prefix + name, value
        elif isinstance(value, np.ndarray) and value.size > 1 and not name.startswith("__"):
            texts = value.dtype.kind == "U" or all(isinstance(cell, str) for cell in value.flat)
            yield prefix + name, np.char.strip(value.astype(str)) if texts else value
