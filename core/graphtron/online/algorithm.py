"""Graphtron: Algorithm 1 of Pelckmans and Suykens, "An Online Algorithm for Learning a Labeling of a Graph".

The set M of mistakes starts empty. Asked for node i, the nodes of M vote:

    vote = Σ_{j ∈ M} a_ij · y_j

If y_i · vote ≤ 0, a tie included, that is a mistake and i joins M. A correct answer is forgotten.
"""

from collections.abc import Hashable

from graphtron.graphs import Graph

# A vote this small, relative to the weight of its voters, is a tie. So 0.1 + 0.2 − 0.3 is a tie, at any scale.
TIE = 1e-9


class Graphtron:
    """Algorithm 1, one step at a time. `learners.fast_graphtron` gives the same votes for a whole order at once."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.memory: dict[Hashable, int] = {}  # M: each node j with its label y_j.

    def predict(self, i: Hashable) -> float:
        a_i = self.graph.neighbours(i)
        voters = [j for j in a_i if j in self.memory]
        vote = sum(a_i[j] * self.memory[j] for j in voters)
        return 0.0 if abs(vote) <= TIE * sum(a_i[j] for j in voters) else vote

    def learn(self, i: Hashable, y_i: int) -> None:
        if y_i * self.predict(i) <= 0:
            self.memory[i] = y_i
