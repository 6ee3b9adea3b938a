"""A comparison of online learners as a table."""

from graphtron.files.spreadsheet import status, with_constants
from graphtron.studies.contest import Standings


def standings_csv(standings: Standings, graph: str = "") -> bytes:
    """One row for each learner and order. A figure that is undefined, or not done yet, is blank."""
    frame = standings.to_frame(by_order=True).reset_index().astype(object)
    contest = standings.contest
    done = sum(len(record.scores) for record in standings.records.values())
    constants = {
        "status": status(min(done, len(frame)), len(contest.learners) * len(contest.seeds), "runs"),
        "graph": graph,
        "labels": contest.steps,
        "scored_after": contest.stop,
    }
    return with_constants(list(frame.columns), frame.fillna("").to_numpy().tolist(), constants)
