"""The Python side of the picture, the list, and the panel that explains a link and takes an answer."""

from contextlib import suppress
from typing import Any

import streamlit as st

from graphtron.cache import cached
from graphtron.completion.ranking import LinkPrediction, explain_link
from graphtron.errors import InputError
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.phrases import counted
from graphtron.settings import NumberList
from graphtron.views.links import MOST_LISTED, focus_among, links_payload
from graphtron.views.url_keys import AROUND, FIND, NODE
from ui.links.choice import LINK, LinkSetup
from ui.links.scope import Scope
from ui.state.pair_answers import Pair
from ui.state.url_state import UrlState
from ui.widgets import markup, palette
from ui.widgets.components import mount_with_inbox
from ui.widgets.file_box import file_box
from ui.widgets.focus import focus_payload

_COLOURS = {"predicted": palette.PAIRS["hit"], "wrong": palette.PAIRS["false"], "shared": palette.GOLD}
_explained = cached()(explain_link)


def selected_link(url: UrlState, setup: LinkSetup, prediction: LinkPrediction) -> Pair | None:
    """The one that was clicked, or else the best."""
    ends = url.get(NumberList(LINK, "Link", (), "", 0, setup.known.node_count - 1, 2))
    if len(set(ends)) == 2:
        return ends[0], ends[1]
    if len(prediction.scores):
        return int(prediction.sources[0]), int(prediction.targets[0])
    return next(reversed(setup.answers.by_pair), None)


def show_links(
    url: UrlState, scene: Scene, setup: LinkSetup, scope: Scope, prediction: LinkPrediction, selected: Pair | None
) -> None:
    graph, answers = setup.graph, setup.answers

    def heard(request: dict[str, Any]) -> None:
        url.touch()
        if request.get("tag") != answers.tag:
            return
        if "select" in request:
            _select(url, request["select"])
        elif "around" in request:
            url.update({AROUND: str(request["around"])})
        elif "answer" in request:
            _answer(url, setup, request["pair"], bool(request["answer"]))
        elif "keep" in request:
            if undone := answers.steps[max(int(request["keep"]), 0) :]:
                _select(url, next(iter(undone[0])))
                answers.keep(int(request["keep"]))
        else:
            url.forget([NODE, FIND, LINK])
            url.update({key: str(request[key]) for key in (NODE, FIND) if key in request})
            if request.get("leave") == "candidates":
                scope.uploaded.keep(0)

    explained = selected and (selected, _explained(graph, *selected))
    close_up = bool(scope.focus.around)
    data = links_payload(scene, graph, setup.names, prediction, answers.by_pair, setup.hidden, explained, close_up)
    title = _title(setup, scope, len(prediction.scores))
    data |= {
        "focus": focus_payload(focus_among(scope.focus, data["nodes"]), len(data["nodes"])),
        "scope": {"kind": scope.kind, "title": title, "node": scope.node, "find": url.in_use.get(FIND, "")},
        "colours": _COLOURS,
        "tag": answers.tag,
        "answerSteps": len(answers.steps),
        "answerCount": len(answers.by_pair),
    }
    mount_with_inbox("links", data, "request", heard)


def offer_files(setup: LinkSetup, scope: Scope) -> None:
    def take_answers(file: File) -> None:
        setup.answers.add_file(file, setup.known.nodes, setup.names, setup.known.with_answers)

    with st.sidebar.popover("Score your candidates", icon=":material/playlist_add:", width="stretch"):
        markup.aside("Upload a table of pairs, with the columns source and target. Only those pairs are then listed.")
        file_box("Candidates", "candidates", lambda file: scope.uploaded.read_file(file, setup))
    with st.sidebar.popover("Answer in a file", icon=":material/checklist:", width="stretch"):
        markup.aside(
            "Download the list as CSV, write 1 or 0 in its column “answer”, and upload it. Any table with source, "
            "target and answer will also do."
        )
        file_box("Answers", "answers", take_answers)


def offer_undo(setup: LinkSetup) -> None:
    """Only if the answers have left no edge or no unlinked pair. There is then no list, and so no other Undo."""
    if (steps := setup.answers.steps) and setup.graph.edge_count in (0, setup.graph.pair_count):
        st.sidebar.button("Undo the last answer", on_click=setup.answers.keep, args=(len(steps) - 1,))


def _select(url: UrlState, ends: Any) -> None:
    url.update({LINK: ",".join(map(str, ends))})


def _answer(url: UrlState, setup: LinkSetup, ends: Any, answer: bool) -> None:
    before = len(setup.answers.steps)
    with suppress(ValueError):  # No such pair.
        setup.answers.add({tuple(ends): answer})
    try:
        setup.answered(setup.answers.by_pair)
    except InputError as error:
        setup.answers.keep(before)
        url.problems.append(f"That answer was not saved. {error}")


def _title(setup: LinkSetup, scope: Scope, count: int) -> str:
    if scope.node is not None:
        return f"Links of {setup.names[scope.node]}"
    if scope.kind == "all":
        return "Likeliest missing links"
    return f"Best {MOST_LISTED:,} candidates" if count > MOST_LISTED else f"Your {counted(count, 'candidate')}"
