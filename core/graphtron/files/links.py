"""A small graph inside a link: its format version, a point, and its JSON, deflated and in URL-safe base 64."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

import msgspec

from graphtron.errors import InputError
from graphtron.files.saved_graph import GraphRecord, Scene, check_version
from graphtron.graphs import AnyLabels, Graph

# Characters. Proxies commonly refuse a URL past 8 kB.
LONGEST_VALUE = 6_000
LONGEST_QUERY = 7_500
_MOST_MARKS = 20_000  # No graph with more nodes and edges is worth trying to fit.
_MOST_UNPACKED_BYTES = 2**20
_TOO_LARGE = "This is too large for a link. Save it as a workspace file."


def pack(saved: Scene) -> str | None:
    """None if it would be too long."""
    cells = len(saved.arcs.nodes) * len(saved.arcs.attributes)
    if len(saved.arcs.nodes) + len(saved.arcs.sources) > _MOST_MARKS or cells > _MOST_UNPACKED_BYTES // 2:
        return None
    record = saved.to_record()
    data = msgspec.json.encode(record)
    text = f"{record.version}.{base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}"
    return text if len(text) <= LONGEST_VALUE and len(data) <= _MOST_UNPACKED_BYTES else None


def unpack(text: str) -> Scene:
    version, _, packed = text.partition(".")
    try:
        check_version(int(version))
        inflater = zlib.decompressobj()
        data = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), _MOST_UNPACKED_BYTES + 1)
        if not inflater.eof:
            raise ValueError
        saved = Scene.from_record(msgspec.json.decode(data, type=GraphRecord))
    except InputError as error:
        raise InputError(f"The graph in this link cannot be opened: {error}") from None
    except (ValueError, zlib.error, msgspec.DecodeError):
        raise InputError("The graph in this link is damaged. Was the link cut short when it was copied?") from None
    return saved


def query_of(keys: Mapping[str, str]) -> str | None:
    """None if it would be too long."""
    query = urlencode({key: text for key, text in keys.items() if text}, safe=",:")
    return query if len(query) <= LONGEST_QUERY else None


def player_link(
    graph: Graph,
    labels: AnyLabels,
    order: Sequence[int] | None = None,
    step: int = 0,
    base: str = "http://localhost:8501",
) -> str:
    """A link that holds the graph itself. `order` is positions in `graph.nodes`, and `base` is where the app runs."""
    packed = pack(Scene(graph, labels))
    asking = {"order": "listed"} if order is None else {"order": "given", "sequence": ",".join(map(str, order))}
    query = packed and query_of({"graph": "drawn", "drawing": packed, **asking, "step": str(step)})
    if not query:
        raise InputError(_TOO_LARGE)
    return f"{base.rstrip('/')}/?{query}"
