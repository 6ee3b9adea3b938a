"""Fitting and ranking, as tasks. While a fit runs, a stand-in ranks: the last model, or else a quick baseline."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from graphtron.completion.ranking import LinkGraph, LinkModel, LinkPrediction, fit_links
from graphtron.completion.ranking.prediction import fit_seconds
from graphtron.workspace.codec import digest
from ui.links.choice import LinkSetup
from ui.links.scope import Scope
from ui.runtime import tasks
from ui.state.pair_answers import Pair
from ui.state.url_state import UrlState

_FIT, _RANK = "link model", "link list"
_STAND_IN = "resource-allocation"
_MOST_STEPS_BACK = 50  # In the search for an earlier model.
_QUICK_RANK_SECONDS, _QUICK_FIT_SECONDS = 1, 10


@dataclass(frozen=True)
class Ranking:
    prediction: LinkPrediction
    fitting: tasks.Task[Any, LinkModel] | None = None  # If the list comes from a stand-in.


def ranking_of(setup: LinkSetup, scope: Scope) -> Ranking:
    """Raises `InputError` if no link can be missing."""
    setup.graph.check_rankable()
    key, seconds = _fit_key(setup, setup.answers.by_pair), fit_seconds(setup.graph, setup.method)
    fit = partial(fit_links, setup.graph, setup.method, setup.seed)
    # Models hold trees, which the store cannot keep. So a list may be there without its model.
    if (listed := tasks.finished(_RANK, _rank_key(key, setup.answers.by_pair, setup, scope))) is not None:
        tasks.start(_FIT, {key: fit} if seconds < _QUICK_FIT_SECONDS else {}, stored=False)  # For the next click.
        return Ranking(listed)
    with st.sidebar.container(key="floating"):  # In the main area it would move the picture, which would start anew.
        if seconds > tasks.INLINE_SECONDS and tasks.finished(_FIT, key) is None:
            meanwhile = _meanwhile(setup, scope)  # First, or it would wait for the fit's worker.
            task = tasks.start(_FIT, {key: fit}, stored=False)
            if task.running or (task.stopped and not task.done):
                return Ranking(meanwhile, task)
        model = tasks.result_of(_FIT, key, fit, _doing(setup), seconds, stored=False)
        return Ranking(_ranked(key, model, setup, scope))


def show_fitting(url: UrlState, setup: LinkSetup, ranking: Ranking) -> None:
    """Progress and Cancel, in a corner of the window. The page runs again when the fit ends."""
    if (task := ranking.fitting) is None:
        return
    stopped = task.stopped

    def draw() -> None:
        if task.stopped != stopped or not (stopped or task.running):
            st.rerun()
        with st.container(key="fitting", horizontal=True, vertical_alignment="center", gap="xsmall"):
            waiting = task.place and f"Waiting for a worker: {task.place}"
            st.progress(task.share_done, "The fit was cancelled." if stopped else waiting or _doing(setup))
            st.button("Resume" if stopped else "Cancel", "fit", on_click=task.set_stopped, args=(url, not stopped))

    tasks.redraw(draw, "link_fit", not stopped)


def _doing(setup: LinkSetup) -> str:
    return "Refitting with your answers…" if setup.answers.steps else "Fitting to the known edges…"


def _meanwhile(setup: LinkSetup, scope: Scope) -> LinkPrediction:
    """From the model with the most of the answers. If ranking is slow, its list stays, less the answered pairs."""
    steps, slow = setup.answers.steps, _rank_seconds(setup, setup.method) > _QUICK_RANK_SECONDS
    for count in reversed(range(max(len(steps) - _MOST_STEPS_BACK, 0), len(steps))):
        answers = {pair: answer for step in steps[:count] for pair, answer in step.items()}
        key = _fit_key(setup, answers)
        if slow and (listed := tasks.finished(_RANK, _rank_key(key, answers, setup, scope))) is not None:
            return listed if scope.kind == "candidates" else _still_open(listed, setup.graph)
        if (model := tasks.finished(_FIT, key)) is not None:
            return _ranked(key, model, setup, scope)
    method = _STAND_IN if _is_slow(setup, setup.method) else setup.method
    return _ranked(digest((setup.known, method)), fit_links(setup.graph, method, tested=False), setup, scope)


def _still_open(listed: LinkPrediction, graph: LinkGraph) -> LinkPrediction:
    kept = graph.is_open(graph.codes(listed.sources, listed.targets))
    sources, targets, scores = listed.sources[kept], listed.targets[kept], listed.scores[kept]
    return replace(listed, sources=sources, targets=targets, scores=scores, estimate=None)


def _ranked(model_key: str, model: LinkModel, setup: LinkSetup, scope: Scope) -> LinkPrediction:
    pairs = scope.candidates
    candidates = None if pairs is None else (*np.array(pairs).T,)
    job = partial(model.rank, setup.graph, setup.top, scope.node, candidates, setup.missing)
    seconds = _rank_seconds(setup, str(model.method)) + len(pairs or ()) * 2e-5
    key = _rank_key(model_key, setup.answers.by_pair, setup, scope)
    return tasks.result_of(_RANK, key, job, "Ranking the pairs…", seconds)


def _fit_key(setup: LinkSetup, answers: Mapping[Pair, bool]) -> str:
    return digest((setup.known, _flat(answers), setup.method, setup.seed))


def _rank_key(model_key: str, answers: Mapping[Pair, bool], setup: LinkSetup, scope: Scope) -> str:
    pairs = np.array(scope.candidates or (), dtype=np.int64).tobytes()
    return digest((model_key, _flat(answers), setup.top, setup.missing, scope.node, pairs))


def _flat(answers: Mapping[Pair, bool]) -> bytes:
    return np.array(sorted((*pair, answer) for pair, answer in answers.items()), dtype=np.int64).tobytes()


def _is_slow(setup: LinkSetup, method: str) -> bool:
    return fit_seconds(setup.known, method) > fit_seconds(setup.known, _STAND_IN)


def _rank_seconds(setup: LinkSetup, method: str) -> float:
    edges = setup.known.edge_count
    return 0.08 + edges * 3e-5 if _is_slow(setup, method) else 0.01 + edges * 4e-6
