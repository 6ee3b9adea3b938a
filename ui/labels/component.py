"""The Python side of the picture, the table and the panel that explains a node and takes an answer."""

from typing import Any

import streamlit as st

from graphtron.classification import LabelPrediction
from graphtron.errors import InputError
from graphtron.files.answers import read_answers
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.settings import Choice, NumberList
from graphtron.views.focus import Focus
from graphtron.views.labels import labels_payload
from graphtron.views.url_keys import NODE
from graphtron.workspace.label_tables import checks_csv
from ui.labels.answers import LONGEST_CLASS, Answers
from ui.labels.choice import LabelSetup
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.components import mount_with_inbox
from ui.widgets.file_box import file_box
from ui.widgets.focus import focus_payload

_COLUMNS = ("node", "label", "confidence", "status", "truth")
SORT = Choice("sort", "Sort", "confidence", "", {sign + column: column for column in _COLUMNS for sign in ("", "-")})
_PROPOSED, _IN_THE_SHEET = 5, 50
_BAD_ANSWER = f"That answer was not saved. A class needs a name of 1 to {LONGEST_CLASS} letters."


def clicked_node(url: UrlState, scene: Scene) -> int | None:
    nodes = url.get(NumberList(NODE, "Node", (), "", 0, scene.graph.node_count - 1, 1))
    return nodes[0] if nodes else None


def show_labels(
    url: UrlState, scene: Scene, setup: LabelSetup, result: LabelPrediction, focus: Focus, clicked: int | None
) -> None:
    graph, answers = scene.graph, setup.answers

    def heard(request: dict[str, Any]) -> None:
        url.touch()
        if "sort" in request:
            url.update({SORT.key: str(request["sort"])})
        elif request.get("tag") != answers.tag:
            return
        elif "select" in request:
            url.update({NODE: str(request["select"])})
        elif "keep" in request:
            answers.keep(int(request["keep"]))
            url.forget([NODE])
        elif _add(url, answers, {int(request["node"]): str(request["answer"]).strip()}):
            url.forget([NODE])

    proposed = graph.indices(result.to_check(_PROPOSED)).tolist()
    wanted = [] if clicked is None else [clicked]
    selected = [*wanted, *focus.found, *proposed, *graph.indices(result.disputed[:1]).tolist(), 0][0]
    explained = selected, result.explain(graph.nodes[selected])
    data = {
        **labels_payload(scene, result, setup.truth, list(answers.by_node), proposed, explained),
        "focus": focus_payload(focus if scene.positions is not None else Focus(), graph.node_count),
        "tag": answers.tag,
        "answerSteps": len(answers.steps),
        "answerCount": len(answers.by_node),
        "sort": url.in_use[SORT.key],
    }
    mount_with_inbox("labels", data, "request", heard)


def offer_answer_files(url: UrlState, setup: LabelSetup, result: LabelPrediction | None) -> None:
    def uploaded(file: File) -> None:
        url.touch()
        try:
            named = read_answers(file, setup.graph)
        except InputError as error:
            url.problems.append(f"{error} Your other answers are kept.")
        else:
            _add(url, setup.answers, {setup.graph.index(node): name for node, name in named.items()})

    with st.sidebar.popover("Answer in a file", icon=":material/checklist:", width="stretch"):
        markup.aside("Fill in the column “answer”, and upload the file. Any table with id and label will also do.")
        if result is not None:
            st.download_button(
                "Download the nodes to check",
                lambda: checks_csv(result, _IN_THE_SHEET),
                "nodes-to-check.csv",
                "text/csv",
                on_click="ignore",
                icon=":material/download:",
            )
        file_box("Answers", "answers", uploaded)


def _add(url: UrlState, answers: Answers, step: dict[int, str]) -> bool:
    try:
        answers.add(step)
    except ValueError:
        url.problems.append(_BAD_ANSWER)
        return False
    return True
