"""Completion results as text, CSV and LaTeX."""

from graphtron.completion import Comparison, Completion
from graphtron.completion.learners import METHODS
from graphtron.completion.metrics import TITLES
from graphtron.completion.trials import Summary
from graphtron.files.spreadsheet import spreadsheet_csv

UNDEFINED = "undefined"


def written(metric: str, value: float | None, unit: bool = True) -> str:
    """
    >>> written("recall", 0.4231), written("auc", 0.96), written("precision", None)
    ('42.3%', '0.960', 'undefined')
    """
    if value is None:
        return UNDEFINED
    if metric == "predicted_edges":
        return f"{value:,.0f}"
    return f"{value:.3f}" if metric == "auc" else f"{100 * value:.1f}{'%' * unit}"


def mean_and_spread(metric: str, summary: Summary) -> str:
    if summary.std is None:
        return written(metric, summary.mean)
    return f"{written(metric, summary.mean)} ± {written(metric, summary.std, unit=False)}"


def predicted_edges_csv(completion: Completion) -> bytes:
    rows = ((str(source), str(target), score) for source, target, score in completion.edges())
    return spreadsheet_csv(("source", "target", "score"), rows)


def comparison_csv(comparison: Comparison) -> bytes:
    header = ["method", "trials", "unconverged", *(f"{metric}_{part}" for metric in TITLES for part in ("mean", "std"))]
    rows = []
    for method in comparison.scores:
        figures = [figure for metric in TITLES for figure in comparison.summary(method, metric)[:2]]
        counts = comparison.seconds(method).trials, comparison.unconverged(method)
        rows.append([method, *counts, *(UNDEFINED if figure is None else figure for figure in figures)])
    return spreadsheet_csv(header, rows)


def comparison_latex(comparison: Comparison) -> str:
    """A plain tabular, which needs no package. It holds no user's text."""
    rows = [["Method", "Trials", *TITLES.values()]]
    for method in comparison.scores:
        cells = [mean_and_spread(metric, comparison.summary(method, metric)) for metric in TITLES]
        rows.append([METHODS[method].title, str(comparison.seconds(method).trials), *cells])
    header, *body = (" & ".join(row).replace("%", r"\%").replace("±", r"$\pm$") + r" \\" for row in rows)
    columns = "l" + "r" * (len(TITLES) + 1)
    return "\n".join(
        [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}", ""]
    )
