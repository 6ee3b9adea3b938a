"""Which reader a file needs. Its content decides, since pasted text has no name and many files a misleading one."""

import re
from collections.abc import Callable

from graphtron.files.gexf import read_gexf
from graphtron.files.gml import read_gml
from graphtron.files.graphml import read_graphml
from graphtron.files.json_graphs import read_json
from graphtron.files.layouts import read_text_table
from graphtron.files.matrix_market import read_matrix_market
from graphtron.files.pajek import read_pajek
from graphtron.files.reading import Choices, Reading
from graphtron.files.saved_arrays import read_npy, read_npz
from graphtron.files.source import File, open_archive
from graphtron.files.workbook import read_workbook
from graphtron.files.workspace_graph import is_workspace, read_workspace_graph

Reader = Callable[[File, Choices], Reading]
_COMMENTS = r"(?:\s*+[#%].*+)*+\s*+"
_PROLOGUE = r"\s*+(?:<\?[^>]*+>\s*+|<!--(?s:.*?)-->\s*+)*+"
_GML_PAIRS = r'(?:[A-Za-z]\w*+\s++(?:"[^"]*+"|[\w.]++)\s++){0,20}?'

READERS: dict[str, Reader] = {  # By how the text starts. Any other text is a table.
    rf"{_PROLOGUE}<(?:!DOCTYPE\s++|\w++:)?graphml\b": read_graphml,
    rf"{_PROLOGUE}<(?:!DOCTYPE\s++|\w++:)?gexf\b": read_gexf,
    r"\s*+%++\s*+MatrixMarket": read_matrix_market,
    rf"{_COMMENTS}\*[ \t]*+(?:vertices|network|partition|vector|description)\b": read_pajek,
    rf"{_COMMENTS}{_GML_PAIRS}graph\s*+\[": read_gml,
    r'\s*+(?:\{\s*+["\'}]|\[\s*+[\[{]|\[\s*+\]\s*+\Z)': read_json,
}
_BY_SUFFIX: dict[str, Reader] = {".json": read_json, ".cyjs": read_json, ".gml": read_gml, ".paj": read_pajek}
_OTHER_TEXT = {
    r"\s*+<(?:!doctype html|html)": "this is a web page. Download the file itself, often by a link called Raw.",
    rf"{_PROLOGUE}<(?:graph|svg|!DOCTYPE)\s|\s*+<\?xml": "this XML is neither GraphML nor GEXF.",
    r"\s*+(?:strict\s++)?(?:di)?graph\b[^{\n,;]*+\s*+\{": "this is Graphviz's DOT. Convert it with gv2gml.",
    r"\s*+dl(?:[\s,]++n\s*+=)": "this is UCINET's DL. Export it as Pajek or as an edge list.",
    r"\s*+nodedef>": "this is GDF. Export it as GEXF or GraphML.",
    r"version https://git-lfs": "this is a pointer made by Git LFS. Fetch the file itself with git lfs pull.",
}
_OTHER_BYTES = {
    rb"\x80[\x02-\x05]": "this is a pickle. Loading one can run any code, so none is read. Save it as GraphML.",
    rb"\xd0\xcf\x11\xe0": "this workbook is in Excel's old format or has a password. Save it as .xlsx or CSV.",
    rb"MATLAB \d": "this is a MATLAB file. Save the matrix as Matrix Market or CSV.",
    rb"%PDF": "this is a PDF, not a graph file.",
    rb"(?s).{257}ustar": "this is a tar archive. Unpack it, and open the graph file inside.",
}
_OPENING = 100_000


def reader_for(file: File) -> Reader:
    if file.data.startswith(b"\x93NUMPY"):
        return read_npy
    if file.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        names = open_archive(file).namelist()
        if "xl/workbook.xml" in names:
            return read_workbook
        if names and all(name.endswith(".npy") for name in names):
            return read_npz
        raise file.error("this archive is neither .xlsx nor .npz. Unzip it, or save its table as .xlsx or CSV.")
    for start, cause in _OTHER_BYTES.items():
        if re.match(start, file.data):
            raise file.error(cause)
    opening = file.exact_text.lstrip()[:_OPENING].replace("\r", "\n")
    for pattern, reader in READERS.items():
        if re.match(pattern, opening, re.IGNORECASE):
            return read_workspace_graph if reader is read_json and is_workspace(file) else reader
    for pattern, cause in _OTHER_TEXT.items():
        if re.match(pattern, opening, re.IGNORECASE):
            raise file.error(cause)
    if not opening.strip():
        raise file.error("the file is empty.")
    if file.suffix in (".graphml", ".gexf", ".xml"):
        raise file.error(f"it ends in {file.suffix}, but does not start as GraphML or GEXF does.")
    if file.suffix == ".mtx" and re.match(rf"{_COMMENTS}(\d+)[ \t]+\1[ \t]+\d+\s", opening):
        return read_matrix_market
    return _BY_SUFFIX.get(file.suffix, read_text_table)
