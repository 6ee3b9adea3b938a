"""Graphs, their labels, where they come from and where their nodes are drawn."""

from graphtron.graphs.arcs import Arcs
from graphtron.graphs.generators import GENERATORS, generate
from graphtron.graphs.graph import Graph
from graphtron.graphs.labels import AnyLabels, Labeling, Labels

__all__ = ["GENERATORS", "AnyLabels", "Arcs", "Graph", "Labeling", "Labels", "generate"]
