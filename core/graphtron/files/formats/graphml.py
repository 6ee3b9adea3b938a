"""GraphML, as networkx, igraph, Gephi, Cytoscape and yEd write it."""

from graphtron.files.formats.graph_builder import Records
from graphtron.files.formats.xml_elements import TRUTHS, Booleans, Element, walk
from graphtron.files.parsed_graph import ParsedGraph, ReaderChoices
from graphtron.files.source import File
from graphtron.phrases import counted


def read_graphml(file: File, choices: ReaderChoices) -> ParsedGraph:
    records, booleans = Records(file), Booleans()
    names: dict[tuple[str, str], str | None] = {}  # By the key's kind and id. None for yEd's drawing instructions.
    graphs: list[bool] = []  # Whether each is nested in a node.

    def finished(element: Element) -> None:
        tag, attribute, parent = element.tag, element.attributes.get, element.parent or element
        if tag == "data" and parent.tag in ("node", "edge"):
            key = attribute("key", "")
            name = names.get((parent.tag, key), names.get(("all", key), key))
            if name is not None:
                parent.values[name] = booleans.spelled(name, element.text)
        elif tag == "edge":
            directed = TRUTHS.get(attribute("directed", "").lower(), _edge_default(parent))
            if (weight := attribute("weight")) is not None:
                element.values.setdefault("weight", weight)
            records.add_edge(attribute("source"), attribute("target"), element.values, directed)
        elif tag == "node":
            records.add_node(attribute("id"), element.values)
        elif tag == "default":
            parent.values["default"] = element.text
        elif tag == "key":
            _declare(element, names, records)
            if attribute("attr.type") == "boolean":
                booleans.names.add(attribute("attr.name", attribute("id", "")))
        elif tag == "graph":
            graphs.append(element.inside("node") is not None)
            records.directed = _edge_default(element)
        elif tag == "hyperedge":
            raise file.error("it has hyperedges, which join more than two nodes. Save it with plain edges.")
        elif tag in ("NodeLabel", "Geometry") and (node := element.inside("node")) is not None:
            if tag == "Geometry":
                records.places[node.attributes.get("id", "")] = attribute("x"), attribute("y")
            elif element.text.strip():
                node.values.setdefault("name", element.text.strip())

    walk(file, finished)
    records.node_defaults = {name: booleans.spelled(name, text) for name, text in records.node_defaults.items()}
    if nested := sum(graphs):
        records.notes.append(f"Flattened {counted(nested, 'group')}: each is a node beside its members.")
    if len(graphs) - nested > 1:
        records.notes.append(f"The file's {len(graphs) - nested} graphs are read as one.")
    return records.parsed("GraphML", choices)


def _edge_default(graph: Element) -> bool | None:
    return {"directed": True, "undirected": False}.get(graph.attributes.get("edgedefault", ""))


def _declare(key: Element, names: dict[tuple[str, str], str | None], records: Records) -> None:
    attribute = key.attributes.get
    kind, identity = attribute("for", "all"), attribute("id", "")
    name = None if attribute("yfiles.type") else attribute("attr.name", identity)
    names[kind, identity] = name
    names.setdefault(("all", identity), name)  # Cytoscape declares its edges' keys for nodes.
    if name is not None and key.values.get("default", "").strip():
        for target, defaults in (("node", records.node_defaults), ("edge", records.edge_defaults)):
            if kind in (target, "all"):
                defaults[name] = key.values["default"]
