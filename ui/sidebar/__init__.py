"""The controls that choose a graph, its labels, a learner and an order."""
