"""GEXF, Gephi's format, in any version."""

from graphtron.files.reading import Choices, Reading
from graphtron.files.records import Records
from graphtron.files.source import File
from graphtron.files.xml_elements import Element, walk

_ONE_WAY = {"directed": True, "dir": True, "undirected": False, "mutual": False}


def read_gexf(file: File, choices: Choices) -> Reading:
    records = Records(file)
    titles: dict[tuple[str, str], str] = {}  # By the attribute's class and id.

    def finished(element: Element) -> None:
        tag, attribute, parent = element.tag, element.attributes.get, element.parent or element
        if tag == "attvalue" and (owner := element.inside("node", "edge")) is not None:
            key = attribute("for") or attribute("id", "")
            owner.values[titles.get((owner.tag, key), key)] = attribute("value", "")
        elif tag == "edge":
            if (weight := attribute("weight")) is not None:
                element.values["weight"] = weight
            element.values.pop("networkx_key", None)
            directed = _ONE_WAY.get(attribute("type", "").lower())
            records.add_edge(attribute("source"), attribute("target"), element.values, directed)
        elif tag == "node":
            if (label := attribute("label")) is not None:
                element.values.setdefault("name" if "label" in element.values else "label", label)
            records.add_node(attribute("id"), element.values)
        elif tag == "position" and parent.tag == "node":
            records.places[parent.attributes.get("id", "")] = attribute("x"), attribute("y")
        elif tag == "default":
            parent.values["default"] = element.text.strip()
        elif tag == "attribute":
            kind, key = parent.attributes.get("class", "node"), attribute("id", "")
            titles[kind, key] = title = attribute("title", key)
            if element.values.get("default"):
                (records.edge_defaults if kind == "edge" else records.node_defaults)[title] = element.values["default"]
        elif tag == "graph":
            records.directed = _ONE_WAY.get(attribute("defaultedgetype", "").lower(), False)
            if "dynamic" in (attribute("mode"), attribute("type")):
                records.notes.append("The graph changes over time. All times are read as one, with the last values.")

    walk(file, finished)
    return records.reading("GEXF", choices)
