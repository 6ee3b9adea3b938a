"""The figures above the matrices."""

from graphtron.completion import Completion, Truth
from graphtron.metrics import MEANINGS, TITLES, written
from ui.widgets import markup
from ui.widgets.markup import Cell


def show_scorecard(result: Completion, truth: Truth | None) -> None:
    problem = result.problem
    if truth is None:
        counts = {"Known pairs": problem.known, "Known edges": problem.edges, "Unknown pairs": problem.unknown}
        counts["Predicted edges"] = result.predicted
        return markup.figures((name, Cell(f"{problem.once(mask).sum():,}")) for name, mask in counts.items())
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
