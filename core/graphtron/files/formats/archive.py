"""A zip archive of one graph file, perhaps with a node table."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from graphtron.files.parsed_graph import NONE, ReaderChoices
from graphtron.files.source import File, load, open_archive
from graphtron.phrases import listed, quoted

_NO_DATA = re.compile(
    r"(?:^|/)(?:\.(?!/)|__macosx/|readme|licen[cs]e|gprops\.)|(?:/|\.md|\.html?|\.pdf|\.png|\.jpe?g)$"
)
_NODE_TABLE = re.compile(r"node(?![_ -]?link)|vertex|vertices|label|attribute|\.content$")
_ID_HEADER = re.compile(r'(?i)"?(?:id|node|name)"?[,;\t](?!.*(?:source|from))')
_EDGE_TABLE = re.compile(r"edge|link|arcs|\.cites$|^out\.")


def unpacked(
    file: File, choices: ReaderChoices, is_table: Callable[[File], bool]
) -> tuple[File, File | None, tuple[str, ...]]:
    """The graph, the node table and notes. Where the members' names leave a doubt, it asks."""
    archive = open_archive(file)
    names = [name for name in archive.namelist() if not _NO_DATA.search(name.lower())]
    if not names:
        raise file.error("the archive holds no graph file.")
    file.check(len(names), "files in an archive")

    def member(name: str) -> File:
        with file.parsing("a zip archive"):
            return load(File(PurePosixPath(name).name, archive.read(name)))

    def called(pattern: re.Pattern[str], among: list[str]) -> list[str]:
        return [name for name in among if pattern.search(PurePosixPath(name).name.lower())]

    tables = [name for name in called(_NODE_TABLE, names) if name not in called(_EDGE_TABLE, names)]
    if not tables and len(names) == 2:
        tables = [name for name in names if is_table(member(name)) and _ID_HEADER.match(member(name).opening)]
    graphs = [name for name in names if name not in tables] or names
    graphs = [name for name in called(_EDGE_TABLE, graphs) if "link" not in name.lower()] or graphs  # Or web links.
    if len(graphs) > 1:  # A graph file often comes with a description in plain text.
        graphs = [name for name in graphs if not is_table(member(name))] or graphs
    graph = choices.pick("member", {name: name for name in names}, graphs[0])
    if len(graphs) > 1 and "member" not in choices:
        found = listed(map(quoted, graphs), len(graphs))
        raise choices.ask(file.error(f"the graph could be any of {found}. Name it (--member)."))

    others, table = [name for name in names if name != graph], NONE
    if others and not choices.has_node_table:
        tables = [name for name in tables if name != graph]
        table = choices.pick("table", {name: name for name in others} | {NONE: "None"}, next(iter(tables), NONE))
        if len(tables) > 1 and "table" not in choices:
            found = listed(map(quoted, tables), len(tables))
            raise choices.ask(file.error(f"the node table could be any of {found}. Name it (--table)."))
    note = f"{file.name}: read {quoted(graph)}" + ("" if table == NONE else f" with the node table {quoted(table)}")
    if unused := [quoted(name) for name in others if name != table]:
        note += f", not {listed(unused, len(unused))}"
    if unused and table == NONE and not choices.has_node_table:
        note += ". If one is the node table, name it (--table)"
    return member(graph), None if table == NONE else member(table), (f"{note}.",)
