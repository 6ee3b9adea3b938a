"""Graphviz's DOT, read by Graphviz itself."""

import json
import re

from graphtron.files.formats.graph_builder import Records
from graphtron.files.formats.parser_process import parse_in_process
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.source import MOST, File

START = r'(?:strict\s++)?(?:di)?graph\b\s*+(?:"[^"\n]*+"|[\w.]*+)\s*+\{'


def read_dot(file: File, choices: ReaderChoices) -> ParsedGraph:
    text = re.sub(r'\bcharset\s*+=\s*+"?[\w-]++"?', "charset=utf8", file.lines())  # It is decoded already.
    with file.parsing("DOT"):
        graph, records = json.loads(parse_in_process("dot", text.encode(), str(MOST["edges"]))), Records(file)
    file.check(graph["edge_count"], "edges")
    records.directed = graph["directed"]
    for node, values in graph["nodes"].items():
        if place := values.pop("pos", None):
            x, _, y = place.rstrip("!").partition(",")
            records.places[node] = x, y
        records.add_node(node, values)
    for source, target, values in graph["edges"]:
        records.add_edge(source, target, values, False if values.pop("dir", "") in ("none", "both") else None)
    if (count := len(re.findall(rf"(?im)(?:^|(?<=\}}))[ \t]*+{START}", text))) > 1:
        records.notes.append(f"The file holds {count} graphs. Only the first is read.")
    return records.parsed("DOT", choices)
