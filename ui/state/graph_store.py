"""Visitors' graphs, kept for a day under names that cannot be guessed: a reload finds one, and a stranger does not."""

import pickle
import secrets
import threading
from collections.abc import MutableMapping
from weakref import WeakValueDictionary

from cachetools import TTLCache

from graphtron.files.saved_graph import Scene
from graphtron.graphs import Graph

_BYTES_KEPT = 512 * 2**20  # For all visitors together. Past that, the graph unused for longest goes.

# As objects, a small graph takes ten times the room, so it is in that form only while a visitor holds it.
_held = WeakValueDictionary[str, Scene]()
_packed: MutableMapping[str, bytes] = TTLCache(
    _BYTES_KEPT, ttl=24 * 3600, getsizeof=lambda packed: min(len(packed), _BYTES_KEPT)
)
_lock = threading.Lock()


def put(saved: Scene) -> str:
    """Returns its name."""
    parts = saved.arcs, saved.graph.positions, saved.labels, saved.title, saved.positions, saved.directed
    name, packed = secrets.token_urlsafe(16), pickle.dumps(parts)
    with _lock:
        _held[name], _packed[name] = saved, packed
    return name


def get(name: str) -> Scene | None:
    with _lock:
        if (packed := _packed.get(name)) is None:
            return None
        if (saved := _held.get(name)) is None:
            arcs, own_positions, labels, title, positions, directed = pickle.loads(packed)  # Only `put` writes these.
            saved = _held[name] = Scene(Graph(arcs, own_positions), labels, title, positions, directed, arcs)
        return saved
