"""Pajek's networks and projects: sections of rows, each under a line that starts with a star."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile

from graphtron.files.formats.graph_builder import Records, named_by
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.source import File
from graphtron.files.tables.numbers import is_number
from graphtron.graphs.missing import looks_missing
from graphtron.phrases import counted, listed, quoted

_HEADING = re.compile(r"(?m)^[ \t]*+\*[ \t]*+([A-Za-z]++)(.*+)")
_CELL = re.compile(r'"(.*?)(?:"(?!\S)|$)|(\S+)')
_LINKS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
_COLUMNS = ("partition", "vector")
_DRAWING = {
    *("ic", "bc", "bw", "lc", "la", "lr", "lp", "lphi", "fos", "font", "x_fact", "y_fact", "s_size", "phi", "r", "q"),
    *("c", "p", "w", "s", "a", "ap", "l", "h1", "h2", "a1", "a2", "k1", "k2"),
}
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "circle", "house", "man", "woman")
_PARTS = ("network", *_COLUMNS, "permutation", "cluster", "hierarchy")


@dataclass
class Section:
    kind: str
    title: str
    line: int
    text: str
    children: list["Section"] = field(default_factory=list)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        for number, line in enumerate(self.text.split("\n"), start=self.line):
            cells = [inner or bare for inner, bare in _CELL.findall(line)] if '"' in line else line.split()
            if cells and not line.lstrip().startswith(("%", "#")):
                yield number, cells


def read_pajek(file: File, choices: ReaderChoices) -> ParsedGraph:
    parts = _parts(file)
    networks = [part for part in parts if part.kind == "network" and part.children]
    if not networks:
        raise file.error("it holds no network: there is no *Vertices line.")
    records, network = Records(file), networks[0]
    if len(networks) > 1:
        options = {str(at): part.title or f"Network {at}" for at, part in enumerate(networks, start=1)}
        taken = choices.pick("sheet", options, "1", {title: key for key, title in options.items()})
        network = networks[int(taken) - 1]
        records.notes.append(f"The project holds {len(networks)} networks. This is {quoted(options[taken])}.")
    vertices, *links = network.children
    if vertices.kind != "vertices":
        raise file.error("the edges come before any *Vertices line.", vertices.line, "line")
    nodes, first_mode = _vertices(file, vertices, records)
    _add_columns(nodes, parts, records)
    for node, values in nodes.items():
        records.add_node(node, values)
    _add_links(records, links, nodes, first_mode)
    return named_by(records.parsed("Pajek", choices), "label")


def _parts(file: File) -> list[Section]:
    text = file.lines()
    file.check(text.count("\n"), "rows")
    above, *pieces = _HEADING.split(text)
    parts, line = [Section("network", "", 0, "")], above.count("\n") + 1
    for kind, title, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        section = Section(kind.lower(), title.strip(), line, body)
        if section.kind in _PARTS:
            parts.append(section)
        elif section.kind == "vertices" and parts[-1].children:
            parts.append(Section("network", "", line, "", [section]))
        elif section.kind in ("vertices", *_LINKS):
            parts[-1].children.append(section)
        elif section.kind != "description" and any(section.rows()):
            raise file.error(f"the section {quoted('*' + kind)} cannot be read.", line, "line")
        line += body.count("\n")
    return parts


def _vertices(file: File, section: Section, records: Records) -> tuple[dict[str, dict[str, str]], int]:
    """Each node's values, and how many are of the first kind in a two-mode network."""
    declared = re.match(r"(\d{1,30})(?:\s+(\d{1,30}))?", section.title)
    if declared is None:
        raise file.error("*Vertices must be followed by the number of nodes.", section.line, "line")
    size, first_mode = int(declared[1]), int(declared[2] or 0)
    file.check(size, "nodes")
    rows = list(section.rows())
    lowest = 0 if rows and rows[0][1][0] == "0" else 1
    nodes: dict[str, dict[str, str]] = {str(number): {} for number in range(lowest, lowest + size)}
    for line, (number, *cells) in rows:
        node = number.lstrip("0") or "0"
        if node not in nodes or nodes[node]:
            cause = "is listed twice" if node in nodes else f"is not a number from 1 to {size:,}"
            raise file.error(f"the vertex {quoted(number)} {cause}.", line, "line")
        if cells:
            nodes[node]["label"] = cells[0]
        if len(cells) > 2:
            records.places[node] = cells[1], cells[2]
        if len(cells) > 1:
            rest = list(dropwhile(is_number, cells[1:]))
            values = _named_values(rest[1:] if rest and rest[0] in _SHAPES else rest, records)
            nodes[node] |= {"original label" if key == "label" else key: value for key, value in values.items()}
    for at, values in enumerate(nodes.values() if 0 < first_mode < size else ()):
        values["mode"] = "1" if at < first_mode else "2"
    return nodes, first_mode if first_mode < size else 0


def _named_values(cells: list[str], records: Records) -> dict[str, str]:
    """Pairs of a name and a value. Pajek's own are about the drawing; networkx writes its attributes so."""
    values = dict(zip(cells[::2], cells[1::2], strict=False))
    drawing = [name for name in values if name in _DRAWING or name.startswith("[")]
    records.unused |= dict.fromkeys([*drawing, *cells[len(cells) // 2 * 2 :]])
    return {name: value for name, value in values.items() if name not in drawing}


def _add_columns(nodes: dict[str, dict[str, str]], parts: list[Section], records: Records) -> None:
    taken, skipped = {"label", "mode"}, []
    for part in (part for part in parts if part.kind in _COLUMNS):
        cells = [cell for section in part.children for _, row in section.rows() for cell in row]
        name = re.sub(r"\.(clu|vec)$", "", part.title.strip('"')) or part.kind
        if len(cells) != len(nodes):
            skipped.append(quoted(name))
            continue
        name = f"{name} {len(taken)}" if name in taken else name
        taken.add(name)
        for values, cell in zip(nodes.values(), cells, strict=True):
            values[name] = cell
    if skipped:
        records.notes.append(
            f"Not used, because there is not one value for each node: {listed(skipped, len(skipped))}."
        )


def _add_links(records: Records, links: list[Section], nodes: dict[str, dict[str, str]], first_mode: int) -> None:
    known = {values["label"]: node for node, values in nodes.items() if values.get("label")} | {n: n for n in nodes}

    def node(cell: str, line: int) -> str:
        if (found := known.get(cell) or known.get(cell.lstrip("-0"))) is None:
            raise records.file.error(f"{quoted(cell)} is not one of the {len(nodes):,} vertices.", line, "line")
        return found

    for section in links:
        directed = section.kind.startswith("arcs")
        if section.kind == "matrix":
            _add_matrix(records, section, list(nodes), first_mode)
            continue
        for line, cells in section.rows():
            cells = cells[1:] if cells[0].endswith(":") and len(cells) > 1 else cells  # The number of a relation.
            if section.kind.endswith("list"):
                for cell in cells[1:]:
                    records.add_edge(node(cells[0], line), node(cell, line), {}, directed)
            elif len(cells) < 2:
                raise records.file.error("an edge needs a node at each end.", line, "line")
            else:
                weighted = len(cells) > 2 and (is_number(cells[2]) or looks_missing(cells[2]))
                values = _named_values(cells[2 + weighted :], records) if len(cells) > 2 + weighted else {}
                values |= {"weight": cells[2]} if weighted else {}
                records.add_edge(node(cells[0], line), node(cells[1], line), values, directed)
    if (relations := len({section.title for section in links if section.title.startswith(":")})) > 1:
        records.notes.append(f"The file's {counted(relations, 'relation')} are read as one.")


def _add_matrix(records: Records, section: Section, nodes: list[str], first_mode: int) -> None:
    rows, columns = (nodes[:first_mode], nodes[first_mode:]) if first_mode else (nodes, nodes)
    cells = [cell for _, row in section.rows() for cell in row]
    if len(cells) != len(rows) * len(columns):
        cause = f"the matrix has {counted(len(cells), 'entry', 'entries')}, not {len(rows):,} × {len(columns):,}."
        raise records.file.error(cause, section.line, "line")
    symmetric = not first_mode and all(
        cells[at * len(rows) : (at + 1) * len(rows)] == cells[at :: len(rows)] for at in range(len(rows))
    )
    for at, cell in enumerate(cells):
        row, column = divmod(at, len(columns))
        if cell.strip("0.") and not (symmetric and row > column):
            records.add_edge(rows[row], columns[column], {"weight": cell}, not (symmetric or first_mode))
