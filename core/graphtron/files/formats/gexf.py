"""GEXF, Gephi's format, in any version."""

import math

from graphtron.files.formats.graph_builder import Records
from graphtron.files.formats.xml_elements import Booleans, Element, walk
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.source import File

_ONE_WAY = {"directed": True, "dir": True, "undirected": False, "mutual": False}
_NAMES = ("label", "name", "title")
_Time = tuple[float, str]


def read_gexf(file: File, choices: ReaderChoices) -> ParsedGraph:
    records, booleans = Records(file), Booleans()
    times: dict[tuple[str, str], tuple[_Time, _Time]] = {}  # Of the values of the open node or edge.
    titles: dict[tuple[str, str], str] = {}  # By the attribute's class and id.
    declared: set[str] = set()  # The titles of the nodes' attributes.

    def finished(element: Element) -> None:
        tag, attribute, parent = element.tag, element.attributes.get, element.parent or element
        if tag == "attvalue" and (owner := element.inside("node", "edge")) is not None:
            key = attribute("for") or attribute("id", "")
            title, when = titles.get((owner.tag, key), key), _period(element)
            if title not in owner.values or when >= times[owner.tag, title]:
                owner.values[title], times[owner.tag, title] = booleans.spelled(title, attribute("value", "")), when
        elif tag == "edge":
            if (weight := attribute("weight")) is not None:
                element.values["weight"] = weight
            element.values.pop("networkx_key", None)
            directed = _ONE_WAY.get(attribute("type", "").lower())
            records.add_edge(attribute("source"), attribute("target"), element.values, directed)
        elif tag == "node":
            if (label := attribute("label")) is not None:
                # It is the name to show, and must not fill the gaps of an attribute that is also called label.
                free = (name for name in _NAMES if name not in element.values and name not in declared)
                element.values[next(free, "shown name")] = label
            records.add_node(attribute("id"), element.values)
        elif tag == "position" and parent.tag == "node":
            records.places[parent.attributes.get("id", "")] = attribute("x"), attribute("y")
        elif tag == "default":
            parent.values["default"] = element.text.strip()
        elif tag == "attribute":
            kind, key = parent.attributes.get("class", "node"), attribute("id", "")
            titles[kind, key] = title = attribute("title", key)
            if kind == "node":
                declared.add(title)
            if attribute("type") == "boolean":
                booleans.names.add(title)
            if element.values.get("default"):
                (records.edge_defaults if kind == "edge" else records.node_defaults)[title] = element.values["default"]
        elif tag == "graph":
            records.directed = _ONE_WAY.get(attribute("defaultedgetype", "").lower(), False)
            if "dynamic" in (attribute("mode"), attribute("type")):
                records.notes.append("The graph changes over time. All times are read as one, with the latest values.")

    walk(file, finished)
    records.node_defaults = {name: booleans.spelled(name, text) for name, text in records.node_defaults.items()}
    return records.parsed("GEXF", choices)


def _period(value: Element) -> tuple[_Time, _Time]:
    """Its end and its start. A value with no end lasts for ever."""

    def time(names: tuple[str, ...], otherwise: float) -> _Time:
        text = next((value.attributes[name] for name in names if value.attributes.get(name)), None)
        try:
            return (otherwise if text is None else float(text)), ""
        except ValueError:
            return 0.0, text or ""  # ISO dates sort as text.

    return time(("end", "endopen", "timestamp"), math.inf), time(("start", "startopen", "timestamp"), -math.inf)
