"""A pandas DataFrame as the CSV that it would be saved as, so that every choice works on it."""

from typing import Any

from graphtron.files.source import File
from graphtron.graphs.conversion import is_adjacency_frame, with_whole_numbers
from graphtron.graphs.headings import heading_key


def frame_file(frame: Any, id_headings: tuple[str, ...] = ()) -> File:
    """`id_headings` are for a node table, whose index names the nodes unless a column does."""
    frame = frame.to_frame(frame.name or "label") if frame.ndim == 1 else frame
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    elif id_headings and not set(map(heading_key, frame.columns)) & set(id_headings):
        frame = frame.rename_axis("id").reset_index()
    if not id_headings and is_adjacency_frame(frame):
        return File("The DataFrame", frame.to_csv().encode())
    if not id_headings and list(frame.columns) in ([0, 1], [0, 1, 2]):
        frame = frame.set_axis(["source", "target", "weight"][: frame.shape[1]], axis=1)
    whole = frame.copy()
    for at in range(frame.shape[1]):
        whole.isetitem(at, with_whole_numbers(frame.iloc[:, at]))
    # A missing end is spelled out, so that its row is dropped with a note and not refused.
    return File("The DataFrame", whole.to_csv(index=False, na_rep="" if id_headings else "<NA>").encode())
