"""A comparison of online learners as a table."""

from graphtron.files.spreadsheet import status, with_constants
from graphtron.studies.comparison.learners import LearnerComparison


def comparison_csv(comparison: LearnerComparison, graph: str = "") -> bytes:
    """One row for each learner and order. A figure that is undefined, or not done yet, is blank."""
    frame = comparison.to_frame(by_order=True).reset_index().astype(object)
    plan = comparison.contest
    done = sum(len(record.scores) for record in comparison.records.values())
    constants = {
        "status": status(min(done, len(frame)), len(plan.learners) * len(plan.seeds), "runs"),
        "graph": graph,
        "labels": plan.steps,
        "scored_after": plan.stop,
    }
    return with_constants(list(frame.columns), frame.fillna("").to_numpy().tolist(), constants)
