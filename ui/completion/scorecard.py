"""The figures above the matrices."""

from graphtron.completion import Completion, Truth
from graphtron.completion.scores import Estimate
from graphtron.metrics import MEANINGS, TITLES, written
from ui.widgets import markup
from ui.widgets.markup import Cell


def show_scorecard(result: Completion, truth: Truth | None, estimate: Estimate | None, pending: bool) -> None:
    """`pending` says that the estimate is still being made."""
    problem = result.problem
    if truth is None:
        counts = {"Known pairs": problem.known, "Known edges": problem.edges, "Unknown pairs": problem.unknown}
        counts["Predicted edges"] = result.predicted
        cells = {name: Cell(f"{problem.once(mask).sum():,}") for name, mask in counts.items()}
        return markup.figures([*cells.items(), ("Estimated precision", _estimated(estimate, pending))])
    metrics = result.metrics(truth)
    pairs, edges = (int(problem.once(mask).sum()) for mask in (problem.unknown, problem.unknown & truth.edges))
    beside = {
        "accuracy": f"no edges: {written('accuracy', (pairs - edges) / pairs if pairs else None)}",
        "auc": "guessing: 0.500",
        "recall": "of real edges found",
        "precision": "of predictions correct",
        "f1": "combines those two",
        "predicted_edges": f"hidden edges: {edges:,}",
    }
    markup.figures(
        (title, Cell(written(metric, metrics[metric]), beside[metric], meaning=MEANINGS[metric]))
        for metric, title in TITLES.items()
    )


def _estimated(estimate: Estimate | None, pending: bool) -> Cell:
    if estimate is None:
        return Cell("…", "being tested") if pending else Cell("none", "see “Precision by rank”")
    meaning = "The share of the predicted edges that are likely to be real, from tests on hidden known pairs."
    return Cell(
        f"{estimate.precision[-1]:.0%}", f"tests: {estimate.low[-1]:.0%} to {estimate.high[-1]:.0%}", meaning=meaning
    )
