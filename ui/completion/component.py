"""The Python side of the matrices, the ranked list and the panel that explains a pair and takes answers and edits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import streamlit as st

from graphtron import cache
from graphtron.arrays import Indices, Mask
from graphtron.completion import Completion
from graphtron.completion.attributes import usable_attributes
from graphtron.completion.learners import METHODS
from graphtron.completion.scores import Estimate
from graphtron.errors import InputError
from graphtron.files.source import File
from graphtron.phrases import counted, quoted
from graphtron.views import networks
from graphtron.views.completion import changed_predictions, matrices_payload, node_payload, ranking_payload
from graphtron.workspace.completion_tables import pairs_to_check_csv
from ui.completion.edits import LONGEST_VALUE, Edits, Subject, edited
from ui.completion.fits import Weights
from ui.completion.known_choice import CompletionTask
from ui.completion.network_choice import PAIR_KEYS
from ui.completion.why import explanation_of, reasons, verdict
from ui.state.pair_answers import Pair, PairAnswers
from ui.state.url_state import UrlState
from ui.widgets import markup, palette
from ui.widgets.components import mount_with_inbox
from ui.widgets.file_box import file_box

_IN_THE_SHEET = 200
_KINDS = {
    **{kind.key: kind for kind in (networks.OBSERVED, networks.HIT, networks.FALSE, networks.MISSED, networks.HIDDEN)},
    "predicted": networks.PREDICTED,
}
_WEIGHTS: dict[Weights, str] = {
    "original": "The weights need no refit.",
    "refitting": "These are the old weights. Refitting…",
    "stopped": "These are the old weights: the refit has stopped. See the sidebar.",
    "refitted": "The weights were refitted.",
}


@dataclass(frozen=True)
class Requests:
    """What the visitor asks for. `task` is the problem before any answer or edit."""

    url: UrlState
    task: CompletionTask
    answers: PairAnswers
    edits: Edits
    _refused: list[str] = field(default_factory=list)  # A later request in the same letter must not hide these.

    def hear(self, request: dict[str, Any]) -> None:
        if request.get("tag") != self.answers.tag:
            return
        self.url.touch()
        if "select" in request:
            self.url.update(dict(zip(PAIR_KEYS, map(str, request["select"]), strict=True)))
        if "keep" in request:
            (self.edits if request["of"] == "edits" else self.answers).keep(int(request["keep"]))
        elif "answer" in request:
            self.answers.add({tuple(request["pair"]): bool(request["answer"])})
        elif "pair" in request:
            source, target = request["pair"]
            self._edit_pair(source, target, request["state"])
        elif "node" in request:
            self._edit_node(
                Subject(request["kind"], request["node"], 0, request["attribute"]), request["value"].strip()
            )
        self.url.problems += self._refused

    def _edit_pair(self, source: int, target: int, state: str) -> None:
        problem, truth = self.task.problem, self.task.truth
        pair = (source, target) if problem.directed else (min(source, target), max(source, target))
        if state == "reveal":
            known = problem.edges[pair] if problem.known[pair] else None if truth is None else truth.edges[pair]
            if (present := self.answers.by_pair.get(pair, known)) is None:
                return self._refused.append("The truth of that pair is not known. Flip it, or mark it true or false.")
            state = str(int(present))
        self.edits.add({Subject("pair", *pair): state})

    def _edit_node(self, subject: Subject, value: str) -> None:
        try:
            if subject.kind == "attribute":
                edited(self.task, {}, {subject: value})
            self.edits.add({subject: value})
        except InputError as error:
            self._refused.append(f"{error} Nothing was changed.")
        except ValueError:
            degree = f"A degree is a whole number from 0 to {self.task.problem.size - 1:,}."
            length = f"A value has at most {LONGEST_VALUE} letters."
            self._refused.append(f"{length if subject.kind == 'attribute' else degree} Nothing was changed.")

    def check_file(self, step: Mapping[Pair, bool]) -> None:
        problem = self.task.problem
        for (j, k), present in step.items():
            if problem.known[j, k] and problem.edges[j, k] != present:
                raise InputError(
                    f"{quoted(problem.nodes[j])}–{quoted(problem.nodes[k])} is already known to be "
                    f"{'absent' if present else 'an edge'}, and the file says the opposite."
                )


def show_completion(
    requests: Requests,
    task: CompletionTask,
    results: tuple[Completion, Completion],
    weights: Weights,
    estimate: Estimate | None,
    order: Indices,
    pair: Pair,
) -> None:
    """`results` are the completion before the answers and edits, and the one for `task`, which has them."""
    (before, result), answers, edits = results, requests.answers, requests.edits
    original = requests.task
    usable = cache.computed((usable_attributes, original.key), lambda: usable_attributes(original.problem.attributes))
    why = explanation_of(result, *pair)
    data = {
        "matrices": matrices_payload(result, before, task.truth, order, _answered(requests)),
        "kinds": {
            key: {"name": kind.name, "shape": kind.marker, "colour": palette.PAIRS[kind.key]}
            for key, kind in _KINDS.items()
        },
        "ranking": ranking_payload(result, estimate),
        "selected": {
            "pair": pair,
            "verdict": verdict(result, task.truth, *pair),
            "reasons": reasons(why, result.describe(*pair)) if why else [],
            "ends": [node_payload(result, before, node, usable) for node in pair],
        },
        "mayPin": not METHODS[result.method].needs_degrees,
        "status": _status(result, before, weights) if task is not original else "",
        "weights": weights,
        "tag": answers.tag,
        "steps": {"answers": len(answers.steps), "edits": len(edits.steps)},
        "answerCount": len(answers.by_pair),
    }
    mount_with_inbox("completion", data, "request", requests.hear)


def offer_answer_files(requests: Requests, result: Completion) -> None:
    def receive(file: File) -> None:
        requests.answers.add_file(file, result.problem.nodes, check=requests.check_file)

    with st.popover("Answer in a file", icon=":material/checklist:", width="stretch"):
        markup.aside(
            "Write 1 or 0 in the column “answer”, and upload the file. Any table with source, target and present will "
            "also do. Blank rows are skipped."
        )
        st.download_button(
            "Download the pairs to check",
            lambda: pairs_to_check_csv(result.edges()[:_IN_THE_SHEET]),
            "pairs-to-check.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
        file_box("Answers", "pair_answers", receive)


def _answered(requests: Requests) -> Mask:
    """The pairs that have an answer which no edit overrides."""
    problem, edited_pairs = requests.task.problem, requests.edits.by_pair
    mask = np.zeros_like(problem.known)
    for pair in requests.answers.by_pair:
        mask[pair] = pair not in edited_pairs
    return mask if problem.directed else mask | mask.T


def _status(result: Completion, before: Completion, weights: Weights) -> str:
    changed = int(result.problem.once(changed_predictions(result, before)).sum())
    return f"{counted(changed, 'prediction') if changed else 'No other prediction'} changed. {_WEIGHTS[weights]}"
