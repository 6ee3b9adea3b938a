"""Formats that are known and not read. Each is refused by its name, with a way out."""

import re

from graphtron.files.source import File

PROLOGUE = r"\s*+(?:<\?[^>]*+>\s*+|<!--(?s:.*?)-->\s*+)*+"  # Of XML.
_AS_GRAPH, _AS_TABLE = "Save it as GraphML or as an edge list.", "Save it as CSV."
_UNPACK = "Unpack it, and open the graph file inside."
_BYTES = {
    rb"\x80[\x02-\x05]": "a pickle. Loading one can run any code, so none is read. Save it as GraphML.",
    rb"\xd0\xcf\x11\xe0": "a workbook in Excel's old format, or with a password. Save it as .xlsx or CSV.",
    rb"MATLAB 7\.3": "MATLAB's version 7.3, which is HDF5. Save it again with the option -v7.",
    rb"\x89HDF": f"HDF5. {_AS_GRAPH}",
    rb"PAR1\x15": f"Parquet. {_AS_TABLE}",
    rb"ARROW1\0|FEA1\0": f"Arrow's Feather. {_AS_TABLE}",
    rb"SQLite format 3\0": "an SQLite database. Export its table of edges as CSV.",
    rb"RD[AX][23]\n|X\n\0\0\0": f"R's RData or RDS. {_AS_GRAPH}",
    rb"<stata_dta>": f"a Stata file. {_AS_TABLE}",
    rb"\$FL[23]@": f"an SPSS file. {_AS_TABLE}",
    rb"\xe2\x9b\xbe gt": f"graph-tool's gt. {_AS_GRAPH}",
    rb"%PDF": "a PDF, not a graph file.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture, not a graph file.",
    rb"(?s).{257}ustar": f"a tar archive. {_UNPACK}",
    rb"7z\xbc\xaf": f"a 7-Zip archive. {_UNPACK}",
    rb"Rar!\x1a": f"a RAR archive. {_UNPACK}",
    rb"\xfd7zXZ": f"packed by xz. {_UNPACK}",
    rb"\x28\xb5\x2f\xfd": f"packed by Zstandard. {_UNPACK}",
}
_ZIPPED = {  # By a member's name.
    r"content\.xml": "an OpenDocument file. Save it as .xlsx or CSV.",
    r"xl/workbook\.bin": "a binary Excel workbook. Save it as .xlsx or CSV.",
    r"word/document\.xml": "a Word document. Copy its table, and paste it as text.",
    r"Index/Document\.iwa": "a Numbers file. Export it as .xlsx or CSV.",
    r"[^/]+/data\.pkl": "a PyTorch file, which is a pickle. Save edge_index with numpy.savez.",
    r"Project_xml": "a Gephi project. Export its graph as GEXF.",
    r"CytoscapeSession[^/]*/.*": "a Cytoscape session. Export its network as GraphML.",
}
_TEXT = {
    r"\s*+<(?:!doctype html|html)": "a web page. Download the file itself, often by a link called Raw.",
    rf"{PROLOGUE}<graph\s[^>]*XGMML": f"XGMML. {_AS_GRAPH}",
    rf"{PROLOGUE}<(?:graph|svg|!DOCTYPE)\s|\s*+<\?xml": "XML, but neither GraphML nor GEXF.",
    r"\s*+dl[\s,]++n[rcm]?\s*+=": "UCINET's DL. Export it as Pajek or as an edge list.",
    r"\s*+nodedef>": "GDF. Export it as GEXF or GraphML.",
    r"version https://git-lfs": "a pointer made by Git LFS. Fetch the file itself with git lfs pull.",
}
_TABLE_LIKE = {  # The user may still read one of these as a table, by naming its layout or its columns.
    r"(?:c(?:[ \t].*+)?\n++)*+p[ \t]++(?:edges?|col|sp|max|min|tw)[ \t]++\d++[ \t]++\d++": "DIMACS",
    r"(?:#.*+\n)*+LEDA\.GRAPH": "LEDA's format",
    r"\(tlp\s": "Tulip's TLP",
    r"\*(?:node|tie) (?:data|properties)": "NetDraw's VNA",
    r">>(?:graph|sparse|digraph)6<<": "graph6",
    r"(?:graph|flowchart)[ \t]++(?:TD|TB|BT|LR|RL)[ \t;]*+\n[^{]": "a Mermaid diagram",
    r"(?:#.*+\n++)*+@(?:prefix|base)\s": "RDF in Turtle",
    r"(?:%.*+\n++)*+@relation\s": "Weka's ARFF",
    r"(?:\d++(?:[ \t]++[^\d\s].*+)?\n)++#[ \t]*+\n\d++[ \t]++\d": "the Trivial Graph Format (TGF)",
}
_SUFFIXES = {
    **dict.fromkeys((".g6", ".s6", ".d6"), "graph6"),
    **dict.fromkeys((".yaml", ".yml"), "YAML"),
    **dict.fromkeys((".hb", ".rua", ".rsa", ".psa"), "Harwell–Boeing"),
    ".lgl": "LGL",
    ".tgf": "the Trivial Graph Format (TGF)",
}


def refuse_other_bytes(file: File) -> None:
    for start, cause in _BYTES.items():
        if re.match(start, file.data):
            raise file.error(f"this is {cause}")


def refuse_other_archive(file: File, members: list[str]) -> None:
    for pattern, cause in _ZIPPED.items():
        if any(re.fullmatch(pattern, member) for member in members):
            raise file.error(f"this is {cause}")


def refuse_other_text(file: File) -> None:
    for pattern, cause in _TEXT.items():
        if re.match(pattern, file.opening, re.IGNORECASE):
            raise file.error(f"this is {cause}")


def refuse_table_like(file: File) -> None:
    names = (name for pattern, name in _TABLE_LIKE.items() if re.match(pattern, file.opening, re.IGNORECASE))
    if name := next(names, None) or _SUFFIXES.get(file.suffix) or ("METIS" if _is_metis(file) else None):
        raise file.error(f"this is {name}, which is not read. {_AS_GRAPH}")


def _is_metis(file: File) -> bool:
    """The numbers of nodes and edges, then a row of neighbours for each node."""
    top = re.match(
        r"(?:%.*+\n++)*+ *+(\d{1,9})[ \t]++(\d{1,9})(?:[ \t]++([01]{1,3})(?:[ \t]++(\d))?)?[ \t]*+\n", file.opening
    )
    if top is None:
        return False
    sample = file.opening[top.end() :].split("\n")[:-1]
    if len({len(row.split()) for row in sample} - {0}) < 2 and file.suffix not in (".graph", ".metis"):
        return False  # An even table may open with these two numbers too.
    sizes, node_weights, edge_weights = map(int, (top[3] or "").zfill(3))
    for_nodes = int(top[1]) * (sizes + node_weights * int(top[4] or 1))
    text = re.sub(r"(?m)^%.*+\n", "", file.lines()).strip().partition("\n")[2]
    cells = sum(1 for _ in re.finditer(r"\S++", text))
    return text.count("\n") < int(top[1]) and cells == for_nodes + 2 * int(top[2]) * (1 + edge_weights)
