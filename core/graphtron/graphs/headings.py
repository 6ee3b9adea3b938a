"""What the headings of a table of edges say about its columns."""

import re
from itertools import pairwise

SOURCE = (
    *("source", "from", "src", "sourceid", "sourcenode", "sourcename", "fromid", "fromnode", "fromnodeid", "startid"),
    *("node1", "vertex1", "origin", "sender", "ego", "parent"),
)
TARGET = (
    *("target", "to", "dst", "targetid", "targetnode", "targetname", "toid", "tonode", "tonodeid", "endid"),
    *("node2", "vertex2", "destination", "dest", "receiver", "recipient", "alter", "child"),
)
WEIGHT = ("weight", "weights", "edgeweight", "value", "present", "w", "strength", "gewicht", "poids", "peso")
_PAIRS = (("u", "v"), ("v1", "v2"), ("i", "j"), ("start", "end"), ("head", "tail"), ("row", "col"))
_ENDINGS = ("12", "ab", "ij")
_PEOPLE = {
    *("user", "customer", "client", "buyer", "person", "member", "author", "actor", "student", "reviewer", "voter"),
    "uid",
}
_THINGS = {
    *("item", "product", "movie", "film", "book", "song", "track", "artist", "video", "game", "business", "order"),
    *("paper", "article", "post", "page", "event", "group", "course", "project", "company", "venue", "tag", "bill"),
    *("iid", "club", "anime", "album", "recipe", "restaurant", "hotel", "app"),
}


def heading_key(heading: object) -> str:
    """One key for "Node ID", "node_id" and "# NodeId"."""
    return re.sub(r"[\W_]+", "", str(heading).casefold())


def named_ends(header: list[str]) -> tuple[int, int] | None:
    """Known headings, or two that make a pair, such as Neuron 1 and Neuron 2."""
    keys = list(map(heading_key, header))
    known = [next((keys.index(name) for name in names if name in keys), None) for names in (SOURCE, TARGET)]
    if known[0] is not None and known[1] is not None:
        return known[0], known[1]
    for at, (one, other) in enumerate(pairwise(keys[:5])):
        stem = one[:-1]
        numbered = len(stem) > 1 and not stem.isdecimal() and stem == other[:-1] and one[-1] + other[-1] in _ENDINGS
        mirrored = one != other and other in (one.replace("source", "target"), one.replace("from", "to"))
        if (one, other) in _PAIRS or mirrored or (numbered and not {f"{stem}3", f"{stem}c"} & set(keys)):
            return at, at + 1
    return None


def node_kind(heading: str) -> str:
    """
    >>> node_kind("user_id"), node_kind("movieId"), node_kind("Lipid")
    ('user', 'movie', 'lipid')
    """
    key = heading_key(re.sub(r"(?i:[\W_](?:id|no|number))$|(?<=[a-z])I[dD]$", "", heading))
    return key.removesuffix("id") if key.removesuffix("id") in _PEOPLE | _THINGS else key


def names_two_kinds(one: str, other: str) -> bool:
    """Such as users and items. A follower and a friend are of one kind, so unlike headings alone prove nothing."""
    kinds = {node_kind(one).removesuffix("s"), node_kind(other).removesuffix("s"), node_kind(one), node_kind(other)}
    return bool(kinds & _PEOPLE and kinds & _THINGS)
