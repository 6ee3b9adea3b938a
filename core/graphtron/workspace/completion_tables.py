"""Completion results as text, CSV and LaTeX."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from graphtron.completion import Completion
from graphtron.completion.scores import Estimate, TrialScores
from graphtron.files.spreadsheet import spreadsheet_csv, status
from graphtron.metrics import UNDEFINED, mean_and_spread

_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\~{}", "^": r"\^{}", "<": "$<$", ">": "$>$", "|": "$|$"}
    | {"±": r"$\pm$", "†": r"$^\dagger$", "–": "--"}
)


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


def comparison_csv(comparison: TrialScores[Any], more: Callable[[str], Mapping[str, object]] = lambda _: {}) -> bytes:
    """`more` gives a method's further columns."""
    metrics, settings, rows = comparison.metrics, comparison.settings, []
    header = ["method", "trials", "unconverged", *(f"{name}_{part}" for name in metrics for part in ("mean", "std"))]
    added: Mapping[str, object] = {}
    for method, scores in comparison.scores.items():
        figures = [figure for metric in metrics for figure in comparison.summary(method, metric)[:2]]
        counts, added = (comparison.seconds(method).trials, comparison.unconverged(method)), more(method)
        done = status(len(scores), len(scores) + comparison.missing(method), "trials")
        cells = (UNDEFINED if each is None else each for each in figures)
        rows.append([method, *counts, *cells, *added.values(), done, *settings.values()])
    return spreadsheet_csv([*header, *added, "status", *settings], rows)


def comparison_latex(
    comparison: TrialScores[Any], below: Callable[[str], list[str]] = lambda _: [], remarks: Sequence[str] = ()
) -> str:
    """A plain tabular, which needs no package. `below` gives the cells of a second line for a method, if any."""
    rows, remarks = [["Method", "Trials", *comparison.metrics.values()]], list(remarks)
    for method, scores in comparison.scores.items():
        title = comparison.title(method) + ("†" if comparison.unconverged(method) else "")
        planned = f" of {len(scores) + missing}" if (missing := comparison.missing(method)) else ""
        cells = [mean_and_spread(metric, comparison.summary(method, metric)) for metric in comparison.metrics]
        rows.append([title, f"{comparison.seconds(method).trials}{planned}", *cells])
        if second := below(method):
            rows.append(["", "", *second])
    header, *body = (" & ".join(map(_latex, row)) + r" \\" for row in rows)
    if any(map(comparison.unconverged, comparison.scores)):
        remarks.append("† Stopped unconverged in at least one trial.")
    if any(map(comparison.missing, comparison.scores)):
        remarks.append("Partial: not all trials were done.")
    width = len(rows[0])
    foot = [rf"\multicolumn{{{width}}}{{l}}{{{_latex(remark)}}} \\" for remark in remarks]
    lines = [rf"\begin{{tabular}}{{l{'r' * (width - 1)}}}", r"\hline", header, r"\hline", *body, r"\hline", *foot]
    return "\n".join([*lines, r"\end{tabular}", ""])


def _latex(text: str) -> str:
    """A user's name for a method stays text."""
    escaped = re.sub(r"-(?=\d)", "$-$", " ".join(text.split()).translate(_LATEX))
    return "{}" + escaped if escaped.startswith(("[", "*")) else escaped  # They would join the line break before them.
