"""Between a saved graph and a graph to complete."""

from dataclasses import replace

import numpy as np

from graphtron.completion import Network
from graphtron.files.saved_graph import Scene
from graphtron.graphs import Arcs
from graphtron.graphs.columns import LABEL


def network_from_saved(saved: Scene, directed: bool | None = False) -> Network:
    """A graph without attributes, such as a drawing, has its labels to learn from."""
    arcs, labels = saved.arcs, saved.labels
    if not arcs.attributes and labels.numbers.any():
        arcs = replace(arcs, attributes={LABEL: labels.names()})
    positions = None if saved.stretch else saved.positions
    return replace(Network.from_arcs(arcs, directed), positions=positions, title=saved.title)


def saved_network(network: Network, title: str) -> Scene:
    sources, targets = np.nonzero(network.edges if network.directed else np.triu(network.edges))
    arcs = Arcs(network.nodes, sources, targets, attributes=network.attributes)
    return Scene.unlabelled(title, arcs, network.positions, network.directed)
