"""Proposed links, and trials of link prediction, as CSV and LaTeX."""

from itertools import chain, repeat

from graphtron.completion.ranking import LinkComparison, LinkPrediction
from graphtron.files.spreadsheet import spreadsheet_csv
from graphtron.metrics import UNDEFINED, Summary, written
from graphtron.workspace.completion_tables import comparison_csv, comparison_latex


def links_csv(prediction: LinkPrediction) -> bytes:
    """An estimated precision is that of the list down to its row. The last column is for the user to fill in."""
    shares = prediction.estimate.precision.round(3).tolist() if prediction.estimate else []
    rows = (
        (str(source), str(target), score, rank, share, "")
        for rank, ((source, target, score), share) in enumerate(
            zip(prediction.links(), chain(shares, repeat("")), strict=False), start=1
        )
    )
    return spreadsheet_csv(("source", "target", "score", "rank", "estimated_precision", "answer"), rows)


def link_comparison_csv(comparison: LinkComparison, reference: str | None = None) -> bytes:
    """With each method's paired difference from `reference`, which by default is the first, and its 95% interval."""
    reference = reference or next(iter(comparison.scores))

    def differences(method: str) -> dict[str, object]:
        columns: dict[str, object] = {"reference": reference}
        for metric in comparison.metrics:
            gap = comparison.difference(method, reference, metric)
            figures = zip(("difference", "low", "high"), (gap.mean, *(gap.interval or (None, None))), strict=True)
            columns |= {f"{metric}_{part}": UNDEFINED if each is None else each for part, each in figures}
        return columns

    return comparison_csv(comparison, differences)


def link_comparison_latex(comparison: LinkComparison, reference: str | None = None) -> str:
    """Under each method's figures stands its paired difference from `reference`."""
    reference = reference or next(iter(comparison.scores))

    def differences(method: str) -> list[str]:
        gaps = {metric: comparison.difference(method, reference, metric) for metric in comparison.metrics}
        return [] if method == reference else [written_gap(metric, gap) for metric, gap in gaps.items()]

    settings = comparison.settings
    remarks = [
        f"Mean ± standard deviation. Below: paired difference from {comparison.title(reference)} (95% interval).",
        f"{settings.get('hidden', 0):.0%} of the edges are hidden, and k = {settings.get('k')}.",
        "Precision is measured against all non-edges, and AUC against random ones.",
    ]
    return comparison_latex(comparison, differences, remarks)


def written_gap(metric: str, gap: Summary) -> str:
    """
    >>> written_gap("precision_at_k", Summary(0.05, 0.01, 4))
    '+5.0 (+3.4 to +6.6)'
    >>> written_gap("precision_at_k", Summary(-1e-17, None, 1))
    '+0.0'
    """

    def signed(value: float) -> str:
        size = written(metric, abs(value), unit=False)
        return ("-" if value < 0 and float(size) else "+") + size

    if gap.mean is None:
        return UNDEFINED
    return signed(gap.mean) + (" ({} to {})".format(*map(signed, gap.interval)) if gap.interval else "")
