"""Whose links are listed: the whole graph's, one node's, or those of an uploaded list of candidates."""

from dataclasses import dataclass

from graphtron.errors import InputError
from graphtron.files.known_pairs import read_candidates
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.settings import NumberList
from graphtron.views.focus import Focus
from graphtron.views.url_keys import FIND, NODE
from ui.links.choice import LINK, LinkSetup, fingerprint
from ui.sidebar.focus_choice import choose_focus
from ui.state.pair_answers import Pair, PairAnswers
from ui.state.url_state import UrlState
from ui.widgets.notices import Notices

MOST_CANDIDATES = 100_000


class Candidates(PairAnswers):
    """They are kept like answers, so they reach links and workspace files, and never land on another graph."""

    KEY = "candidates"

    def read_file(self, file: File, setup: LinkSetup) -> None:
        """They replace the earlier ones. A file that cannot be read becomes a message."""
        self.url.touch()
        try:
            sources, targets = read_candidates(file, setup.known.nodes, setup.names)
            if len(sources) > MOST_CANDIDATES:
                advice = f"This page takes up to {MOST_CANDIDATES:,}. The command “graphtron links” takes more."
                raise file.error(f"it has {len(sources):,} candidates. {advice}")
        except InputError as error:
            self.url.problems.append(f"{error} The list stays as it was.")
            return
        self.keep(0)
        self.add(dict.fromkeys(zip(sources.tolist(), targets.tolist(), strict=True), True))
        self.url.forget([NODE, FIND, LINK])


@dataclass(frozen=True)
class Scope:
    focus: Focus
    node: int | None  # A node comes before the candidates, which return when the visitor leaves it.
    uploaded: Candidates

    @property
    def candidates(self) -> list[Pair] | None:
        return list(self.uploaded.by_pair) if self.kind == "candidates" else None

    @property
    def kind(self) -> str:
        return "node" if self.node is not None else "candidates" if self.uploaded.steps else "all"


def choose_scope(url: UrlState, notices: Notices, scene: Scene, setup: LinkSetup) -> Scope:
    graph = setup.whole
    clicked = url.get(NumberList(NODE, "Node", (), "", 0, graph.node_count - 1, 1))
    # Any node will do as the selected one: this page draws the neighbourhood of a link, which is not known yet.
    focus = choose_focus(url, notices, scene.graph, selected=0, page_keys=[LINK])
    candidates = Candidates.read(url, fingerprint(graph), graph.node_count, graph.directed)
    return Scope(focus, next(iter([*clicked, *focus.found]), None), candidates)
