"""The fits of the page of labels, as tasks."""

from dataclasses import replace
from functools import partial

import streamlit as st

from graphtron.cache import cached
from graphtron.classification import LabelPrediction
from graphtron.classification.blend import fit_labels, methods_for
from graphtron.classification.prediction import check_method
from graphtron.classification.problem import LabelProblem
from graphtron.graphs import Graph
from graphtron.workspace.codec import digest
from ui.labels.choice import LabelSetup
from ui.runtime import tasks


def prediction_of(setup: LabelSetup) -> LabelPrediction:
    """Raises `InputError` if there is too little to learn from."""
    problem, method = setup.problem(setup.seed).with_answers(setup.named_answers), setup.method
    check_method(problem, method)
    job = partial(fit_labels, for_a_worker(problem), method)
    with st.sidebar.container(key="floating"):  # In the main area it would move the picture, which would start anew.
        fit = tasks.result_of(
            "labels", key_of(problem, method), job, "Predicting the labels…", _seconds(problem, method)
        )
    return LabelPrediction(problem, method, fit)


def key_of(problem: LabelProblem, method: str) -> str:
    arrays = problem.labels.codes.tobytes(), problem.sampled.tobytes()
    return digest((problem.graph, *arrays, problem.features.attributes, method, problem.seed))


def for_a_worker(problem: LabelProblem) -> LabelProblem:
    """The features hold all that a fit needs of the attributes, and are much faster to send."""
    return replace(problem, graph=_edges_alone(problem.graph))


@cached()
def _edges_alone(graph: Graph) -> Graph:
    return Graph.from_scipy(graph.adjacency)


def _seconds(problem: LabelProblem, method: str) -> float:
    graph, known, names = problem.graph, len(problem.known), methods_for(problem, method)
    columns = problem.features.matrix.shape[1] if {"attributes", "smoothed"} & {*names} else 0
    spreading = (graph.node_count + graph.edge_count) * (len(problem.classes) + 3) * 2e-7
    return float(
        spreading + graph.node_count * columns * 2e-8 + known * min(known, columns) * len(problem.classes) * 2e-7
    )
