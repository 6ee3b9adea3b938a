"""Graphviz's DOT, read by Graphviz itself."""

import json
import re
import subprocess
import sys
from pathlib import Path

from graphtron.files.limits import MOST
from graphtron.files.reading import Choices, Reading
from graphtron.files.records import Records
from graphtron.files.source import File
from graphtron.phrases import printable

START = r'(?:strict\s++)?(?:di)?graph\b\s*+(?:"[^"\n]*+"|[\w.]*+)\s*+\{'
_MOST_SECONDS = 120


def read_dot(file: File, choices: Choices) -> Reading:
    text = re.sub(r'\bcharset\s*+=\s*+"?[\w-]++"?', "charset=utf8", file.lines())  # It is decoded already.
    command = [sys.executable, "-P", str(Path(__file__).with_name("dot_parser.py")), str(MOST["edges"])]
    try:
        child = subprocess.run(command, input=text.encode(), capture_output=True, timeout=_MOST_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise file.error(f"Graphviz did not read it within the limit of {_MOST_SECONDS} seconds.") from None
    if child.returncode or child.stderr:  # After a mere warning, Graphviz has split a name in two.
        cause = child.stderr.decode(errors="replace").partition("\n")[0].removeprefix("Error: ").strip(". \r")
        raise file.error(f"Graphviz cannot read this DOT: {printable(cause[:200]) or 'it is too large'}.")
    graph, records = json.loads(child.stdout), Records(file)
    file.check(graph["edge_count"], "edges")
    records.directed = graph["directed"]
    for node, values in graph["nodes"]:
        if place := values.pop("pos", None):
            x, _, y = place.rstrip("!").partition(",")
            records.places[node] = x, y
        records.add_node(node, values)
    for source, target, values in graph["edges"]:
        records.add_edge(source, target, values, False if values.pop("dir", "") in ("none", "both") else None)
    if (count := len(re.findall(rf"(?im)(?:^|(?<=\}}))[ \t]*+{START}", text))) > 1:
        records.notes.append(f"The file holds {count} graphs. Only the first is read.")
    return records.reading("DOT", choices)
