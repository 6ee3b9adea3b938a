"""Which reader a file needs. Its content decides, since pasted text has no name and many files a misleading one."""

import re
from collections.abc import Callable

from graphtron.files.formats import dot
from graphtron.files.formats.excel import read_workbook
from graphtron.files.formats.gexf import read_gexf
from graphtron.files.formats.gml import read_gml
from graphtron.files.formats.graphml import read_graphml
from graphtron.files.formats.json_graphs import read_json
from graphtron.files.formats.matlab import read_matlab
from graphtron.files.formats.matrix_market import read_matrix_market
from graphtron.files.formats.numpy_arrays import read_npy, read_npz
from graphtron.files.formats.pajek import read_pajek
from graphtron.files.formats.workspace import is_workspace, read_workspace_graph
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.source import File, open_archive
from graphtron.files.tables.table_kinds import read_text_table
from graphtron.files.unsupported_formats import PROLOGUE, refuse_other_archive, refuse_other_bytes, refuse_other_text

Reader = Callable[[File, ReaderChoices], ParsedGraph]
_COMMENTS = r"(?:\s*+[#%].*+)*+\s*+"
_C_COMMENTS = r"(?:\s*+(?:(?:#|//).*+|/\*(?s:.*?)\*/))*+\s*+"
_GML_PAIRS = r'(?:[A-Za-z]\w*+\s++(?:"[^"]*+"|[\w.]++)\s++){0,20}?'

READERS: dict[str, Reader] = {  # By how the text starts. Any other text is a table.
    rf"{PROLOGUE}<(?:!DOCTYPE\s++|\w++:)?graphml\b": read_graphml,
    rf"{PROLOGUE}<(?:!DOCTYPE\s++|\w++:)?gexf\b": read_gexf,
    r"\s*+%++\s*+MatrixMarket": read_matrix_market,
    rf"{_COMMENTS}\*[ \t]*+(?:vertices|network|partition|vector|description)\b": read_pajek,
    rf"{_COMMENTS}{_GML_PAIRS}graph\s*+\[": read_gml,
    _C_COMMENTS + dot.START: dot.read_dot,
    r'\s*+(?:\{\s*+["\'}]|\[\s*+[\[{]|\[\s*+\]\s*+\Z)': read_json,
}
_BY_SUFFIX: dict[str, Reader] = {".json": read_json, ".cyjs": read_json, ".gml": read_gml, ".paj": read_pajek}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")


def reader_for(file: File) -> Reader | None:
    """None for a zip archive, whose members each have a reader."""
    if file.data.startswith(b"\x93NUMPY"):
        return read_npy
    if file.data.startswith(b"MATLAB 5.0 MAT-file"):
        return read_matlab
    if file.data.startswith(_ZIP):
        return _zipped_reader(file)
    refuse_other_bytes(file)
    for pattern, reader in READERS.items():
        if re.match(pattern, file.opening, re.IGNORECASE):
            return read_workspace_graph if reader is read_json and is_workspace(file) else reader
    refuse_other_text(file)
    if not file.opening.strip():
        raise file.error("the file is empty.")
    if file.suffix in (".graphml", ".gexf", ".xml"):
        raise file.error(f"it ends in {file.suffix}, but does not start as GraphML or GEXF does.")
    if file.suffix == ".mtx" and re.match(rf"{_COMMENTS}(\d+)[ \t]+\1[ \t]+\d+\s", file.opening):
        return read_matrix_market
    return _BY_SUFFIX.get(file.suffix, read_text_table)


def _zipped_reader(file: File) -> Reader | None:
    names = open_archive(file).namelist()
    if "xl/workbook.xml" in names:
        return read_workbook
    if names and all(name.endswith(".npy") for name in names):
        return read_npz
    refuse_other_archive(file, names)
    return None
