"""Graphs, their labels, where they come from and where their nodes are drawn."""

from graphtron.graphs.arcs import Arcs
from graphtron.graphs.generators import GENERATORS, generate
from graphtron.graphs.graph import Graph
from graphtron.graphs.labels import Labeling, Labels

__all__ = ["GENERATORS", "Arcs", "Graph", "Labeling", "Labels", "generate"]
