"""Small graph files, made in memory."""

import io
import zipfile

import openpyxl

from graphtron.files import read
from graphtron.files.source import File


def file(content, name="edges.csv"):
    return File(name, content.encode() if isinstance(content, str) else content)


def reading_of(edges, nodes=None, name="edges.csv", **choices):
    return read(file(edges, name), None if nodes is None else file(nodes, "nodes.csv"), **choices)


def spelled(parsed):
    """The edges as text, such as "a-b b-c:2"."""
    graph = parsed.graph() if hasattr(parsed, "graph") else parsed
    names = list(map(str, graph.nodes))
    edges = (("-".join(sorted((names[i], names[j]))), w) for i, j, w in zip(*graph.edges(), strict=True))
    return " ".join(sorted(pair if weight == 1 else f"{pair}:{weight:g}" for pair, weight in edges))


def notes_of(parsed):
    return " ".join(parsed.graph().notes)


def written(write, *arguments, **options):
    stream = io.BytesIO()
    write(stream, *arguments, **options)
    return stream.getvalue()


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def workbook(sheets, merged=(), hidden=()):
    """`merged` has ranges of the last sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.active = sheet
    return written(book.save)
