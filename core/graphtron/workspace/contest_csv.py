"""A comparison of online learners as a table."""

from graphtron.files.spreadsheet import spreadsheet_csv
from graphtron.studies.contest import Standings


def standings_csv(standings: Standings) -> bytes:
    """One row for each learner and order. A figure that is undefined, or not done yet, is blank."""
    frame = standings.to_frame(by_order=True).reset_index().astype(object)
    return spreadsheet_csv(list(frame.columns), frame.fillna("").to_numpy().tolist())
