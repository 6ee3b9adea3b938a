"""The sidebar's controls for how the graph is read, how much of it is hidden, and how links are scored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from graphtron.arrays import Indices, Mask
from graphtron.cache import cached
from graphtron.completion.ranking import LinkGraph, LinkPrediction
from graphtron.completion.ranking.hold_outs import MISSING
from graphtron.completion.ranking.link_graph import among
from graphtron.completion.ranking.prediction import METHOD, SEED, SUMMARIES, TOP
from graphtron.completion.ranking.trials import HIDDEN
from graphtron.errors import InputError
from graphtron.files.saved_graph import Scene
from graphtron.graphs import Arcs, Graph
from graphtron.graphs.columns import shown_names
from graphtron.phrases import counted
from graphtron.settings import Choice
from graphtron.views.links import MOST_LISTED
from graphtron.views.url_keys import GRAPH
from ui.state.pair_answers import Pair, PairAnswers
from ui.state.url_state import UrlState
from ui.widgets.controls import widget
from ui.widgets.notices import Notices

OPENING = {GRAPH: "geometric", "nodes": "80", "degree": "14.0"}
LINK = "link"  # The key of the selected link.
_KINDS = {"edge": "An undirected edge", "arc": "An arc from source to target", "two-mode": "An edge between two kinds"}
_KIND = Choice(
    "direction",
    "Each row is",
    "edge",
    "With two kinds of node, such as people and films, only links from one kind to the other are proposed.",
    _KINDS,
)
_HIDDEN = replace(HIDDEN, low=0.0, help="Hide some edges at random, to see how many of them the method finds again.")
_MISSING, _TOP = replace(MISSING, key="missing"), replace(TOP, high=MOST_LISTED)
_SEED = replace(SEED, key="link_seed", label="Split seed")
GRAPH_BOUND_KEYS = (_KIND.key, _HIDDEN.key, _TOP.key, LINK)  # Another graph has other defaults.
_TWO_MODE = (
    "Every edge joins two separate groups of nodes, so the graph is read as two-mode: no link inside a group is "
    "proposed. See “Each row is”."
)


@dataclass(frozen=True, eq=False)
class LinkSetup:
    whole: LinkGraph
    known: LinkGraph  # Without the hidden edges, and before any answer.
    share: float  # Of the edges that are hidden.
    hidden: Indices | None  # Their codes.
    names: Sequence[str]
    method: str
    top: int
    missing: float  # The share of true links that the estimate assumes to be missing.
    seed: int
    answers: PairAnswers

    @property
    def graph(self) -> LinkGraph:
        """With the answers."""
        return self.answered(self.answers.by_pair)

    def answered(self, answers: Mapping[Pair, bool]) -> LinkGraph:
        return _answered(self.known, tuple(sorted(answers.items())))

    def hits(self, prediction: LinkPrediction) -> Mask | None:
        """Which of the predicted links are hidden edges."""
        if self.hidden is None:
            return None
        return among(self.known.codes(prediction.sources, prediction.targets), self.hidden)

    @property
    def facts(self) -> str:
        graph = self.known
        edges = counted(graph.edge_count, "known arc" if graph.directed else "known edge")
        kind = [] if graph.sides is None else ["two-mode"]
        return " · ".join([counted(graph.node_count, "node"), edges, *kind])


def choose_setup(url: UrlState, notices: Notices, scene: Scene) -> LinkSetup:
    """Raises `InputError` if the graph is not of the chosen kind, once all the controls are there."""
    listed = scene.listed_arcs or scene.graph  # The scene is new at every run, but these are not.
    usual = "edge" if scene.is_built_in else _kind_of(_link_graph(listed, None))
    kind = usual if scene.is_built_in else widget(url, replace(_KIND, default=usual), resets=[LINK])
    share = widget(url, replace(_HIDDEN, default=HIDDEN.default if scene.is_built_in else 0.0), resets=[LINK])
    method = widget(url, METHOD, resets=[LINK])
    st.caption(SUMMARIES[method])
    twentieth = int(np.clip(round(scene.graph.edge_count / 200) * 10, 10, TOP.default))
    top = widget(url, replace(_TOP, default=twentieth), resets=[LINK])
    with st.expander("Seed" if share else "Estimate and seed"):
        missing = max(share, MISSING.low) if share else widget(url, _MISSING)
        seed = widget(url, _SEED, resets=[LINK])
    whole = _link_graph(listed, kind)
    notices.notes += [*whole.notes, *([_TWO_MODE] if kind == usual == "two-mode" else [])]
    whole.check_rankable()
    known, hidden = _hiding(whole, share, seed) if share else (whole, None)
    answers = PairAnswers.read(url, fingerprint(known), known.node_count, known.directed)
    setup = LinkSetup(whole, known, share, hidden, _names(scene.graph), method, top, missing, seed, answers)
    try:
        setup.answered(answers.by_pair)
    except InputError as error:
        notices.problems.append(f"The answers in this link are left out. {error}")
        answers.keep(0)
    return setup


def _kind_of(graph: LinkGraph) -> str:
    return "arc" if graph.directed else "edge" if graph.sides is None else "two-mode"


def fingerprint(graph: LinkGraph) -> list[Indices]:
    """What tells this graph from others, also with other hidden edges. It is short, since every run hashes it."""
    return [graph.listed[:: len(graph.listed) // 10_000 + 1], np.array([len(graph.listed), graph.sides is None])]


# The same settings must give the same objects, since they are part of each result's key.
@cached()
def _link_graph(listed: Graph | Arcs, kind: str | None) -> LinkGraph:
    return LinkGraph.of(listed, *(() if kind is None else (kind == "arc", kind == "two-mode")))


@cached()
def _answered(graph: LinkGraph, answers: tuple[tuple[Pair, bool], ...]) -> LinkGraph:
    return graph.with_answers(dict(answers))


_hiding = cached()(LinkGraph.hide)
_names = cached()(shown_names)
