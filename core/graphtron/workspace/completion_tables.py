"""Completion results as text, CSV and LaTeX."""

from collections.abc import Hashable, Iterable

from graphtron.completion import Comparison, Completion
from graphtron.completion.estimate import Estimate
from graphtron.completion.learners import METHODS
from graphtron.files.spreadsheet import spreadsheet_csv, status
from graphtron.metrics import TITLES, UNDEFINED, mean_and_spread


def predicted_edges_csv(completion: Completion, estimate: Estimate | None = None) -> bytes:
    """An estimated precision is that of the list down to its row. It is blank where there is no estimate."""
    edges = completion.edges()
    shares = [""] * len(edges) if estimate is None else estimate.precision.round(3).tolist()
    rows = (
        (str(source), str(target), score, rank, share)
        for rank, ((source, target, score), share) in enumerate(zip(edges, shares, strict=True), start=1)
    )
    return spreadsheet_csv(("source", "target", "score", "rank", "estimated_precision"), rows)


def pairs_to_check_csv(edges: Iterable[tuple[Hashable, Hashable, float]]) -> bytes:
    """Proposed links with a blank column to fill in. `read_pair_answers` reads it back."""
    rows = ((str(source), str(target), score, "") for source, target, score in edges)
    return spreadsheet_csv(("source", "target", "score", "answer"), rows)


def comparison_csv(comparison: Comparison) -> bytes:
    header = ["method", "trials", "unconverged", *(f"{metric}_{part}" for metric in TITLES for part in ("mean", "std"))]
    rows, settings = [], comparison.settings
    for method, scores in comparison.scores.items():
        figures = [figure for metric in TITLES for figure in comparison.summary(method, metric)[:2]]
        counts = comparison.seconds(method).trials, comparison.unconverged(method)
        done = status(len(scores), len(scores) + comparison.missing(method), "trials")
        rows.append(
            [method, *counts, *(UNDEFINED if each is None else each for each in figures), done, *settings.values()]
        )
    return spreadsheet_csv([*header, "status", *settings], rows)


def comparison_latex(comparison: Comparison) -> str:
    """A plain tabular, which needs no package. It holds no user's text."""
    rows = [["Method", "Trials", *TITLES.values()]]
    for method, scores in comparison.scores.items():
        title = METHODS[method].title + (r"$^\dagger$" if comparison.unconverged(method) else "")
        planned = f" of {len(scores) + missing}" if (missing := comparison.missing(method)) else ""
        cells = [mean_and_spread(metric, comparison.summary(method, metric)) for metric in TITLES]
        rows.append([title, f"{comparison.seconds(method).trials}{planned}", *cells])
    header, *body = (" & ".join(row).replace("%", r"\%").replace("±", r"$\pm$") + r" \\" for row in rows)
    remarks = []
    if any(map(comparison.unconverged, comparison.scores)):
        remarks.append(r"$^\dagger$ Stopped unconverged in at least one trial.")
    if any(map(comparison.missing, comparison.scores)):
        remarks.append("Partial: not all trials were done.")
    width = len(TITLES) + 2
    foot = [rf"\multicolumn{{{width}}}{{l}}{{{remark}}} \\" for remark in remarks]
    lines = [rf"\begin{{tabular}}{{l{'r' * (width - 1)}}}", r"\hline", header, r"\hline", *body, r"\hline", *foot]
    return "\n".join([*lines, r"\end{tabular}", ""])
