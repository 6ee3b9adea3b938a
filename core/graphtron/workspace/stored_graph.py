"""A user's graph as the store keeps it. Changing this format needs a new version of the store.

It is the record of a workspace file with two additions: the edges as arrays, which load without an object for each
edge, and the notes from reading the file.
"""

from dataclasses import replace

import msgspec
import numpy as np

from graphtron.files.saved_graph import GraphRecord, Scene
from graphtron.graphs import Graph

_END, _WEIGHT = "<i4", "<f8"


class _Stored(msgspec.Struct):
    without_edges: bytes  # A `GraphRecord` as JSON, which has whole numbers of any size.
    sources: memoryview
    targets: memoryview
    weights: memoryview | None
    notes: tuple[str, ...]
    from_matrix: bool
    one_way: bool


def pack_graph(scene: Scene) -> bytes:
    arcs, none = scene.arcs, np.zeros(0, _END)
    record = replace(scene, listed_arcs=replace(arcs, sources=none, targets=none, weights=None)).to_record()
    sources, targets = (np.ascontiguousarray(ends, _END).data for ends in (arcs.sources, arcs.targets))
    weights = None if arcs.weights is None else np.ascontiguousarray(arcs.weights, _WEIGHT).data
    parts = msgspec.json.encode(record), sources, targets, weights, arcs.notes, arcs.from_matrix, arcs.one_way
    return msgspec.msgpack.encode(_Stored(*parts))


def bytes_to_unpack(data: bytes) -> int:
    """About the most memory that `unpack_graph` needs, as measured on the largest files."""
    stored = msgspec.msgpack.decode(data, type=_Stored)
    return 80 * (len(stored.sources) // np.dtype(_END).itemsize) + 12 * len(stored.without_edges)


def unpack_graph(data: bytes) -> Scene:
    stored = msgspec.msgpack.decode(data, type=_Stored)
    bare = Scene.from_record(msgspec.json.decode(stored.without_edges, type=GraphRecord))
    arcs = replace(
        bare.arcs,
        sources=np.frombuffer(stored.sources, _END).copy(),
        targets=np.frombuffer(stored.targets, _END).copy(),
        weights=None if stored.weights is None else np.frombuffer(stored.weights, _WEIGHT).copy(),
        notes=stored.notes,
        from_matrix=stored.from_matrix,
        one_way=stored.one_way,
    )
    return replace(bare, graph=Graph(arcs, bare.graph.positions), listed_arcs=arcs)
