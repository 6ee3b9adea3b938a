"""Whether the rows of the visitor's own graph are arcs or edges. Where the list leaves a doubt, the page asks."""

from typing import Any

from graphtron.cache import cached
from graphtron.completion import Network
from graphtron.completion.direction import OneWay
from graphtron.files.saved_graph import Scene
from graphtron.settings import Choice
from ui.state.url_state import UrlState
from ui.widgets.controls import widget
from ui.widgets.notices import Notices, Question

DIRECTION = "direction"
_OPTIONS = {"arc": "An arc from source to target", "edge": "An undirected edge"}
_MIRRORED = "Every arc has its reverse, so the rows are read as undirected edges."


def choose_direction(
    url: UrlState, notices: Notices, saved: Scene, arcs_by_default: bool, about: str, **options: Any
) -> bool:
    """True for arcs. `options` go to the widget."""
    mirrored, one_way = _evidence(saved)
    listed_once = one_way is not None and one_way.strong and not saved.arcs.one_way
    default = "arc" if arcs_by_default and not (mirrored or listed_once) else "edge"
    setting = Choice(DIRECTION, "Each row is", default, about, _OPTIONS)
    directed: bool = widget(url, setting, **options) == "arc"
    if mirrored and arcs_by_default and not directed:
        notices.notes.append(_MIRRORED)
    if one_way is not None and (directed or (arcs_by_default and listed_once)):
        text = f"{one_way.sign}, as when each undirected edge is listed once. Is the graph directed? "
        text += (
            "It is read as directed. If it is not, the scores are too high."
            if directed
            else "It is read as undirected."
        )
        answer = ("No, it is undirected", "edge") if directed else ("Yes, it is directed", "arc")
        notices.questions.append(Question(text, answer[0], url, {DIRECTION: answer[1]}))
    return directed


@cached(key=lambda saved: saved.graph)
def _evidence(saved: Scene) -> tuple[bool, OneWay | None]:
    """Whether every arc has its reverse, and any sign that each edge is listed once."""
    network = Network.from_arcs(saved.arcs, None)
    return not network.directed, network.one_way
