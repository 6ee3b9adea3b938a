"""One online run, or a comparison of online learners, as CSV."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from graphtron.files.spreadsheet import spreadsheet_csv, status, with_constants
from graphtron.graphs.columns import names_column, shown_names
from graphtron.online import Trace

if TYPE_CHECKING:
    from graphtron.studies.comparison.learners import LearnerComparison

HEADER = ("step", "node", "vote", "prediction", "truth", "outcome", "degree_sum", "predicted_class", "true_class")


def steps_csv(trace: Trace) -> bytes:
    """One row a step, then one for each unlabelled node with its final prediction. Names on screen come last."""
    graph = trace.graph
    if names_column(graph) is None:
        return spreadsheet_csv(HEADER, _rows(trace))
    names = dict(zip(graph.nodes, shown_names(graph), strict=True))
    nodes = (*trace.order_nodes, *trace.unlabelled)
    return spreadsheet_csv(
        (*HEADER, "name"), ((*row, names[node]) for row, node in zip(_rows(trace), nodes, strict=True))
    )


def _rows(trace: Trace) -> Iterator[tuple[object, ...]]:
    name = trace.labels.name
    for number, node, vote, prediction, truth, outcome, degree_sum in trace:
        shown = prediction or "undecided"
        yield number, str(node), vote, shown, truth, str(outcome), degree_sum, name(prediction), name(truth)
    for (node, prediction), vote in zip(trace.unlabelled.items(), trace.unlabelled_votes.tolist(), strict=True):
        yield "", str(node), vote, prediction or "undecided", "", "unlabelled", "", name(prediction), ""


def comparison_csv(comparison: "LearnerComparison", graph: str = "") -> bytes:
    """One row for each learner and order. A figure that is undefined, or not done yet, is blank."""
    frame = comparison.to_frame(by_order=True).reset_index().astype(object)
    plan = comparison.plan
    done = sum(len(record.scores) for record in comparison.records.values())
    constants = {
        "status": status(min(done, len(frame)), len(plan.learners) * len(plan.seeds), "runs"),
        "graph": graph,
        "labels": plan.steps,
        "scored_after": plan.stop,
    }
    return with_constants(list(frame.columns), frame.fillna("").to_numpy().tolist(), constants)
