"""The pipeline needs a true graph. Of a survey, only the part among the respondents is one."""

from collections.abc import Hashable

from graphtron.completion import Network
from graphtron.completion.inputs import from_column, from_edges, guess_known, mark_columns
from graphtron.errors import InputError
from graphtron.phrases import counted
from graphtron.settings import Choice
from graphtron.views.url_keys import AMONG, DRAWING, KEPT
from ui.state.url_state import UrlState
from ui.widgets.controls import widget
from ui.widgets.notices import Notices, Question

_ALL, _SOURCES, _LINKED, _NONE = "all", "sources", "linked", "none"
_COLUMN = "column "  # As in the key `marks` of the completion pages.
_WHOLE = "No, I know the whole graph"


def take_declaration(url: UrlState) -> None:
    """On arrival by the navigation bar: what the visitor said of this graph on the completion pages."""
    said = UrlState.visited().get("completion")
    keys, graph = said.in_use if said else {}, url.graph_keys or {}
    if "known" in keys and all(keys.get(key) == graph.get(key) for key in (KEPT, DRAWING)):
        known, marks = keys["known"], keys.get("marks", "")
        by_marks = marks if marks.startswith(_COLUMN) else _SOURCES if known == "rows" else _LINKED
        url.update({AMONG: {"all": _ALL, "pairs": _NONE}.get(known, by_marks)})


def choose_known_part(url: UrlState, notices: Notices, network: Network) -> list[Hashable] | None:
    """The nodes among which every pair is known, or None if the whole graph is."""
    columns = {_COLUMN + name: f"Nodes marked 1 in {name}" for name in mark_columns(network)}
    others = {_SOURCES: "Nodes in the source column", _LINKED: "Nodes in the edge list", _NONE: "None: only some pairs"}
    default = _ALL
    if guess := guess_known(network):
        default = _SOURCES if guess.column is None else _COLUMN + guess.column
    about = "A survey says nothing of the pairs among those who did not answer, so they are left out."
    choice = widget(
        url, Choice(AMONG, "Every pair is known among", default, about, {_ALL: "All nodes"} | columns | others)
    )
    if choice == _ALL:
        return None
    if choice == _NONE:
        notices.questions.append(Question("Is the rest of the graph unknown?", _WHOLE, url, {AMONG: _ALL}))
        raise InputError("This page needs a true graph to compare with, but only some pairs of this graph are known.")
    if choice in columns:
        problem, _ = from_column(network, choice.removeprefix(_COLUMN), whole_rows=False)
    else:
        problem, _ = from_edges(network, whole_rows=choice == _SOURCES)
    nodes = [node for node, observed in zip(network.nodes, problem.observed, strict=True) if observed]
    reason = f"{guess.reason}. " if guess and choice == default else ""
    text = (
        f"{reason}The rest of the graph is taken as unknown, so this page uses only the graph among "
        f"{len(nodes):,} of the {counted(len(network.nodes), 'node')}."
    )
    notices.questions.append(Question(text, _WHOLE, url, {AMONG: _ALL}))
    return nodes
